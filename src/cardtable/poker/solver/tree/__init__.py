"""The betting of two players: its tree, its sizes and what its ends pay. No NumPy is loaded."""
