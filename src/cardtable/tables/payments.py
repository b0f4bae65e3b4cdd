"""Who pays whom at the end of a game for money."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from cardtable.errors import InputError

Person = TypeVar("Person", bound=Hashable)

MOST_FOR_FEWEST = 20  # The search doubles in length with each person.


class Payment(NamedTuple, Generic[Person]):
    payer: Person
    payee: Person
    amount: int


def fewest_payments(results: Mapping[Person, int]) -> list[Payment[Person]]:
    """Payments from losers to winners that settle what each won or lost, the largest first.

    A group whose results add up to nothing settles with one payment fewer than its size, so the
    fewest payments come from the most such groups. They are found for up to 20 people who won or
    lost. More people are settled in fewer payments than there are people, which may not be fewest.
    """
    if total := sum(results.values()):
        raise InputError(f"the results cannot be settled, since they add up to {total}, and not 0")
    owed = {person: amount for person, amount in results.items() if amount}
    groups = _most_groups(owed) if len(owed) <= MOST_FOR_FEWEST else [owed]
    payments = [payment for group in groups for payment in _settled(group)]
    return sorted(payments, key=lambda payment: -payment.amount)


def _most_groups(owed: dict[Person, int]) -> Iterator[dict[Person, int]]:
    """A subset of the people is a number with a bit for each, and a set of subsets has a bit for
    each such number. So one shift adds a person to all the subsets at once.
    """
    totals = [0]
    for amount in owed.values():
        totals += [total + amount for total in totals]
    balanced = int("".join(["0" if total else "1" for total in reversed(totals)]), 2)
    steps = [1 << place for place in range(len(owed))]
    lacking = [int(("0" * step + "1" * step) * (len(totals) // step // 2), 2) for step in steps]
    levels = [1]  # At each place n, the subsets that can be parted into n balanced groups.
    while levels[-1]:
        larger = 0
        for step, subsets in zip(steps, lacking, strict=True):
            larger |= ((levels[-1] | larger) & subsets) << step
        levels.append(larger & balanced)
    rest = len(totals) - 1
    for level in reversed(levels[:-2]):
        bits = f"{level:b}"[::-1]
        part = next(subset for subset, bit in enumerate(bits) if bit == "1" and not subset & ~rest)
        yield {
            each: owed[each] for each, step in zip(owed, steps, strict=True) if step & rest & ~part
        }
        rest = part


def _settled(group: dict[Person, int]) -> Iterator[Payment[Person]]:
    left = dict(group)
    by_result = sorted(left, key=left.__getitem__)
    winners = [person for person in by_result if left[person] > 0]
    for loser in by_result:
        while left[loser] < 0:
            amount = min(-left[loser], left[winner := winners[-1]])
            yield Payment(loser, winner, amount)
            left[loser] += amount
            left[winner] -= amount
            if not left[winner]:
                winners.pop()
