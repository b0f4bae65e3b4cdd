"""The bot and the advisor for every variant that has none of its own."""

from typing import ClassVar

from cardtable.errors import InputError
from cardtable.games.poker.bots.chances import rivals_of, share_of_pot
from cardtable.games.poker.bots.drawing import worth_keeping
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import (
    FOLD,
    MUCK,
    SHOW,
    Action,
    Discard,
    PokerChoices,
    discard,
)
from cardtable.games.poker.rules.events import PokerView
from cardtable.poker.hands.variants import Variant
from cardtable.search.advisor import Advice, Advisor

_RESPECT = 0.35  # How much each sign of strength takes off a hand's chances.


class PotOddsAdvisor(Advisor[PokerView, PokerChoices]):
    """Weighs a hand's chances against the price. Estimates are chips gained over folding now."""

    samples: ClassVar[int] = 300

    def advise(self, view: PokerView, choices: PokerChoices) -> list[Advice]:
        return self.assess(view, choices, choices[0])

    def assess(self, view: PokerView, choices: PokerChoices, action: Action) -> list[Advice]:
        if len(view.hand) < min(self._variant.streets[0].down, self._variant.hand_size):
            raise InputError("there can be no advice without knowing the hand")
        if isinstance(action, Discard):
            advice = self._on_discarding(view, choices, action)
        elif SHOW in choices:
            share = self._share(view)
            advice = [
                Advice(SHOW, share * view.pot, "showing is free"),
                Advice(MUCK, 0.0, "gives up the pot"),
            ]
        else:
            advice = self._on_betting(view, choices, action)
        return sorted(advice, key=lambda each: -each.estimate)

    def doubt(self, view: PokerView, action: object) -> float:
        return 0.15 * (view.pot + view.to_call)

    def in_words(self, estimate: float) -> str:
        return f"{estimate:+z,.1f} chips"

    @property
    def _variant(self) -> Variant:
        assert isinstance(self.game, PokerOptions)
        return self.game.variant

    def _share(self, view: PokerView, thrown: Discard | None = None) -> float:
        keep = None if thrown is None else [card for card in view.hand if card not in thrown.cards]
        return share_of_pot(self._variant, view, self.samples, self.rng, keep)

    def _on_betting(self, view: PokerView, choices: PokerChoices, chosen: Action) -> list[Advice]:
        share, signs = self._share(view), _signs_of_strength(view)
        chance, pot = share ** (1 + _RESPECT * signs), view.pot + view.to_call
        stay = next(action for action in choices if action != FOLD)
        odds = f"{chance:.0%} equity"
        odds += f", {view.to_call / pot:.0%} needed" if stay.kind == "call" else ""
        advice = [Advice(stay, chance * pot - view.to_call, odds)]
        if FOLD in choices:
            advice.append(Advice(FOLD, 0.0, odds if view.to_call else "checking is free"))
        amounts, called = choices.amounts, view.bets[view.seat or 0] + view.to_call
        usual = [min(max(called + pot * 3 // 4, amounts[0]), amounts[-1])] if amounts else []
        for total in sorted({*usual, chosen.amount} - {0}):
            more, players = total - called, len(rivals_of(view)) + 1
            if_called = share ** (1 + _RESPECT * (signs + min(more / max(pot, 1), 2)))
            gain = if_called * (pot + players * more) - view.to_call - more
            advice.append(Advice(Action("raise", total), gain, f"{if_called:.0%} equity if called"))
        return advice

    def _on_discarding(
        self, view: PokerView, choices: PokerChoices, chosen: Discard
    ) -> list[Advice]:
        options = [action for action in choices if isinstance(action, Discard)]
        if not choices[0].amount:  # Of all the draws, try the usual one and those next to it.
            usual = self._usual_draw(view)
            near = [each for each in options if len({*each.cards} ^ {*usual.cards}) <= 1]
            options = [*dict.fromkeys([*near, options[0], chosen])]
        shares = {thrown: self._share(view, thrown) for thrown in options}
        return [
            Advice(each, share * view.pot, f"{share:.0%} equity") for each, share in shares.items()
        ]

    def _usual_draw(self, view: PokerView) -> Discard:
        kept = worth_keeping(self._variant.rankings[0], view.hand)
        return discard([card for card in view.hand if card not in kept])


class PotOddsPlayer(PotOddsAdvisor):
    """Bets and calls as the advisor would after a few samples, and draws by rule of thumb."""

    samples = 24

    def choose(self, view: PokerView, choices: PokerChoices) -> object:
        if choices[0] == SHOW:
            return SHOW
        if choices[0] == discard([]):
            return self._usual_draw(view)
        return super().choose(view, choices)


def _signs_of_strength(view: PokerView) -> float:
    """The rivals' raises, those of this street counting double, and their standing pat."""
    signs = 0.0
    for acted in view.history:
        if acted.seat != view.seat and not view.folded[acted.seat]:
            is_sign = acted.action.kind == "raise" or acted.action == Action("draw", 0)
            signs += is_sign * (1 if acted.street == view.street else 0.5)
    return min(signs, 4)
