"""Drills: decisions from a chart, a solved spot or past mistakes, judged by the solution."""
