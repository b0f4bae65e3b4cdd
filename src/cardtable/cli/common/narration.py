"""Scenes as text, for any game."""

import re
import textwrap
from collections.abc import Sequence

from cardtable.cards import spell
from cardtable.cli.common.output import table
from cardtable.display.scene import Scene

_AMOUNT = re.compile(r"\W?[\d.]+( [A-Z]+)?")


def drawn(scene: Scene, names: Sequence[str], viewer: int) -> str:
    """A row for each seat, then what lies in the middle, then the viewer's own hand."""
    by_seat: dict[str, dict[int, str]] = {}
    below = []
    for counter in scene.counters:
        if counter.seat is None:
            below.append([f"{counter.label.capitalize()}:", str(counter.value)])
        elif counter.value != "":
            by_seat.setdefault(counter.label, {})[counter.seat] = str(counter.value)
    for seat in {mark.seat for mark in scene.marks}:
        marks = [mark.text for mark in scene.marks if mark.seat == seat]
        by_seat.setdefault("", {})[seat] = ", ".join(marks)
    for zone in scene.zones:
        if zone.seat is None or (zone.seat, zone.label) == (viewer, "hand"):
            label = zone.label.capitalize() if zone.seat is None else "Your hand"
            below += [[f"{label}:", spell(zone.cards)]] if zone.cards else []
        elif zone.cards:
            by_seat.setdefault(zone.label, {})[zone.seat] = spell(zone.cards)
    rows = [["", *by_seat]]
    for seat, name in enumerate(names):
        mark = ">" if seat == viewer else " "
        rows.append([f"{mark} {name}", *(column.get(seat, "") for column in by_seat.values())])
    align = "".join(
        ">" if all(map(_AMOUNT.fullmatch, c.values())) else "<" for c in by_seat.values()
    )
    parts = [table(rows, "<" + align), textwrap.indent(table(below, "<<"), "  ")]
    return "\n".join([f"-- {scene.status}", *filter(None, parts)])
