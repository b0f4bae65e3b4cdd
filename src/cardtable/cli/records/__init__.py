"""The commands that read recorded games and real hands."""
