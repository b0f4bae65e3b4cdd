"""The properties that every game must have, checked over random play."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import msgspec

from cardtable.cards import CARDS, Card, parse_cards
from cardtable.engine.dealer import Dealer, SeededDealer
from cardtable.engine.events import Event, Start
from cardtable.engine.options import configure
from cardtable.engine.record import read_record
from cardtable.engine.redaction import cards_in
from cardtable.engine.referee import Referee
from cardtable.engine.replay import replay_record
from cardtable.engine.wire import encode, reader
from cardtable.errors import BrokenGameError, MoveError
from cardtable.kit.game import Game

__all__ = ["check_game"]

_MOST_STEPS = 20_000
_SWAPS_A_GAME = 12
_NONSENSE = (None, "", "pass the salt", 3, 2.5, ["Ah"], object())


def check_game(
    game: Game,
    *,
    games: int = 20,
    seed: int = 0,
    invariant: Callable[[Sequence[Any]], None] | None = None,
) -> None:
    """Play at random, and raise `AssertionError` for the first property that fails.

    `invariant` is called after every step with all the seats' views, for checks of your own.
    """
    rng = random.Random(seed)
    for deal in range(games):
        try:
            play = _play(game, SeededDealer(seed, deal), rng, invariant)
            _check_messages(play, rng)
            _check_record(game, play)
            _check_copies(game, play)
            for _ in range(_SWAPS_A_GAME):
                _check_secrets(game, play, rng)
        except AssertionError as error:
            error.add_note(f"In game {deal + 1} of {game!r} with seed {seed}.")
            raise


@dataclass
class _Step:
    answers: dict[int, Any]
    events: list[Event]
    views: dict[int | None, Any]
    choices: dict[int, tuple[Any, ...]]
    dealt: tuple[Card, ...]

    def told_to(self, seat: int | None) -> tuple[Any, ...]:
        events = [event for event in self.events if event.reaches(seat)]
        return events, self.views[seat], seat is not None and self.choices.get(seat)


@dataclass
class _Play:
    referee: Referee
    dealer: Dealer
    steps: list[_Step] = field(default_factory=list)

    def step(self, answers: dict[int, Any]) -> _Step:
        referee = self.referee
        for seat, action in answers.items():
            referee.answer(seat, action)
        events = referee.advance()
        views = {seat: referee.view(seat) for seat in (*range(referee.game.players), None)}
        choices = {seat: tuple(choices) for seat, choices in referee.waiting.items()}
        dealt = parse_cards(self.dealer.outcomes().cards)
        self.steps.append(_Step(answers, events, views, choices, dealt))
        return self.steps[-1]

    def deck(self) -> list[Card]:
        return list(cast("Sequence[Card]", self.dealer._deck))


def _require(holds: object, message: str) -> None:
    if not holds:
        raise AssertionError(message)


def _play(
    game: Game, dealer: Dealer, rng: random.Random, invariant: Callable[[Any], None] | None
) -> _Play:
    play = _Play(Referee(game, dealer), dealer)
    referee, names = play.referee, [f"player {seat}" for seat in range(game.players)]
    while not referee.result:
        _require(len(play.steps) < _MOST_STEPS, f"the game has not ended after {_MOST_STEPS} steps")
        step = play.step({seat: _any_legal(referee, seat, rng) for seat in referee.waiting})
        held = [card for view in step.views.values() for card in view.hand]
        _require(len(set(held)) == len(held), "a card is in two hands at once")
        _require(set(held) <= set(step.dealt), "a hand holds a card that the dealer did not deal")
        if invariant:
            invariant([step.views[seat] for seat in range(game.players)])
        game.scene(rng.choice(list(step.views.values())))
        for event in step.events:
            game.sentence(event, names)
    low, high = game.score_range()
    scores, winners = referee.result.scores, referee.result.winners
    _require(all(isinstance(score, int) for score in scores), "scores must be whole numbers")
    _require(len(scores) == game.players, "the result needs a score for each seat")
    _require(low <= min(scores) and max(scores) <= high, f"{scores} is outside score_range()")
    _require(set(winners) <= set(range(game.players)), f"the winners {winners} are not all seats")
    return play


def _any_legal(referee: Referee, seat: int, rng: random.Random) -> Any:
    """Try answers near the listed ones too, since not every legal action need be listed."""
    choices = referee.waiting[seat]
    _require(choices, f"seat {seat} is asked, but has no choices")
    for action in choices:
        _require(str(action) in choices, f"the text of {action} is not in the choices")
    legal = []
    for answer in (*choices, *_near(choices, rng), *rng.sample(CARDS, 3), rng.choice(_NONSENSE)):
        try:
            legal.append(referee.check(seat, answer))
        except MoveError:
            _require(answer not in choices, f"{answer} is in the choices, but is refused")
        else:
            _require(answer in choices, f"{answer} is not in the choices, but can be played")
    return rng.choice(legal if rng.random() < 0.3 else choices)


def _near(choices: Sequence[Any], rng: random.Random) -> Iterator[str]:
    for action in choices:
        if number := re.search(r"(?<= )\d+$", str(action)):
            for change in (-1, 1, rng.randint(2, 40)):
                yield f"{number.string[: number.start()]}{int(number[0]) + change}"


def _check_messages(play: _Play, rng: random.Random) -> None:
    """A bot in its own process must be given just what it would be given in ours."""
    events = [event for step in play.steps for event in step.events]
    kinds = {type(event) for event in events} | {Start}
    tags = [kind.__struct_config__.tag for kind in kinds]
    _require(len(set(tags)) == len(tags), f"two classes of event have one tag, among {tags}")
    views = [step.views[0] for step in (play.steps[-1], rng.choice(play.steps))]
    for field_name in ("seat", "players", "hand", "history"):
        _require(hasattr(views[0], field_name), f"a view needs the field {field_name}")
    for sent in (*views, *events):
        try:
            arrives = reader(type(sent))(encode(sent)) == sent
        except (AttributeError, TypeError, ValueError, msgspec.MsgspecError):
            arrives = False
        _require(arrives, f"{sent!r} does not come through JSON whole: annotate its fields in full")


def _check_record(game: Game, play: _Play) -> None:
    record = read_record(play.referee.record(["someone"] * game.players).to_json())
    _require(configure(type(game), record.options) == game, "a record does not keep the options")
    try:
        events = replay_record(game, record)
    except BrokenGameError as error:
        raise AssertionError(f"the game's record does not replay: {error}") from None
    told = [event for step in play.steps for event in step.events]
    _require(events == told, "the game's record replays with other events")


def _check_copies(game: Game, play: _Play) -> None:
    state = game.start(Dealer(play.deck(), play.dealer.outcomes().picks))
    views = None
    for step in play.steps:
        twin = state.copy()
        twin.step(step.answers)
        untouched = not views or views == {seat: state.view(seat) for seat in views}
        _require(untouched, "a copy of the state is not independent of it")
        state.step(step.answers)
        views = {seat: state.view(seat) for seat in step.views}
        _require(views == {seat: twin.view(seat) for seat in views}, "a copy goes on differently")
        _require(views == step.views, "a view changed after it was handed out")


def _check_secrets(game: Game, play: _Play, rng: random.Random) -> None:
    """Swap cards that a seat cannot have seen. Nothing that it was told may change."""
    seat = rng.choice([*range(game.players), None])
    steps = play.steps[: rng.choice([1, len(play.steps), rng.randint(1, len(play.steps))])]
    hidden = _hidden_from(seat, steps)
    if len(hidden) < 2:
        return
    moved = rng.sample(hidden, rng.choice([2, len(hidden)]))
    swaps = dict(zip(moved, moved[1:] + moved[:1], strict=True))
    deck = [swaps.get(card, card) for card in play.deck()]
    dealer = Dealer(deck, play.dealer.outcomes().picks)
    twin = _Play(Referee(game, dealer), dealer)
    for step in steps:
        try:
            again = twin.step(step.answers)
        except MoveError:
            return  # With the other cards, somebody could not have played so.
        if twin.referee.result != (play.referee.result if step is play.steps[-1] else None):
            return  # The other cards end the game differently, which everyone must be told.
        who = "a spectator" if seat is None else f"seat {seat}"
        _require(again.told_to(seat) == step.told_to(seat), f"{who} is told about hidden cards")


def _hidden_from(seat: int | None, steps: Sequence[_Step]) -> list[Card]:
    """Undealt cards, those left face down, and those that others have neither played nor shown.

    This does not ask what the seat's view holds, or a leak would excuse itself.
    """
    ever_held = {card for step in steps for view in step.views.values() for card in view.hand}
    told = [event for step in steps for event in step.events if event.reaches(seat)]
    known = set(cards_in(told)) & set(steps[-1].dealt) - ever_held
    for step in steps:
        known.update(step.views[seat].hand)
        known.update(action for action in step.answers.values() if isinstance(action, Card))
        for event in step.events:
            if event.kind == "show":
                known.update(getattr(event, "cards", ()))
    return [card for card in CARDS if card not in known]
