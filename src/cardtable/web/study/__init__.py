"""The study app: results and leaks, hands, the solver and drills, for one person."""
