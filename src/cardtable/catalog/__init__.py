"""Finding games and bots by the names that users give."""
