"""A course's folder: its students, their versions and games, and its frozen rounds."""
