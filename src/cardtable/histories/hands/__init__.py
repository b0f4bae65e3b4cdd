"""A poker hand as any history tells it, and the one judge of such hands."""
