"""`cardtable icm`"""

from collections.abc import Sequence
from itertools import pairwise

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, table
from cardtable.display.figures import percent
from cardtable.errors import InputError, quoted
from cardtable.poker.odds.icm import icm as prize_equities
from cardtable.support.numbers import list_items, read_amount
from cardtable.support.words import counted


@click.command()
@click.argument("stacks", metavar="STACK STACK...", nargs=-1, required=True)
@click.option("--prizes", required=True, metavar="N,N...", help="From first place down.")
@flags.seed_flag
@flags.json_flag
def icm(stacks: Sequence[str], prizes: str, seed: int | None, as_json: bool) -> None:
    """Value a tournament's stacks in prize money.

    This is the Independent Chip Model of Malmuth and Harville. It is exact for up to 16 players,
    and is sampled for more.

    \b
    Example: cardtable icm 5000 3000 2000 --prizes 50,30,20
    """
    chips, money = _numbers(" ".join(stacks), "stack"), _numbers(prizes, "prize")
    if not any(money):
        raise InputError("there is no prize money: write --prizes 50,30,20")
    if any(first < second for first, second in pairwise(money)):
        raise InputError(
            f"the prizes {quoted(prizes)} do not fall from first place down: "
            "write them like 1500,900,600"
        )
    result = prize_equities(chips, money, seed=seed)
    if len(money) > len(chips):
        unpaid = counted(len(money) - len(chips), "prize")
        notice(f"notice: with {len(chips)} players left, the last {unpaid} must have been paid.")
    if as_json:
        print_json(result)
        return
    pool, total = sum(money[: len(chips)]), sum(chips)
    error = "" if result.exact else "Std error"
    rows = [["", "Stack", "Of the chips", "Equity", "Of the prizes", error]]
    places = 2 if pool > 10 else 4
    for number, player in enumerate(result.players, 1):
        error = "" if result.exact else f"{player.stderr:,.{places + 1}f}"
        held = f"{player.stack:,}", percent(player.stack / total)
        worth = f"{player.equity:,.{places}f}", percent(player.equity / pool)
        rows.append([str(number), *held, *worth, error])
    print(table(rows, ">" * 6))
    print(
        f"Sampled: {counted(result.trials, 'trial')}, seed {result.seed}."
        if result.trials
        else "Exact."
    )


def _numbers(text: str, name: str) -> list[float]:
    try:
        return [read_amount(item) for item in list_items(text.replace("%", ""))]
    except InputError as error:
        raise InputError(f"in the {name}s, {error}") from None
