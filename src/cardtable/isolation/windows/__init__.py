"""A bot's processes on Windows."""
