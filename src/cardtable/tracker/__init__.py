"""How poker players are doing: their results and habits over many hands."""
