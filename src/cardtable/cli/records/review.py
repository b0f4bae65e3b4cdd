"""`cardtable replay --review`"""

import heapq
import textwrap
from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter
from typing import Any

from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.cli.common.narration import distinct, drawn
from cardtable.cli.common.output import notice, paint
from cardtable.engine.generics import View
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.records.review import Mistake, Review, review
from cardtable.records.wording import Wording, wording_of
from cardtable.search.advisor import Advice
from cardtable.support.words import counted

MOST_LISTED = 5


class Reviewer:
    """Reviews one player, or else the hero: in words as it goes, or else into `entries`.

    Of several games, those that leave nothing to say are only counted.
    """

    def __init__(self, player: str, as_json: bool) -> None:
        self.entries: list[dict[str, Any]] = []
        self._player = player.strip()
        self._as_json = as_json
        self._reviewed = 0
        self._refused = 0
        self._first_refusal = ""
        self._decisions = self._with_mistakes = 0
        self._costliest: list[tuple[float, str]] = []
        self._quiet_first: Callable[[], None] | None = None

    def take(self, file: str, place: str, record: Record) -> None:
        where = printable(", ".join(filter(None, [file, place])))
        try:
            found = review(record, self._player)
        except InputError as error:
            self._refused += 1
            self._first_refusal = self._first_refusal or f"{where}: {error}"
            return
        self._reviewed += 1
        seat = found.seat
        if self._as_json:
            wording = wording_of(record)
            mistakes = [_as_data(mistake, wording) for mistake in found.mistakes]
            entry = {"file": file, "place": place, "seat": seat}
            self.entries.append(entry | {"decisions": found.decisions, "mistakes": mistakes})
            if found.to_decide:
                advice = [_advice_as_data(each, wording) for each in found.to_decide.advice]
                self.entries[-1]["advice"] = advice
            return
        self._count(where, record, found)
        if found.mistakes or found.to_decide or any(f.seat == seat for f in record.faults):
            self._print(where, record, found)
        elif self._reviewed == 1:
            self._quiet_first = partial(self._print, where, record, found)

    def finish(self) -> None:
        """Games that cannot be reviewed are passed over, unless there is no other."""
        if self._refused and not self._reviewed:
            raise InputError(f"cannot review {self._first_refusal}")
        if self._refused:
            games = counted(self._refused, "game")
            notice(f"notice: {games} not reviewed, first {self._first_refusal}")
        if self._reviewed == 1 and self._quiet_first:
            self._quiet_first()
        elif self._reviewed > 1 and not self._as_json:
            self._sum_up()

    def _count(self, where: str, record: Record, found: Review) -> None:
        self._decisions += found.decisions
        self._with_mistakes += bool(found.mistakes)
        wording = wording_of(record)
        for mistake in found.mistakes[:1]:
            chosen, best = (wording.action(each.action) for each in (mistake.chosen, mistake.best))
            cost = wording.estimate_in_words(-mistake.cost, found.advisor)
            # In big blinds, so that a change of stakes does not hide the rest.
            size = mistake.cost / (ranking_unit(found.game) or (1,))[0]
            line = f"  {where}: {chosen}, where {best} was better"
            self._costliest.append((size, line + (f" ({cost})" if record.origin else "")))
        self._costliest = heapq.nlargest(MOST_LISTED, self._costliest, key=itemgetter(0))

    def _sum_up(self) -> None:
        reviewed = f"{counted(self._decisions, 'decision')} in {counted(self._reviewed, 'game')}"
        if not self._with_mistakes:
            print(f"No clear mistake in {reviewed}.\n")
            return
        print(
            f"Reviewed {reviewed}, with a clear mistake in {self._with_mistakes:,}. The costliest:"
        )
        print(*(paint(line) for _, line in self._costliest), "", sep="\n")

    def _print(self, where: str, record: Record, found: Review) -> None:
        seat = found.seat
        names = distinct([printable(name, 60) for name in record.players])
        print(f"== {where}: review of {names[seat]} (seat {seat})")
        for fault in record.faults:
            if fault.seat == seat and fault.action:
                print(f"The referee moved for the seat from action {fault.action}, after a fault.")
            elif fault.seat == seat:
                print("The seat had a fault, so some of these moves may be the referee's.")
        decisions = counted(found.decisions, "decision")
        if found.mistakes:
            print(f"The costliest of {decisions}, judged on what the seat knew:")
        elif found.decisions or not found.to_decide:
            print(f"No clear mistake in {decisions}.")
        wording = wording_of(record)

        def position(title: str, view: View, choices: Iterable[tuple[str, Advice]]) -> None:
            print(f"\n{title}")
            print(paint(textwrap.indent(drawn(wording.scene(view), names, seat), "  ")))
            for label, advice in choices:
                worth = wording.estimate_in_words(advice.estimate, found.advisor)
                action = wording.action(advice.action)
                print(paint(f"  {label:6}  {action} ({worth}): {advice.reason}"))

        for line in wording.preface() if found.mistakes or found.to_decide else ():
            print(line)
        for mistake in found.mistakes:
            choices = ("Chose", mistake.chosen), ("Better", mistake.best)
            position(f"Action {mistake.number}", mistake.view, choices)
        if to_decide := found.to_decide:
            ranked = zip(("Best", "Or", "Or", "Or"), to_decide.advice, strict=False)
            position(f"It stops with {names[seat]} to act", to_decide.view, ranked)
        print()


def _as_data(mistake: Mistake, wording: Wording) -> dict[str, Any]:
    return {
        "action": mistake.number,
        "cost": wording.estimate(mistake.cost),
        "chosen": _advice_as_data(mistake.chosen, wording),
        "best": _advice_as_data(mistake.best, wording),
    }


def _advice_as_data(advice: Advice, wording: Wording) -> dict[str, Any]:
    return {
        "action": wording.action(advice.action),
        "estimate": wording.estimate(advice.estimate),
        "reason": advice.reason,
    }
