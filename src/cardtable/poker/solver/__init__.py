"""Equilibria of heads-up hold'em. `docs/poker/solving.md` explains the method."""
