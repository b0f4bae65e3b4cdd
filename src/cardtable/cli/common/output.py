"""Results go to standard output, and notices and progress to standard error."""

import dataclasses
import json
import logging
import os
import re
import shutil
import sys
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
def progress_bar(label: str, hidden: bool = False) -> Iterator[Callable[..., None]]:
    """On a terminal, and wiped at the end. What this yields takes the share done, and any note."""
    if hidden or not sys.stderr.isatty():
        yield lambda share, note="": None
        return
    from tqdm import tqdm  # It takes a while to load.
    from tqdm.contrib.logging import logging_redirect_tqdm

    layout = "{desc} {percentage:3.0f}% |{bar:20}| {remaining} left{postfix}"
    columns, rows = shutil.get_terminal_size()  # Left to itself, it draws nothing without a size.
    settings: dict[str, Any] = {"ncols": columns - 1, "nrows": rows, "delay": 0.3, "miniters": 0}
    with (
        tqdm(desc=label, total=1, bar_format=layout, leave=False, **settings) as bar,
        logging_redirect_tqdm([logging.getLogger("cardtable")]),
    ):

        def show(share: float, note: str = "") -> None:
            bar.set_postfix_str(note, refresh=False)
            bar.update(max(0, min(1, share)) - bar.n)

        yield show
