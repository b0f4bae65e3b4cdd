"""The commands for playing and measuring games."""
