"""Card games that people can play, program and measure."""

from cardtable.arena.matches import match
from cardtable.arena.simulation import simulate
from cardtable.arena.single import play
from cardtable.cards import Card, Deck, Rank, Suit, parse_cards
from cardtable.catalog.games import load_game
from cardtable.engine.advice import advise
from cardtable.engine.player import Player
from cardtable.errors import CardtableError

__all__ = [
    "Card",
    "CardtableError",
    "Deck",
    "Player",
    "Rank",
    "Suit",
    "advise",
    "load_game",
    "match",
    "parse_cards",
    "play",
    "simulate",
]
