"""Where a player loses most beside the solver: by the shipped charts, and by stored reviews."""
