"""Recorded games on the table, with all hands open. Only records are read: no bot is run."""
