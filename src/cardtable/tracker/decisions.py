"""The decisions before the flop of the players whose two cards are known, in big blinds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from cardtable.engine.events import Event
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import Acted
from cardtable.tracker.plays import BETS
from cardtable.tracker.positions import positions


class PreflopDecision(Struct, frozen=True, gc=False):
    """`number` counts the hand's actions from 1. `line` has those before, as "fold, raise 2.5".

    `depth` is the stack that one who is still in can match. An `action` is fold, check, call,
    raise or all-in, and the last two have a `size`.
    """

    number: int
    seat: int
    position: str
    depth: float
    line: str
    holding: str
    action: str
    size: float | None


def decisions_of(
    game: Poker,
    events: Sequence[Event],
    holdings: Mapping[int, str],
    big_blind: int,
) -> list[PreflopDecision]:
    """`holdings` are classes such as AKs, by seat."""
    stacks, first = list(game.stakes.stacks), game.variant.streets[0].name
    decisions, waited_for, places = [], {*holdings}, positions(game.stakes)
    line: list[str] = []
    for event in events:
        if type(event) is not Acted:
            continue
        if not waited_for or event.street != first or (action := event.action.kind) not in BETS:
            break
        seat, size, step = event.seat, None, action
        if action == "raise":
            size, step = _raise_to(event.action.amount, big_blind)
            if event.all_in:
                action = step = "all-in"
        if seat in holdings:
            depth = min(stacks[seat], max(stacks[:seat] + stacks[seat + 1 :])) / big_blind
            where = len(line) + 1, seat, places[seat], round(depth, 2)
            decisions.append(PreflopDecision(*where, ", ".join(line), holdings[seat], action, size))
        if action == "fold":
            stacks[seat] = 0
            waited_for.discard(seat)
        line.append(step)
    return decisions


@lru_cache(maxsize=1024)
def _raise_to(chips: int, big_blind: int) -> tuple[float, str]:
    size = round(chips / big_blind, 2)
    return size, f"raise {size:g}"
