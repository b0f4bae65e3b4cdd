"""`cardtable icm`"""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

import click

from cardtable.cli import shared
from cardtable.cli.output import notice, print_json, table
from cardtable.display.figures import percent
from cardtable.errors import InputError, quoted
from cardtable.poker.icm import icm as prize_equities
from cardtable.support.words import counted

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[,_][0-9]{3}){1,4}"
_NUMBER = re.compile(rf"[$€£]?((?:{_THOUSANDS}|[0-9]{{1,15}})(?:\.[0-9]{{1,9}})?)([km]?)[%$€£]?")


@click.command()
@click.argument("stacks", metavar="STACK STACK...", nargs=-1, required=True)
@click.option("--prizes", required=True, metavar="N,N...", help="From first place down.")
@shared.seed_flag
@shared.json_flag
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
    rows = [
        [
            "",
            "Stack",
            "Of the chips",
            "Equity",
            "Of the prizes",
            "" if result.exact else "Std error",
        ]
    ]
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
    """Commas part the numbers, unless spaces or semicolons do: then 1,500 is one."""
    words = [word.strip(",") for word in re.split(r"[\s;]+", text.lower()) if word.strip(",")]
    if len(words) == 1:
        words = words[0].split(",")
    numbers: list[float] = []
    for word in words:
        if not (found := _NUMBER.fullmatch(word)):
            raise InputError(f"{quoted(word)} is not a {name}: write a number like 1500 or 12.5k")
        if re.match("0[0-9]", found[1]):
            raise InputError(
                f"commas part each {name} from the next in {quoted(text)}: write 1,000 as 1000"
            )
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", word):
            raise InputError(f"{quoted(word)} may be thousands or decimals: write 1500, or 1.50")
        number = Decimal(re.sub("[,_]", "", found[1])) * {"": 1, "k": 10**3, "m": 10**6}[found[2]]
        numbers.append(float(number) if number % 1 else int(number))
    return numbers
