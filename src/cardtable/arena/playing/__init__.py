"""Seating bots and playing blocks of games, here or on a cluster."""
