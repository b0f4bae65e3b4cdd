"""What a course does while it is served: checking uploads, the ladder, rounds and the final."""
