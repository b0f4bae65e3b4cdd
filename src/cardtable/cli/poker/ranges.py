"""`cardtable range`"""

from collections.abc import Mapping, Sequence

import click

from cardtable.cards import parse_cards, spell
from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import paint, print_json, table
from cardtable.display.figures import percent
from cardtable.display.hand_chart import Figure, HandChart
from cardtable.poker.ranges.holdings import DRAWS, MADE_HANDS, possible_on, shares_held
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import COMBINATIONS, Combination, classes
from cardtable.poker.ranges.text import shortest_text
from cardtable.support.words import counted


@click.command("range")
@click.argument("terms", metavar="RANGE", nargs=-1, required=True)
@click.option(
    "--board", "shared_cards", default="", metavar="CARDS", help="3, 4 or 5 shared cards."
)
@flags.json_flag
def range_(terms: Sequence[str], shared_cards: str, as_json: bool) -> None:
    """Show what a range of hold'em hands holds.

    A RANGE is a list like QQ+,AKs,A5s-A2s,JTo:0.5, or 15%. On a board, its made hands and draws
    are counted, without the hands that need one of the board's cards.

    \b
    Example: cardtable range "22+,A2s+,KTs+,AJo+" --board Qh7h2c
    """
    whole, board = dict(Range(" ".join(terms))), parse_cards(shared_cards)
    weights = possible_on(whole, board)
    text, holds = shortest_text(whole), shares_held(weights, board)
    if as_json:
        print_json({"combinations": len(weights), "text": text, "holds": holds})
        return
    total = sum(weights.values())
    size = counted(len(weights), "combination")
    size += "" if total == len(weights) else f", which count as {_number(total)} by weight"
    share = percent(sum(whole.values()) / len(COMBINATIONS), 1)
    on_board = f" On {paint(spell(board))} it has" if board else " It has"
    print(f"{text}\nThat is {share} of all hands.{on_board} {size}.\n")
    print(
        _holdings(
            "Made hand" if board else "Kind",
            {k: v for k, v in holds.items() if k not in DRAWS},
            total,
        )
    )
    if draws := {name: holds[name] for name in DRAWS if holds.get(name)}:
        print("\n" + _holdings("Draw", draws, total))
    print("\nCombinations of each hand. Suited hands are above the diagonal.")
    print(drawn_chart(_chart(weights)))


def _holdings(heading: str, holds: Mapping[str, float], total: float) -> str:
    kinds = {"nut_flush_draw"}.union(*MADE_HANDS.values())
    rows = [[heading, "Combinations", "Share"]]
    for name, share in holds.items():
        if share:
            title = name.replace("open_", "open-").replace("_", " ")
            title = f"  {title}" if name in kinds else title
            rows.append([title, _number(share * total), percent(share, 1)])
    return table(rows, "<>>")


def _chart(weights: Mapping[Combination, float]) -> HandChart:
    """The greener a hand, the more of its combinations are there."""
    cells = {}
    for name, members in classes().items():
        if held := sum(weights.get(hand, 0) for hand in members):
            cells[name] = Figure(_number(held), 0.5 + held / len(members) / 2)
    return HandChart(cells)


def _number(combinations: float) -> str:
    return f"{combinations:,.1f}".removesuffix(".0")
