"""Contests among the bots that a user names."""
