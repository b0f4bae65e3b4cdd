"""The commands for poker hands and their odds."""
