"""How equity is worked out. `calculation` chooses among the methods."""
