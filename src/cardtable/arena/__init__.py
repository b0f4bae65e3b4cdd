"""Games between players: single ones, matches, and judging them again."""
