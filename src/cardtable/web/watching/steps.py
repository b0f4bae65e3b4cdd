"""A record as pictures of the table."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtable.catalog.games import game_of
from cardtable.display.scene import Scene, Zone
from cardtable.display.teams import with_teams
from cardtable.engine.events import Shown
from cardtable.engine.record import Move, Record
from cardtable.engine.replay import Replay
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.records.wording import Wording, wording_of
from cardtable.web.limits import MOST_CHAIRS
from cardtable.web.messages import Picture, SeatPicture, Snapshot


class Watched(Struct):
    """One game, which opens at the step `start`. If it was for `money`, `nets` go by seat.

    `turns` has the step at which each action is about to be taken.
    """

    number: int
    caption: str
    steps: list[Snapshot]
    start: int = 0
    money: str = ""
    nets: Sequence[float] = ()
    turns: Sequence[int] = ()


def watched(
    record: Record,
    number: int,
    caption: str,
    names: Sequence[str],
    at_action: int = 0,
    told_to: int | None = None,
) -> Watched:
    """It opens just before `at_action`, counted from 1. A fault is told only by its kind.

    If it is `told_to` a seat, its words leave out what that seat did not know.
    """
    if len(names) > MOST_CHAIRS:
        raise InputError(
            f"game {number} has {len(names)} players, and the table seats {MOST_CHAIRS}: "
            "read it with cardtable replay --show"
        )
    names = [printable(name, 60) for name in names]
    wording = wording_of(record)
    steps: list[Snapshot] = []
    notes, turns = wording.preface(), []
    try:
        replay = Replay(game_of(record), record)
        for step in replay:
            if isinstance(step, Move):
                turns.append(len(steps) - 1)
                notes += [
                    f"{names[fault.seat]} has a fault ({fault.kind}), so the referee plays for it."
                    for fault in record.faults
                    if fault.action == replay.next_action and 0 <= fault.seat < len(names)
                ]
            else:
                known = [event for event in step if told_to is None or event.reaches(told_to)]
                lines = filter(None, (wording.sentence(event, names) for event in known))
                picture = _picture(replay, record, wording, names)
                is_showdown = any(isinstance(event, Shown) for event in step)
                steps.append(Snapshot(picture, [*notes, *lines], showdown=is_showdown))
                notes = []
    except BrokenGameError as error:
        raise InputError(f"game {number} is broken: {error}") from None
    if not steps:
        raise InputError("this game stops before the deal")
    money, nets = wording.nets() or ("", [])
    start = turns[at_action - 1] if 0 < at_action <= len(turns) else 0
    return Watched(number, caption, steps, start, money, [*map(float, nets)], turns)


def _picture(replay: Replay, record: Record, wording: Wording, names: Sequence[str]) -> Picture:
    """With every hand open."""
    referee, result = replay.referee, replay.referee.result
    if result:
        scene = wording.closing_scene(referee.view(None), replay.events, names)
    else:
        scene = wording.scene(referee.view(None))
    views = [referee.view(seat) for seat in range(len(names))]
    # The first chair is drawn before the viewer.
    nearest = (record.origin and record.origin.hero) or 0
    seats = [
        SeatPicture((s - nearest) % len(names), name, wording.held(views[s]), s in referee.waiting)
        for s, name in enumerate(names)
    ]
    shown = {zone.seat for zone in _hands(scene)}
    hands = [
        zone
        for seat, view in enumerate(views)
        for zone in _hands(wording.scene(view))
        if zone.seat == seat and seat not in shown
    ]
    scene = with_teams(structs.replace(scene, zones=(*scene.zones, *hands)), referee.game, None)
    return Picture(None, seats, scene, result.winners if result else None)


def _hands(scene: Scene) -> list[Zone]:
    return [zone for zone in scene.zones if zone.label == "hand" and zone.cards]
