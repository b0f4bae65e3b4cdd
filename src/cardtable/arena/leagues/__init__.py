"""Leagues and knockouts: a folder of entries, a stored run, and its results."""
