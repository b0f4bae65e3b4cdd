"""From a league's results to marks and feedback."""
