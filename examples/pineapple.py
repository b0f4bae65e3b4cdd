"""Hold'em with three hidden cards, one of which everyone throws away before the flop."""

from dataclasses import dataclass

from cardtable.games.poker import FlopPoker, Street, Variant


@dataclass(frozen=True, kw_only=True)
class Pineapple(FlopPoker):
    """Hold'em in which you keep two of three hidden cards."""

    name = "pineapple"
    variant = Variant(
        (
            Street("preflop", down=3),
            Street("flop", discard=1, board=3),
            Street("turn", board=1, big_bet=True),
            Street("river", board=1, big_bet=True),
        )
    )
