"""One hand's decisions before the flop, each with the chart that is most like it."""

from collections.abc import Iterator
from typing import NamedTuple

from cardtable.catalog.games import game_of
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.games.poker.rules.events import Acted
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.records.wording import Wording, wording_of
from cardtable.tracker.facts import preflop_of
from cardtable.tracker.leaks.charts import ChartVerdict, RealTable, verdict_of


class ChartedTurn(NamedTuple):
    """The `line` leads to it at the shipped table of these `players`, `stack` and `kind`.

    `actions` are the verdict's, in the hand's own money.
    """

    number: int
    holding: str
    players: int
    stack: int
    kind: str
    line: str
    actions: list[str]
    verdict: ChartVerdict | None


def charted_turns(record: Record, seat: int) -> list[ChartedTurn]:
    """Of no-limit hold'em with two blinds. A decision at which the hand stops has no verdict."""
    game = game_of(record)
    if not (
        isinstance(game, Poker) and (game.betting, game.variant_name) == ("no-limit", "holdem")
    ):
        return []
    replay = Replay(game, record)
    for _ in replay:
        pass
    events = replay.events
    if seat in replay.referee.waiting:
        events = [*events, Acted(seat, FOLD, replay.referee.view(seat).street)]
    preflop, turns = preflop_of(game, record, events), []
    big_blind, wording = game.stakes.big_blind, wording_of(record)
    for each in preflop.decisions if preflop and preflop.is_plain else ():
        assert preflop
        table = RealTable(game.players, each.depth, preflop.ante, preflop.is_raked).rounded()
        if each.seat == seat and table.depth:
            step = f"raise {each.size:g}" if each.size else each.action
            is_made = each.number <= len(record.actions)
            verdict = verdict_of(table, each.line, each.holding, step) if is_made else None
            players, stack, kind = table.nearest
            steps = ["fold"] * (players - game.players) + each.line.split(", ")
            line = ", ".join(_within(stack, step) for step in steps if step)
            where = players, stack, kind, line
            actions = [*_actions(verdict, each.size, big_blind, wording)] if verdict else []
            turns.append(ChartedTurn(each.number, each.holding, *where, actions, verdict))
    return turns


def _actions(
    verdict: ChartVerdict, size: float | None, big_blind: int, wording: Wording
) -> Iterator[str]:
    """A raise that was really made has its own `size`, in big blinds of so many chips."""
    for place, play in enumerate(verdict.plays):
        total = size if size and place == verdict.chosen else play.total / BLIND
        chips = round(total * big_blind)
        yield wording.action(Action("raise", chips)) if play.kind == "raise" else play.kind


def _within(stack: int, step: str) -> str:
    size = step.partition(" ")[2]
    return "all-in" if size and float(size) >= stack - 1 else step
