"""One hand's decisions before the flop, each with the chart that is most like it."""

from typing import NamedTuple

from msgspec import structs

from cardtable.catalog.games import game_of
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.actions import FOLD
from cardtable.games.poker.rules.events import Acted
from cardtable.tracker.facts import preflop_of
from cardtable.tracker.leaks.charts import ChartVerdict, RealTable, verdict_of
from cardtable.tracker.positions import positions


class ChartedTurn(NamedTuple):
    """The `line` leads to it at the shipped table of these `players`, `stack` and `kind`.

    `size` is that of the raise that was really made, in big blinds of so many chips.
    """

    number: int
    holding: str
    players: int
    stack: int
    kind: str
    line: str
    size: float | None
    big_blind: int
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
            sizes = each.size, game.stakes.big_blind
            turns.append(ChartedTurn(each.number, each.holding, *where, *sizes, verdict))
    return turns


def named_by_position(record: Record) -> Record:
    """Of hold'em. In a drill, a position says more than a stranger's name."""
    game = game_of(record)
    assert isinstance(game, Poker)
    return structs.replace(record, players=positions(game.stakes))


def _within(stack: int, step: str) -> str:
    size = step.partition(" ")[2]
    return "all-in" if size and float(size) >= stack - 1 else step
