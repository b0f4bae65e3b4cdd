"""One hand for its view: its steps on the felt, and what is known of each decision."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtable.catalog.games import game_of
from cardtable.display.sentences import distinct
from cardtable.engine.events import Dealt
from cardtable.engine.record import Origin, Record
from cardtable.engine.replay import Replay
from cardtable.errors import InputError, printable, whole_number
from cardtable.records.holdem_review import AssumedRange
from cardtable.records.kept_review import KeptDecision, KeptReview
from cardtable.tracker.captions import positions_in, stakes_in
from cardtable.tracker.leaks.one_hand import ChartedTurn, charted_turns
from cardtable.tracker.leaks.ranking import LEAST_LOSS
from cardtable.web.watching.steps import Watched, watched

_KINDS = "fold", "check", "call", "bet", "raise", "all-in"


class WeighedAction(Struct, frozen=True):
    """`value` is beside folding, and `loss` is beside the best play."""

    action: str
    frequency: float | None
    value: float
    loss: float
    reason: str = ""


class DecisionView(Struct, kw_only=True):
    """Amounts are in big blinds. `chart` is the address of its chart, before the flop.

    One that `is_by_chart` has had no review, and has no `actions` if no chart fits either.
    """

    number: int
    street: str
    actions: list[WeighedAction] = []
    chosen: int | None = None
    loss: float = 0.0
    is_mistake: bool = False
    is_estimated: bool = False
    range_assumed: bool = False
    is_by_chart: bool = False
    rival_holds: dict[str, float] = {}
    chart: dict[str, object] | None = None
    has_spot: bool = False


class HandView(Struct):
    """The decisions are the `seat`'s. `review` is `None` until there is one, or says why not.

    `stakes` names the game too.
    """

    game: Watched
    seat: int
    time: str
    stakes: str
    decisions: list[DecisionView]
    ranges: Sequence[AssumedRange]
    review: str | None


def seat_in(record: Record, seat: int | None) -> int:
    """By default the hero's. Or else one whose cards are known, and best one that is to act."""
    if seat is not None:
        return whole_number("the seat", seat, 0, len(record.players) - 1)
    if record.origin and record.origin.hero is not None:
        return record.origin.hero
    replay = Replay(game_of(record), record)
    for _ in replay:
        pass
    known = [event.seat for event in replay.events if isinstance(event, Dealt) and event.cards]
    return max(known, key=replay.referee.waiting.__contains__, default=0)


def hand_view(record: Record, seat: int, review: KeptReview | None) -> HandView:
    origin = record.origin or Origin()
    caption = printable(f"{origin.site} {origin.hand}".strip(), 80) or record.game
    # A stranger's name says little without their position.
    seats = zip(positions_in(record), record.players, strict=True)
    names = [name if name == place else f"{place} {name}".strip() for place, name in seats]
    return HandView(
        watched(record, 1, caption, distinct(names), told_to=seat),
        seat,
        origin.time,
        stakes_in(record),
        decisions_in(record, seat, review),
        review.ranges if review else [],
        review.refusal if review else None,
    )


def decisions_in(record: Record, seat: int, review: KeptReview | None) -> list[DecisionView]:
    turns = {turn.number: turn for turn in charted_turns(record, seat)}
    decisions = {number: _by_the_chart(turn) for number, turn in turns.items()}
    for each in review.decisions if review else ():
        assert review
        chart = decisions[each.number].chart if each.number in turns else None
        decisions[each.number] = structs.replace(_reviewed(each, review.big_blind), chart=chart)
    return [_in_usual_order(decisions[number]) for number in sorted(decisions)]


def decision_numbered(review: KeptReview | None, number: int) -> KeptDecision:
    for decision in review.decisions if review else ():
        if decision.number == number:
            return decision
    raise InputError(f"action {number} of this hand has no review")


def _in_usual_order(decision: DecisionView) -> DecisionView:
    """A review has the best first, which would give it away in a drill."""

    def order(each: WeighedAction) -> tuple[int, int, str]:
        kind = each.action.split()[0]
        return _KINDS.index(kind) if kind in _KINDS else 0, len(each.action), each.action

    actions = sorted(decision.actions, key=order)
    chosen = None if decision.chosen is None else actions.index(decision.actions[decision.chosen])
    return structs.replace(decision, actions=actions, chosen=chosen)


def _by_the_chart(turn: ChartedTurn) -> DecisionView:
    chart = {name: getattr(turn, name) for name in ("players", "stack", "kind", "line", "holding")}
    decision = DecisionView(number=turn.number, street="preflop", is_by_chart=True, chart=chart)
    if verdict := turn.verdict:
        figures = verdict.frequencies, verdict.values, verdict.losses
        decision.actions = [*map(WeighedAction, turn.actions, *figures)]
        decision.chosen, decision.loss = verdict.chosen, verdict.loss
        decision.is_mistake = verdict.loss >= LEAST_LOSS
    return decision


def _reviewed(kept: KeptDecision, big_blind: float) -> DecisionView:
    best = kept.advice[0].estimate
    actions = [
        WeighedAction(
            each.action,
            each.frequency,
            each.estimate / big_blind,
            0.0 if each.frequency else (best - each.estimate) / big_blind,
            each.reason,
        )
        for each in kept.advice
    ]
    return DecisionView(
        number=kept.number,
        street=kept.street,
        actions=actions,
        chosen=kept.chosen,
        loss=kept.loss,
        is_mistake=kept.is_mistake,
        is_estimated=kept.is_estimated,
        range_assumed=kept.range_assumed,
        rival_holds=kept.rival_holds,
        has_spot=kept.spot is not None,
    )
