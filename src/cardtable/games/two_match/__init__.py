"""Two-Match: a patience with no decisions, and exact odds."""
