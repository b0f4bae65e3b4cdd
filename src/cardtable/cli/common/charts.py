"""The chart of starting hands in a terminal."""

import sys
from itertools import accumulate
from string import ascii_lowercase

import click

from cardtable.cli.common.output import has_colour
from cardtable.display.hand_chart import Figure, HandChart, Mix

_MIX_WIDTH = 5


def drawn_chart(chart: HandChart) -> str:
    """A mix is five places, each coloured for an action. Without colour a letter stands for it."""
    width = _MIX_WIDTH if chart.actions else 3
    width = max([width, *(len(c.text) for c in chart.cells.values() if isinstance(c, Figure))])
    lines = ["  " + "".join(f"{letter:>{width}} " for letter in chart.letters)]
    for letter, names in zip(chart.letters, chart.rows, strict=True):
        lines.append(f"{letter} " + "".join(_cell(chart, name, width) for name in names))
    if chart.actions:
        keys = [f"{_place(chart, n, ' ')} {action}" for n, action in enumerate(chart.actions)]
        lines.append("  " + "   ".join(keys))
    return "\n".join(line.rstrip() for line in lines)


def _cell(chart: HandChart, name: str, width: int) -> str:
    match chart.cells.get(name):
        case Figure() as figure:
            return _painted(f"{figure.text:>{width}} ", figure.colour)
        case Mix(shares):
            ends = list(accumulate(shares))
            middles = [ends[-1] * (place + 0.5) / width for place in range(width)]
            actions = [sum(end < middle for end in ends) for middle in middles]
            pairs = zip(actions, f"{name:^{width}}", strict=True)
            return "".join(_place(chart, action, text) for action, text in pairs) + " "
    return f"{'.':>{width}} "


def _place(chart: HandChart, action: int, text: str) -> str:
    if has_colour(sys.stdout):
        return _painted(text, chart.colours[action])
    initials = [name[0] for name in chart.actions]
    return (initials if len({*initials}) == len(initials) else ascii_lowercase)[action]


def _painted(text: str, colour: int) -> str:
    return click.style(text, fg=16, bg=colour) if has_colour(sys.stdout) else text
