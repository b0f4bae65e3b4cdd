"""`cardtable replay --review`"""

import textwrap
from typing import Any

from cardtable.cli.narration import distinct, drawn
from cardtable.cli.output import notice, paint
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.histories.review import Mistake, Review, review, seat_of
from cardtable.histories.wording import Wording, wording_of
from cardtable.search.advisor import Advice
from cardtable.support.words import counted


class Reviewer:
    """Reviews one player in game after game: in words as it goes, or else into `entries`."""

    def __init__(self, player: str, as_json: bool) -> None:
        self.entries: list[dict[str, Any]] = []
        self._player = player.strip()
        self._as_json = as_json
        self._reviewed = 0
        self._refused = 0
        self._first_refusal = ""

    def take(self, file: str, place: str, record: Record) -> None:
        where = printable(", ".join(filter(None, [file, place])))
        try:
            seat = seat_of(self._player, record.players)
            found = review(record, seat)
        except InputError as error:
            self._refused += 1
            self._first_refusal = self._first_refusal or f"{where}: {error}"
            return
        self._reviewed += 1
        if self._as_json:
            mistakes = [_as_data(mistake, wording_of(record)) for mistake in found.mistakes]
            entry = {"file": file, "place": place, "seat": seat}
            self.entries.append(entry | {"decisions": found.decisions, "mistakes": mistakes})
        else:
            self._print(where, record, seat, found)

    def finish(self) -> None:
        """Games that cannot be reviewed are passed over, unless there is no other."""
        if self._refused and not self._reviewed:
            raise InputError(f"cannot review {self._first_refusal}")
        if self._refused:
            games = counted(self._refused, "game")
            notice(f"notice: {games} not reviewed, first {self._first_refusal}")

    def _print(self, where: str, record: Record, seat: int, found: Review) -> None:
        names = distinct([printable(name, 60) for name in record.players])
        print(f"== {where}: review of {names[seat]} (seat {seat})")
        for fault in record.faults:
            if fault.seat == seat and fault.action:
                print(f"The referee moved for the seat from action {fault.action}, after a fault.")
            elif fault.seat == seat:
                print("The seat had a fault, so some of these moves may be the referee's.")
        decisions = counted(found.decisions, "decision")
        if not found.mistakes:
            print(f"No clear mistake in {decisions}.\n")
            return
        print(f"The costliest of {decisions}, judged on what the seat knew:")
        wording = wording_of(record)
        for line in wording.preface():
            print(line)
        for mistake in found.mistakes:
            print(f"\nAction {mistake.number}")
            scene = drawn(wording.scene(mistake.view), names, seat)
            print(paint(textwrap.indent(scene, "  ")))
            for label, advice in ("Chose ", mistake.chosen), ("Better", mistake.best):
                worth = wording.estimate_in_words(advice.estimate, found.advisor)
                action = wording.action(advice.action)
                print(paint(f"  {label}  {action} ({worth}): {advice.reason}"))
        print()


def _as_data(mistake: Mistake, wording: Wording) -> dict[str, Any]:
    def data(advice: Advice) -> dict[str, Any]:
        return {
            "action": wording.action(advice.action),
            "estimate": wording.estimate(advice.estimate),
            "reason": advice.reason,
        }

    return {
        "action": mistake.number,
        "cost": wording.estimate(mistake.cost),
        "chosen": data(mistake.chosen),
        "best": data(mistake.best),
    }
