"""The commands for teachers."""
