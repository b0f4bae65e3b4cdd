"""Hints and reviews in hold'em."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardtable.errors import InputError
from cardtable.games.poker.advice.terms import TO_HINT, AdviceEffort, GivenRange, House
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import BOARD_SIZES, called_pot, called_total, rivals
from cardtable.search.advisor import Advice, Advisor

if TYPE_CHECKING:
    from cardtable.games.poker.advice.following import Following

# How far a value may be out, as a share of the pot after a call. It is twice that for a guess.
_DOUBT_BEFORE_FLOP, _DOUBT = 0.04, 0.06
_MOST_POTS = 4


class HoldemAdvisor(Advisor[PokerView, PokerChoices]):
    """Asks the solver. A review sets a greater `effort`, the rake and any `given` ranges."""

    effort: AdviceEffort = TO_HINT
    rake: tuple[float, float | None] = 0.0, None  # A share, and its cap in chips.
    given: Mapping[int, GivenRange] | None = None

    @property
    def house(self) -> House:
        assert isinstance(self.game, PokerOptions)
        return House.of(self.game.stakes)._replace(rake=self.rake[0], rake_cap=self.rake[1])

    def advise(self, view: PokerView, choices: PokerChoices) -> list[Advice]:
        return self.assess(view, choices, choices[1])

    def assess(self, view: PokerView, choices: PokerChoices, action: Action) -> list[Advice]:
        from cardtable.games.poker.advice.reasons import advice_from

        return advice_from(self.following(view), view, choices, action)

    def following(self, view: PokerView) -> "Following":
        from cardtable.games.poker.advice.following import Following

        if len(view.hand) != 2 or len(view.board) != BOARD_SIZES[view.street]:
            raise InputError("the solver cannot advise without knowing the hand and the board")
        return Following(view, self.house, self.effort, self.given)

    def doubt(self, view: PokerView, action: Action) -> float:
        is_rough = is_estimated(view) or self.following(view).range_assumed
        pot, share = called_pot(view), _DOUBT if view.board else _DOUBT_BEFORE_FLOP
        if action.amount and not view.board:  # The model's error grows with the pot that it makes.
            pot = min(pot + 2 * (action.amount - called_total(view)), _MOST_POTS * pot)
        return share * (1 + is_rough) * pot

    def in_words(self, estimate: float) -> str:
        return f"{estimate:+z,.1f} chips"


def is_estimated(view: PokerView) -> bool:
    return bool(view.board) and len(rivals(view)) > 1
