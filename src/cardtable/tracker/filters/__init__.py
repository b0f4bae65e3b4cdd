"""Choosing hands. Files and the library go through the same `Sieve`."""
