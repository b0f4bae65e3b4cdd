"""Poker for people: scenes, sentences and controls."""
