"""Equilibria of heads-up hold'em. `docs/solving.md` explains the method."""
