"""What a teacher gets from a league or a knockout."""
