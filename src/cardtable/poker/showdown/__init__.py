"""How equity is worked out: `of_ranges` for two-card ranges, and `of_hands` for the other games."""
