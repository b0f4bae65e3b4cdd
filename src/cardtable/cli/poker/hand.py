"""`cardtable hand`"""

from collections.abc import Sequence

import click

from cardtable.cards import spell
from cardtable.cli.common.flags import json_flag
from cardtable.cli.common.output import notice, paint, print_json, table
from cardtable.poker.hands.best_hands import BestHand, why_best
from cardtable.poker.hands.rankings import Ranking
from cardtable.poker.hands.showdowns import read_showdown, winners_of
from cardtable.poker.hands.variant_names import NAMED, NamedVariant, named_variant
from cardtable.support.words import listed


@click.command()
@click.argument("texts", metavar="CARDS...", nargs=-1, required=True)
@click.option("--board", default="", metavar="CARDS", help="Shared cards, added to every hand.")
@click.option(
    "--variant",
    default="holdem",
    metavar="NAME",
    help=f"The game: {listed(NAMED, 'or')}. The default is holdem.",
)
@json_flag
def hand(texts: Sequence[str], board: str, variant: str, as_json: bool) -> None:
    """Name, compare and explain poker hands.

    Each argument is one hand. In hold'em it has 5 to 7 cards with the board.

    \b
    Examples: cardtable hand "Ah Kh Qh Jh 9h 9d 2c"
              cardtable hand AhKd QsQc --board Ks7d4c4h2s
              cardtable hand 8s6d4c3h2s 8h7d4d3c2c --variant razz
    """
    game, (hands, notices) = named_variant(variant), read_showdown(texts, board, variant)
    for text in notices:
        notice(text)
    if as_json:
        low = {"low_winners": winners_of([each.low for each in hands])} if game.is_hi_lo else {}
        listing = [_as_json(each, game.is_hi_lo) for each in hands]
        print_json({"winners": winners_of(hands), **low, "hands": listing})
    elif game.is_hi_lo:
        _print_halves(hands, game)
    else:
        rows = [[f"Hand {number}:", *_cells(each)] for number, each in enumerate(hands, 1)]
        print(paint(table(rows, "<<<<")))
        if len(hands) > 1:
            print(_verdict(hands, game.variant.rankings[0]))


def _as_json(hand: BestHand, with_low: bool = False) -> dict[str, object]:
    return {
        "category": hand.category,
        "cards": [str(card) for card in hand.cards],
        "dropped": [str(card) for card in hand.dropped],
        "value": hand.value,
        "description": hand.description,
        **({"low": hand.low and _as_json(hand.low)} if with_low else {}),
    }


def _cells(hand: BestHand | None) -> list[str]:
    if hand is None:
        return ["", "", "no low"]
    return [spell(hand.cards), f"drop {spell(hand.dropped)}" if hand.dropped else "", str(hand)]


def _print_halves(hands: Sequence[BestHand], game: NamedVariant) -> None:
    rows = []
    for number, each in enumerate(hands, 1):
        rows += [[f"Hand {number}:", "high", *_cells(each)], ["", "low", *_cells(each.low)]]
    print(paint(table(rows, "<<<<<")))
    if len(hands) == 1:
        return
    high, low = game.variant.rankings
    lows = [each.low for each in hands]
    print(_verdict(hands, high, " the high"))
    print(_verdict(lows, low, " the low") if any(lows) else "With no low, the high takes the pot.")
    if len(takers := {*winners_of(hands), *winners_of(lows)}) == 1:
        print(f"Hand {takers.pop() + 1} scoops.")


def _verdict(hands: Sequence[BestHand | None], ranking: Ranking, half: str = "") -> str:
    winners, made = winners_of(hands), [each for each in hands if each]
    who, best = listed(str(place + 1) for place in winners), max(made)
    tie = f"tie for{half}" if half else "tie"
    outcome = f"Hand {who} wins{half}" if len(winners) == 1 else f"Hands {who} {tie}"
    if len(made) == 1:
        return f"{outcome}: no other hand makes one."
    if len(winners) == len(made):
        return f"{outcome}: their ranks are the same, and suits never break a tie."
    runner_up = max(each for each in made if each != best)
    against = f", ahead of hand {hands.index(runner_up) + 1}" if len(hands) > 2 else ""
    return f"{outcome}{against}: {why_best(best, runner_up, ranking)}."
