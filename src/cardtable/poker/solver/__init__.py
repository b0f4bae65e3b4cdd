"""Equilibria of heads-up hold'em. `docs/poker/solver-method.md` explains the method."""
