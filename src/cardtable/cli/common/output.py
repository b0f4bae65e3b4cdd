"""Results go to standard output, and notices and progress to standard error."""

import dataclasses
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

import click
import msgspec

_CARD = re.compile(r"(?<![\w'/.])([2-9TJQKA])([cdhs])(?![\w'/])")
_SUITS = {
    "c": ("♣", "green"),
    "d": ("♦", "bright_blue"),
    "h": ("♥", "bright_red"),
    "s": ("♠", None),
}


def notice(text: str) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr, flush=True)


def print_json(result: Any) -> None:
    data = result if isinstance(result, dict) else dataclasses.asdict(result)
    if data.get("seed") is not None:
        data["seed"] = str(data["seed"])  # Many readers round large numbers.
    print(json.dumps(data, indent=2, allow_nan=False, default=msgspec.to_builtins))


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def has_symbols(stream: TextIO) -> bool:
    return stream.isatty() and stream.encoding.lower().startswith("utf")


def paint(text: str, stream: TextIO | None = None) -> str:
    """On a terminal, cards get their suit's symbol and one of four colours."""
    stream = stream or sys.stdout
    symbols, colour = has_symbols(stream), has_colour(stream)

    def card(found: re.Match[str]) -> str:
        symbol, hue = _SUITS[found[2]]
        face = found[1] + symbol if symbols else found[0]
        return click.style(face, fg=hue, bold=True) if colour else face

    return _CARD.sub(card, text) if symbols or colour else text


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Rows in columns. `align` has a `<` or a `>` for each."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> Iterator[str]:
        for cell, width, side in zip(row, widths, align, strict=True):
            gap = " " * (width - _width(cell))
            yield cell + gap if side == "<" else gap + cell

    return "\n".join("  ".join(line(row)).rstrip() for row in rows)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # It takes a while to load.

    return wcswidth(text)


@contextmanager
def progress_bar(total: int, label: str, hidden: bool = False) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, wiped at the end. Call what this yields with each amount done."""
    if hidden or not sys.stderr.isatty():
        yield lambda done: None
        return
    try:
        with click.progressbar(length=total, label=label, file=sys.stderr, width=30) as bar:
            yield bar.update
    finally:
        print("\x1b[A\x1b[2K", end="", file=sys.stderr, flush=True)


@contextmanager
def share_bar(label: str, hidden: bool = False) -> Iterator[Callable[[float], None]]:
    """As `progress_bar`, but call what this yields with the share that is done so far."""
    shown, whole = 0, 1000

    def show(share: float) -> None:
        nonlocal shown
        if (steps := min(whole, int(share * whole))) > shown:
            advance(steps - shown)
            shown = steps

    with progress_bar(whole, label, hidden) as advance:
        yield show


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Progress on a terminal, for work whose length is not known. It is wiped at the end."""
    due = time.monotonic() + 0.3

    def show(text: str) -> None:
        nonlocal due
        if sys.stderr.isatty() and time.monotonic() > due:
            due = time.monotonic() + 0.1
            width = shutil.get_terminal_size().columns - 1
            print(f"\r\x1b[2K{text[:width]}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        due = 0
        show("")
