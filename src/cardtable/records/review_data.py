"""A review as plain data, under the names that `replay --review --json` gives it."""

from dataclasses import asdict
from typing import Any

from msgspec import Struct

from cardtable.engine.record import Record
from cardtable.games.poker.rules.events import PokerView
from cardtable.records.review import Review, ReviewedDecision
from cardtable.records.wording import Wording, wording_of
from cardtable.search.advisor import Advice


class AdviceData(Struct, frozen=True):
    """The `action` and its `estimate` are in the record's money."""

    action: str
    estimate: float
    frequency: float | None
    reason: str


def advice_data(advice: Advice, wording: Wording) -> AdviceData:
    action, estimate = wording.action(advice.action), float(wording.estimate(advice.estimate))
    return AdviceData(action, estimate, advice.frequency, advice.reason)


def review_data(record: Record, found: Review) -> dict[str, Any]:
    wording = wording_of(record)

    def decision_data(decision: ReviewedDecision) -> dict[str, Any]:
        return {
            "action": decision.number,
            "cost": wording.estimate(decision.cost),
            "loss": None if found.loss is None else found.loss_by(decision),
            "chosen": advice_data(decision.chosen, wording),
            "best": advice_data(decision.best, wording),
        }

    data: dict[str, Any] = {
        "seat": found.seat,
        "decisions": len(found.decisions),
        "loss": found.loss,
        "mistakes": [*map(decision_data, found.mistakes)],
    }
    if solved := found.solved:
        data["ranges"] = [*map(asdict, solved.ranges)]
        data["choices"] = [
            decision_data(each)
            | {"street": each.street, "estimated": solved.is_estimated(each.view)}
            | {"range_assumed": solved.range_assumed(each.view)}
            | {"advice": [advice_data(advice, wording) for advice in each.advice]}
            for each in found.decisions
            if isinstance(each.view, PokerView)
        ]
    if found.to_decide:
        data["advice"] = [advice_data(advice, wording) for advice in found.to_decide.advice]
    return data
