"""Kuhn and Leduc poker, the textbook games for solvers."""
