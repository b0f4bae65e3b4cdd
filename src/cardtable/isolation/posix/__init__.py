"""A bot's processes on Linux and macOS."""
