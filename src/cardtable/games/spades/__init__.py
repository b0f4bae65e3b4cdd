"""Spades: bid with a partner, and make your contract."""

from cardtable.games.spades.rules import DealScored, SpadesBid, SpadesView

__all__ = ["DealScored", "SpadesBid", "SpadesView"]
