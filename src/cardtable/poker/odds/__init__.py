"""Equity, outs, and the worth of a tournament's chips."""
