"""What is asked: a spot and its locks, read and checked."""
