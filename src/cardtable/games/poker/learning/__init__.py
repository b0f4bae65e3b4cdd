"""Poker as numbers, for learning machines."""
