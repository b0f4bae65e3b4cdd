"""The bot `solver`, for hold'em at any table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cardtable.games.poker.advice.terms import TO_PLAY, House
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import FOLD, SHOW, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.search.mixed import MixedPlayer

if TYPE_CHECKING:
    from cardtable.games.poker.advice.answers import Answer


class SolverPlayer(MixedPlayer[PokerView, PokerChoices]):
    """Plays the solution before the flop, and solves each later street as it comes."""

    def probabilities(self, view: PokerView, choices: PokerChoices) -> Mapping[Action, float]:
        from cardtable.games.poker.advice.answers import legal
        from cardtable.poker.odds.combos import number_of

        if SHOW in choices:
            return {SHOW: 1.0}
        assert isinstance(self.game, PokerOptions)
        actions, mix, *_ = strategy(replace(view, hand=()), House.of(self.game.stakes))
        chances: dict[Action, float] = {}
        for action, chance in zip(actions, mix[:, number_of(view.hand)].tolist(), strict=True):
            if chance:
                made = choices.fallback() if action == FOLD else legal(action, choices)
                chances[made] = chances.get(made, 0) + chance
        return chances


@lru_cache(maxsize=64)
def strategy(view: PokerView, house: House) -> "Answer":
    """What it would do with every hand, going by a view that has none."""
    from cardtable.games.poker.advice.following import Following

    return Following(view, house, TO_PLAY).answer().purified()
