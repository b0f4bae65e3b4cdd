"""The flags that describe a spot, for one board or for many flops."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from cardtable.cli.common import flags
from cardtable.errors import InputError
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.spots.terms import USUAL_ACCURACY
from cardtable.poker.solver.tree.sizes import USUAL_BETS, USUAL_RAISES
from cardtable.support.numbers import TwoReadingsError, list_items, read_amount, read_measure


class SpotCommand(click.Command):
    """It lets `--stacks 12 8 20` go without quotes, or those numbers would be taken for ranges."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for flag in "--stacks", "--prizes", "--bounties":
            if flag in args[:-1] and len(_items(args[first := args.index(flag) + 1])) == 1:
                end = first + 1
                while end < len(args) and _is_amount(args[end]):
                    end += 1
                args[first:end] = [" ".join(args[first:end])]
        return super().parse_args(ctx, args)


def _items(text: str) -> list[str]:
    return [text] if _is_amount(text) else text.split(",")


def _is_amount(word: str) -> bool:
    try:
        return read_amount(word.lower().removesuffix("bb").removesuffix("%")) >= 0
    except InputError as error:
        return isinstance(error, TwoReadingsError)


def _stacks(context: click.Context, flag: click.Parameter, text: str | None) -> list[str]:
    return list_items(text or "")


def _numbers_flag(read: Callable[[str], float], name: str, words: str) -> Callable[..., Any]:
    def numbers(context: click.Context, flag: click.Parameter, text: str | None) -> list[float]:
        items = list_items((text or "").lower().replace("%", ""))
        try:
            return [read(item.removesuffix("bb")) for item in items]
        except InputError as error:
            raise InputError(f"in the {name.lstrip('-')}, {error}") from None

    return click.option(name, metavar="N N...", callback=numbers, help=words)


amounts_flag, measures_flag = (
    partial(_numbers_flag, read_amount),
    partial(_numbers_flag, read_measure),
)


def blinds_flag(name: str, words: str, default: float | None = None) -> Callable[..., Any]:
    kind = flags.Number(lambda text: read_measure(text.lower().removesuffix("bb")))
    return click.option(name, type=kind, default=default, metavar="BLINDS", help=words)


def _sizes_flag(name: str, words: str) -> Callable[..., Any]:
    def joined(context: click.Context, flag: click.Parameter, given: Sequence[str]) -> str | None:
        return "; ".join(given) if given else None

    return click.option(name, multiple=True, metavar="SIZES", callback=joined, help=words)


hands_flag = click.option(
    "--hands",
    metavar="RANGE",
    callback=lambda context, flag, text: None if text is None else Range(text),
    help="List these hands, with the value of each action.",
)
lock_flag = click.option(
    "--lock",
    "locks",
    multiple=True,
    metavar="LOCK",
    help='Fix the play at a point, like "bet 50: raise = KK+; fold = 40%; call = rest".',
)
line_flag = click.option(
    "--line",
    default="",
    metavar="STEPS",
    help='Show the point after these, like "check, bet 50, call, 5d".',
)

_TERMS = [
    click.option(
        "--preflop",
        default="",
        metavar="LINE",
        help='Take the ranges, the pot and the stack from a line, like "BTN raise, BB call".',
    ),
    click.option("--pot", metavar="N", help="Like 100, 5.5bb or $12.50."),
    click.option("--stack", metavar="N", help="The shorter one. Give this or --stacks."),
    _sizes_flag("--bets", f"By default {USUAL_BETS}."),
    _sizes_flag("--raises", f"By default {USUAL_RAISES}."),
    _sizes_flag("--leads", "Bets into the last street's bettor. By default as --bets."),
    click.option("--raise-cap", type=flags.INDEX, help="The most raises on a street."),
    click.option(
        "--all-in-under",
        type=flags.MEASURE,
        default=0.0,
        metavar="SHARE",
        help="Go all in if a call would leave less of the pot behind, like 15%.",
    ),
    click.option(
        "--merge",
        type=flags.MEASURE,
        default=0.0,
        metavar="SHARE",
        help="Drop a size that is this near to a larger one, like 10%.",
    ),
    click.option(
        "--rake", type=flags.MEASURE, default=0.0, help="A share of the final pot, like 5%."
    ),
    click.option("--rake-cap", type=flags.AMOUNT, metavar="CHIPS", help="The most that is raked."),
    click.option(
        "--stacks",
        metavar="N N...",
        callback=_stacks,
        help="What oop, ip and then the rest of a tournament's table have behind.",
    ),
    amounts_flag("--prizes", "From first place down, for --stacks."),
    lock_flag,
    click.option(
        "--accuracy",
        type=flags.MEASURE,
        default=USUAL_ACCURACY,
        show_default=True,
        help="The exploitability to reach, as a share of the pot.",
    ),
]


def terms_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Each has the name that `solve_spot` has for it."""
    for flag in reversed(_TERMS):
        command = flag(command)
    return command
