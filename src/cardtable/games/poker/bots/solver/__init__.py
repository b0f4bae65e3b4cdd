"""The bot `solver`, for heads-up no-limit hold'em."""

from collections.abc import Mapping

from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import SHOW, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import seat_to_act
from cardtable.search.advice import advisor_for
from cardtable.search.mixed import MixedPlayer


class SolverPlayer(MixedPlayer[PokerView, PokerChoices]):
    """Plays heads-up no-limit by a strategy from self-play, and otherwise as a new expert."""

    def probabilities(self, view: PokerView, choices: PokerChoices) -> Mapping[Action, float]:
        from cardtable.games.poker.bots.solver.mixes import legal
        from cardtable.games.poker.bots.solver.strategy import strategy
        from cardtable.games.poker.bots.solver.streets import Limits
        from cardtable.poker.odds.combos import number_of

        if SHOW in choices:
            return {SHOW: 1.0}
        assert isinstance(self.game, PokerOptions)
        chances: dict[Action, float] = {}
        for action, by_hand in strategy(view, Limits.of(self.game.stakes)).items():
            if chance := float(by_hand[number_of(view.hand)]):
                made = legal(action, choices)
                chances[made] = chances.get(made, 0) + chance
        if not chances:  # A new expert with a fixed seed goes by the view alone.
            return {
                choices.read(advisor_for(self.game, seat_to_act(view)).choose(view, choices)): 1
            }
        return chances
