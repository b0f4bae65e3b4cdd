"""Playing a drill: the next question, and the verdict on an answer."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import numpy as np
from msgspec import Struct

from cardtable.errors import InputError, one_of, whole_number
from cardtable.support.numbers import read_whole
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.library.practice import DrillProgress, Practice
from cardtable.web.messages import Picture
from cardtable.web.study.charts import ChartTable, PushTable
from cardtable.web.study.desk import Desk
from cardtable.web.study.drills.before_flop import ChartDrill, PushDrill
from cardtable.web.study.drills.mistakes import MistakesDrill
from cardtable.web.study.drills.posing import DrillSource, Posed
from cardtable.web.study.drills.spots import SpotDrill


class Drill(Struct, frozen=True, omit_defaults=True):
    """As the address of its view has it. A `table` is dealt at every seat, and a `chart` at one."""

    of: str = ""
    players: str = "6"
    stack: str = "100"
    kind: str = "plain"
    line: str = ""
    stacks: str = "10 10"
    ante: str = ""
    prizes: str = ""
    bounties: str = ""
    spot: str = ""
    leak: str = ""
    player: str = ""
    money: str = ""


class DrillTurn(Struct, frozen=True):
    """Without a `question`, one is dealt. An answer has the place of its `action`."""

    drill: Drill
    question: str | None = None
    action: int = 0


class AskedQuestion(Struct):
    """It `is_back` if it was missed before. Nothing here gives the answer away."""

    title: str
    question: str
    is_back: bool
    picture: Picture
    seat: int
    story: str
    actions: list[str]
    unit: str
    progress: DrillProgress


class DrillVerdict(Struct):
    """`following` is the next question of the same hand, if it goes on."""

    posed: Posed
    loss: float
    is_right: bool
    following: str | None
    progress: DrillProgress


def ask(desk: Desk, turn: DrillTurn, rng: np.random.Generator) -> AskedQuestion:
    with _opened(desk, turn.drill) as (source, practice):
        due = practice.due() if turn.question is None else None
        try:
            posed = source.pose(question := turn.question or due or source.deal(rng))
        except InputError:
            if not due:
                raise
            practice.forget(due)  # Its hand or its tree has changed since.
            posed, due = source.pose(question := source.deal(rng)), None
        actions = [each.action for each in posed.actions]
        shown = posed.picture, posed.seat, posed.story, actions, posed.unit
        return AskedQuestion(source.title, question, bool(due), *shown, practice.progress())


def answer(desk: Desk, turn: DrillTurn, rng: np.random.Generator) -> DrillVerdict:
    with _opened(desk, turn.drill) as (source, practice):
        posed = source.pose(question := turn.question or "")
        action = whole_number("the action", turn.action, 0, len(posed.actions) - 1)
        loss = posed.actions[action].loss
        is_right = not loss or loss < posed.slack
        progress = practice.note(source.title, question, loss, is_right)
        return DrillVerdict(posed, loss, is_right, source.follow(question, action, rng), progress)


@contextmanager
def _opened(desk: Desk, drill: Drill) -> Iterator[tuple[DrillSource, Practice]]:
    one_of("a drill", drill.of, ["table", "chart", "push", "spot", "mistakes"])
    practice = Practice(desk.library, msgspec.json.encode(drill).decode())
    if drill.of == "spot":
        number = read_whole(drill.spot)
        with desk.bench.solution(number) as solution:
            question = desk.bench.question(number)
            yield SpotDrill(solution.after(drill.line), number, question), practice
    elif drill.of == "mistakes":
        whose = HandFilter.from_query([("player", drill.player), ("money", drill.money)])
        mistakes = [each for search in desk.leaks(whose) for each in search.mistakes]
        yield MistakesDrill(desk.library, mistakes, drill.leak, practice.last_asked()), practice
    elif drill.of == "push":
        yield PushDrill(PushTable(drill.stacks, drill.ante, drill.prizes, drill.bounties)), practice
    else:
        table = ChartTable(drill.players, drill.stack, drill.kind)
        yield ChartDrill(table, drill.line if drill.of == "chart" else None), practice
