"""Card games that people can play, program and measure."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardtable.cards import Card, Deck, Rank, Suit, parse_cards
from cardtable.engine.player import Player
from cardtable.errors import CardtableError

# These are imported on first use, since a bot's process starts often and needs none of them.
if TYPE_CHECKING:
    from cardtable.arena.asking import ask_bot
    from cardtable.arena.contests.exploiting import exploitability
    from cardtable.arena.contests.folders import league
    from cardtable.arena.contests.matches import match
    from cardtable.arena.contests.single import play
    from cardtable.arena.simulation import simulate
    from cardtable.catalog.games import load_game
    from cardtable.histories.judging import read_records
    from cardtable.search.advice import advise
    from cardtable.search.equilibrium import solve_game
    from cardtable.search.mixed import MixedPlayer
    from cardtable.search.sampling import chance_outcomes, information_set, sample_state
    from cardtable.search.tree import SearchPlayer
else:
    _HOMES = {
        "MixedPlayer": "search.mixed",
        "SearchPlayer": "search.tree",
        "solve_game": "search.equilibrium",
        "exploitability": "arena.contests.exploiting",
        "chance_outcomes": "search.sampling",
        "information_set": "search.sampling",
        "sample_state": "search.sampling",
        "ask_bot": "arena.asking",
        "read_records": "histories.judging",
        "advise": "search.advice",
        "load_game": "catalog.games",
        "league": "arena.contests.folders",
        "match": "arena.contests.matches",
        "play": "arena.contests.single",
        "simulate": "arena.simulation",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'cardtable' has no attribute {name!r}")
        return getattr(import_module(f"cardtable.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Card",
    "CardtableError",
    "Deck",
    "MixedPlayer",
    "Player",
    "Rank",
    "SearchPlayer",
    "Suit",
    "advise",
    "ask_bot",
    "chance_outcomes",
    "exploitability",
    "information_set",
    "league",
    "load_game",
    "match",
    "parse_cards",
    "play",
    "read_records",
    "sample_state",
    "simulate",
    "solve_game",
]
