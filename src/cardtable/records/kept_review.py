"""A review of a poker hand as it is stored: all that a leak, a page or a drill needs of it."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtable.engine.record import Record
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.records.holdem_review import AssumedRange, SpotToSolve
from cardtable.records.review import Review
from cardtable.records.review_data import AdviceData, advice_data
from cardtable.records.wording import Wording, wording_of
from cardtable.search.advisor import Advice

_FACING = "unopened", "facing-bet", "facing-raise"
_BETTING = "fold", "check", "call", "raise"


class DecisionCost(Struct, frozen=True):
    """`chosen` and `better` are kinds of action, and the `loss` is in big blinds.

    `number` counts the hand's actions from 1.
    """

    number: int
    street: str
    facing: str
    chosen: str
    better: str
    loss: float


class KeptDecision(Struct, frozen=True, kw_only=True):
    """The `advice` is best first, and `chosen` is a place in it, unless the hand stops here.

    `raises` are the totals that were weighed, in big blinds. One that was made is first, and then
    the commonest. `rival_holds` is the share of each made hand.
    """

    number: int
    street: str
    advice: list[AdviceData]
    chosen: int | None
    loss: float = 0.0
    is_mistake: bool = False
    is_estimated: bool = False
    range_assumed: bool = False
    raises: list[float] = []
    rival_holds: dict[str, float] = {}
    spot: SpotToSolve | None = None


class KeptReview(Struct, frozen=True):
    """`big_blind` is in the record's money. A `refusal` says why there is no review."""

    big_blind: float = 1.0
    decisions: list[KeptDecision] = []
    ranges: list[AssumedRange] = []
    refusal: str = ""


def kept_review(record: Record, found: Review) -> KeptReview:
    assert isinstance(found.game, Poker)
    wording, solved = wording_of(record), found.solved
    unit = found.game.stakes.big_blind or found.game.stakes.min_bet

    def kept(
        number: int,
        view: object,
        advice: Sequence[Advice],
        chosen: Advice | None = None,
        loss: float = 0.0,
        is_mistake: bool = False,
    ) -> KeptDecision:
        assert isinstance(view, PokerView)
        is_betting = advice[0].action.kind in _BETTING
        worth_telling = [
            each for each in advice if view.to_call or each is chosen or each.action.kind != "fold"
        ]
        raises = [each for each in advice if each.action.kind == "raise"]
        raises.sort(key=lambda each: (each is not chosen, -(each.frequency or 0)))
        return KeptDecision(
            number=number,
            street=view.street,
            advice=[_told(each, view, wording) for each in worth_telling],
            chosen=worth_telling.index(chosen) if chosen else None,
            loss=float(loss),
            is_mistake=bool(is_mistake),
            is_estimated=bool(solved and solved.is_estimated(view)),
            range_assumed=bool(solved and solved.range_assumed(view)),
            raises=[each.action.amount / unit for each in raises],
            rival_holds=solved.rival_holds(view) if solved and view.board else {},
            spot=solved.spot_to_solve(view) if solved and is_betting else None,
        )

    decisions = [
        kept(each.number, each.view, each.advice, each.chosen, found.loss_by(each), each.is_mistake)
        for each in found.decisions
    ]
    if found.to_decide:
        last = found.to_decide
        decisions.append(kept(len(record.actions) + 1, last.view, last.advice))
    return KeptReview(float(wording.estimate(unit)), decisions, solved.ranges if solved else [])


def costs_after_the_flop(found: Review) -> list[DecisionCost]:
    """Only the solver's are exact enough to be added up."""
    costs = []
    for each in found.decisions if found.solved else ():
        view = each.view
        if isinstance(view, PokerView) and view.board and each.chosen.action.kind in _BETTING:
            here = [acted.action.kind for acted in view.history if acted.street == view.street]
            facing = _FACING[min(here.count("raise"), 2)]
            kinds = each.kind, _kind(each.best.action, view)
            loss = float(found.loss_by(each))
            costs.append(DecisionCost(each.number, view.street, facing, *kinds, loss))
    return costs


def _told(advice: Advice, view: PokerView, wording: Wording) -> AdviceData:
    """The referee calls a first bet a raise, and players do not."""
    data, kind = advice_data(advice, wording), advice.action.kind
    return structs.replace(data, action=data.action.replace(kind, _kind(advice.action, view), 1))


def _kind(action: Action, view: PokerView) -> str:
    return "bet" if action.kind == "raise" and not any(view.bets) else action.kind
