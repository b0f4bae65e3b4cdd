"""What the solvers' commands have in common."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from cardtable.cli.output import status_line
from cardtable.errors import quoted


class Share(click.ParamType[float]):
    """A number, which may be written as a percentage."""

    name = "X"

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        text = str(value).strip()
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.fail(f"{quoted(value)} is not a number like 0.005 or 0.5%.", param, ctx)
        return number


@contextmanager
def solving(in_words: Callable[[float], str]) -> Iterator[Callable[[int, float], None]]:
    """Shows how far a solver has come."""
    with status_line() as show:

        def progress(iterations: int, exploitability: float) -> None:
            known = f", exploitability {in_words(exploitability)}" * math.isfinite(exploitability)
            show(f"Iteration {iterations:,}{known}. Ctrl-C keeps the result so far.")

        yield progress
