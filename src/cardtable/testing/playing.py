"""A game played at random, with all that each seat was told, and the checks of each step."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from cardtable.cards import CARDS, Card
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.engine.referee import Referee
from cardtable.errors import MoveError
from cardtable.kit.game import Game

MOST_STEPS = 20_000
_NONSENSE = (None, "", "pass the salt", 3, 2.5, ["Ah"], object())


@dataclass
class CheckedStep:
    answers: dict[int, object]
    events: list[Event]
    views: dict[int | None, View]
    choices: dict[int, Choices]
    dealer: Dealer  # As the step left it.

    @property
    def dealt(self) -> list[Card]:
        return order_of(self.dealer)[: self.dealer.dealt]

    def told_to(self, seat: int | None) -> tuple[object, ...]:
        events = [event for event in self.events if event.reaches(seat)]
        return events, self.views[seat], seat is not None and self.choices.get(seat)


@dataclass
class CheckedGame:
    referee: Referee
    dealer: Dealer
    steps: list[CheckedStep] = field(default_factory=list)

    def step(self, answers: dict[int, object]) -> CheckedStep:
        referee = self.referee
        for seat, action in answers.items():
            referee.answer(seat, action)
        events = referee.advance()
        require(isinstance(events, list), "step() must return a list of events, even an empty one")
        views = {seat: referee.view(seat) for seat in (*range(referee.game.players), None)}
        choices = dict(referee.waiting)
        self.steps.append(CheckedStep(answers, events, views, choices, self.dealer.copy()))
        return self.steps[-1]


def order_of(dealer: Dealer) -> list[Card]:
    return list(cast("Sequence[Card]", dealer.order))


def require(holds: object, message: str) -> None:
    if not holds:
        raise AssertionError(message)


def play_at_random(
    game: Game, dealer: Dealer, rng: random.Random, invariant: Callable[[Any], None] | None
) -> CheckedGame:
    play = CheckedGame(Referee(game, dealer), dealer)
    referee, names = play.referee, [f"player {seat}" for seat in range(game.players)]
    packs = Counter(CARDS)
    while not referee.result:
        require(len(play.steps) < MOST_STEPS, f"the game has not ended after {MOST_STEPS} steps")
        step = play.step({seat: _any_legal(referee, seat, rng) for seat in referee.waiting})
        held = Counter(card for view in step.views.values() for card in view.hand)
        packs |= Counter(dealer.deck)
        require(held <= packs, "a card is in two hands at once")
        require(set(held) <= set(step.dealt), "a hand holds a card that the dealer did not deal")
        if invariant:
            invariant([step.views[seat] for seat in range(game.players)])
        game.scene(rng.choice(list(step.views.values())))
        for seat, choices in step.choices.items():
            game.controls(step.views[seat], choices)
        for event in step.events:
            game.sentence(event, names)
    low, high = game.score_range()
    scores, winners = referee.result.scores, referee.result.winners
    require(all(isinstance(score, int) for score in scores), "scores must be whole numbers")
    require(len(scores) == game.players, "the result needs a score for each seat")
    require(low <= min(scores) and max(scores) <= high, f"{scores} is outside score_range()")
    require(set(winners) <= set(range(game.players)), f"the winners {winners} are not all seats")
    return play


def _any_legal(referee: Referee, seat: int, rng: random.Random) -> object:
    """Try answers near the listed ones too, since not every legal action need be listed."""
    choices = referee.waiting[seat]
    require(choices, f"seat {seat} is asked, but has no choices")
    require(isinstance(choices, Choices), "asks() must give Choices, such as CardChoices(cards)")
    for action in choices:
        require(str(action) in choices, f"the text of {action} is not in the choices")
    legal = []
    for answer in (*choices, *_near(choices, rng), *rng.sample(CARDS, 3), rng.choice(_NONSENSE)):
        try:
            legal.append(referee.check(seat, answer))
        except MoveError:
            require(answer not in choices, f"{answer} is in the choices, but is refused")
        else:
            require(answer in choices, f"{answer} is not in the choices, but can be played")
    return rng.choice(legal if rng.random() < 0.3 else choices)


def _near(choices: Sequence[object], rng: random.Random) -> Iterator[str]:
    for action in choices:
        if number := re.search(r"(?<= )\d+$", str(action)):
            for change in (-1, 1, rng.randint(2, 40)):
                yield f"{number.string[: number.start()]}{int(number[0]) + change}"
