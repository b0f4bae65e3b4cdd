"""The commands for authors of bots."""
