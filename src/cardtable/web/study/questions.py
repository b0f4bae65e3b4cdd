"""A spot as the page's form gives it, and the spot of a decision in a reviewed hand."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Annotated

from msgspec import Meta, Struct

from cardtable.cards import parse_cards
from cardtable.errors import InputError
from cardtable.poker.solver.preflop.named import flop_after
from cardtable.poker.solver.spots.reading import read_accuracy, read_spot, read_spot_for_any_flop
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.spots.terms import SpotTerms
from cardtable.poker.solver.tree.lines import words_of
from cardtable.records.kept_review import KeptDecision
from cardtable.support.numbers import list_items, read_amount, read_measure, read_whole

_USUAL = {"flop": (0.4,), "turn": (0.33, 0.75), "river": (0.33, 0.75, 1.5)}  # Shares of the pot.
_ALIKE = 1.5
# By the length of the board. Later streets are quick, and a rough answer's values belie its mix.
_ACCURACIES = {4: 0.002, 5: 0.0005}
_FLOP_ACCURACY = 0.005

_Label = Annotated[str, Meta(max_length=200)]


class SpotQuestion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each text is as the flag of `solve spot` takes it. The sizes are those of a small tree.

    `seats` name the two players. A spot from a hand has that view's `address`, and its `cards`.
    """

    title: _Label = ""
    seats: tuple[_Label, _Label] = "OOP", "IP"
    address: _Label = ""
    cards: _Label = ""
    oop: str
    ip: str
    board: str = ""
    pot: str
    stack: str = ""
    bets: str = "flop: 40%; 80%"
    raises: str = "3x; river: none"
    leads: str = "none"
    raise_cap: str = "1"
    all_in_under: str = "25%"
    rake: str = ""
    rake_cap: str = ""
    stacks: str = ""
    prizes: str = ""
    accuracy: str = ""
    locks: tuple[str, ...] = ()

    @property
    def target(self) -> float:
        usual = _ACCURACIES.get(len(parse_cards(self.board)), _FLOP_ACCURACY)
        return read_accuracy(read_measure(self.accuracy)) if self.accuracy else usual

    def spot(self) -> Spot:
        """Without a board it is for any flop."""
        terms = SpotTerms(
            pot=self.pot,
            stack=None if self.stacks else self.stack or None,
            bets=self.bets or None,
            raises=self.raises or None,
            leads=self.leads or None,
            raise_cap=read_whole(self.raise_cap) if self.raise_cap else None,
            all_in_under=read_measure(self.all_in_under or "0"),
            rake=read_measure(self.rake or "0"),
            rake_cap=self.rake_cap or None,
            stacks=list_items(self.stacks),
            prizes=[*map(read_amount, list_items(self.prizes))],
            locks=self.locks,
        )
        if self.board.strip():
            return read_spot([self.oop, self.ip], self.board, terms)
        return read_spot_for_any_flop([self.oop, self.ip], terms)


def question_after(line: str) -> SpotQuestion:
    """From a line before the flop, such as "stack=50: BTN raise, BB call"."""
    start = flop_after(line)
    return SpotQuestion(
        seats=start.positions,
        oop=str(start.ranges[0]),
        ip=str(start.ranges[1]),
        pot=start.pot,
        stack=start.stack,
        rake=f"{start.rake:.1%}" if start.rake else "",
        rake_cap=start.rake_cap or "",
    )


def question_at(decision: KeptDecision, positions: Sequence[str]) -> tuple[SpotQuestion, str]:
    """With the line to the decision. Its street has the real sizes, and those of the review."""
    if not (given := decision.spot):
        raise InputError("the solver takes a street that began with two players")
    street, pot = decision.street, float(given.pot.removesuffix("bb"))
    totals = [float(step[6:-2]) for step in given.line.split(", ") if step.startswith("raise")]
    weighed = decision.raises[: len(_USUAL[street])]  # A flop has room for one size.
    bets = ",".join(_bets(totals[:1] or weighed, pot, _USUAL[street]))
    steps = [*pairwise(totals), *product(totals[-1:], weighed)]
    raises = ",".join(dict.fromkeys(f"{high - low:.2f}bb" for low, high in steps)) or "3x"
    made = "" if decision.chosen is None else decision.advice[decision.chosen].action
    was_raised = made.startswith(("bet", "raise"))
    question = SpotQuestion(
        seats=(positions[given.seats[0]], positions[given.seats[1]]),
        oop=given.ranges[0],
        ip=given.ranges[1],
        board=given.board,
        pot=given.pot,
        stack=given.stack,
        bets=f"80%; {street}: {bets}",
        raises=f"{'none' if street == 'flop' else '3x'}; {street}: {raises}",
        raise_cap=str(max(len(totals) + was_raised, 1)),
        all_in_under="",
        rake=f"{given.rake:.1%}" if given.rake else "",
        rake_cap=(given.rake_cap or "") if given.rake else "",
    )
    line = question.spot().line
    for word in words_of([given.line]):
        line = line.then(word)
    return question, ", ".join(line.steps)


def _bets(real: Sequence[float], pot: float, usual: Sequence[float]) -> Iterator[str]:
    """The usual sizes join the real ones, unless there is room for only one."""
    yield from (f"{total:.2f}bb" for total in real)
    for share in () if real and len(usual) == 1 else usual:
        if not any(share / _ALIKE < total / pot < share * _ALIKE for total in real):
            yield f"{share:.0%}"
