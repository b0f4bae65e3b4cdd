"""Recorded games of any kind: finding, judging, telling and writing them."""
