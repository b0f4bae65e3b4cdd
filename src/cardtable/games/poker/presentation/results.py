"""Who won what at the end of a hand: in one sentence, and pot by pot."""

from collections import Counter
from collections.abc import Callable, Sequence

from cardtable.display.scene import Award
from cardtable.games.poker.presentation.words import (
    NO_LOW,
    RUNS,
    best_hand,
    lacks_a_low,
    winning_hand,
)
from cardtable.games.poker.rules.events import PokerView, PotWon
from cardtable.poker.hands.variants import Variant
from cardtable.support.words import listed

Amount = Callable[[int], str]


def winnings(pots: Sequence[PotWon]) -> Counter[int]:
    """By seat."""
    won: Counter[int] = Counter()
    for pot in pots:
        won += Counter(dict(zip(pot.winners, pot.shares, strict=True)))
    return won


def summary(
    pots: Sequence[PotWon], names: Sequence[str], variant: Variant, amount: Amount = "{:,}".format
) -> str:
    """One sentence, however many pots there were."""
    won = winnings(pots)
    if len({pot.winners for pot in pots}) > 1 and won:
        (first, most), *others = won.most_common()
        sums = [f"{names[seat]} {amount(chips)}" for seat, chips in others]
        return listed([f"{names[first]} wins {amount(most)}", *sums]) + "."
    hands = {hand.name for pot in pots if (hand := winning_hand(pot, variant))}
    why = f" with {hands.pop()}" if len(hands) == 1 else ""
    who = [names[seat] for seat in pots[0].winners]
    low = f" {NO_LOW}" if all(lacks_a_low(pot, variant) for pot in pots) else ""
    return f"{listed(who)} {'split' if who[1:] else 'wins'} {amount(won.total())}{why}.{low}"


def awards(
    view: PokerView, pots: Sequence[PotWon], variant: Variant, amount: Amount = "{:,}".format
) -> tuple[Award, ...]:
    """None for one pot with one winner. Pots that the same cards took go together."""
    if sum(len(pot.winners) for pot in pots) < 2:
        return ()
    taken: dict[tuple[int, str], list[tuple[PotWon, int]]] = {}
    for pot in sorted(pots, key=lambda pot: pot.run):
        part = "no low" if lacks_a_low(pot, variant) else pot.half
        for seat, share in zip(pot.winners, pot.shares, strict=True):
            words = ", ".join(filter(None, (RUNS[pot.run], part)))
            taken.setdefault((seat, words), []).append((pot, share))
    return tuple(_award(view, *key, shares, variant, amount) for key, shares in taken.items())


def _award(
    view: PokerView,
    seat: int,
    part: str,
    shares: Sequence[tuple[PotWon, int]],
    variant: Variant,
    amount: Amount,
) -> Award:
    each = f" ({' + '.join(amount(chips) for _, chips in shares)})" if shares[1:] else ""
    label = ", ".join(filter(None, (_named([pot.name for pot, _ in shares]) + each, part)))
    total, pot = amount(sum(chips for _, chips in shares)), shares[0][0]
    own, board = view.shown[seat] + view.up[seat], pot.cards[variant.hand_size :]
    if pot.cards and (hand := best_hand(variant.rankings[pot.half == "low"], own, board)):
        return Award(seat, total, label, hand.name.partition(",")[0], hand.cards)
    return Award(seat, total, label)


def _named(pots: Sequence[str]) -> str:
    """Such as "main pot and side pots 1 and 2"."""
    sides = [name for name in pots if name.startswith("side pot")]
    if len(sides) < 2:
        return listed(pots)
    numbers = [name.removeprefix("side pot").strip() or "1" for name in sides]
    return listed([*(name for name in pots if name not in sides), f"side pots {listed(numbers)}"])
