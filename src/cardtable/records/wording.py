"""A recorded game in words: poker in the money of its file, and other games as they stand."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from cardtable.catalog.games import game_of
from cardtable.display.money import CHIPS, Money, currency_code
from cardtable.display.scene import Counter, Scene
from cardtable.display.sentences import sentence
from cardtable.engine.events import Dealt, End, Event
from cardtable.engine.record import AMOUNT, Move, Record
from cardtable.engine.replay import Replay
from cardtable.errors import printable
from cardtable.games.poker.game import Poker
from cardtable.games.poker.presentation import results, scenes, words
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PotWon
from cardtable.search.advisor import Advisor

BY_REFEREE = "(the referee's move)"


def money_in(record: Record) -> Money:
    """Of a record of poker."""
    return Money(Decimal(record.unit), printable(record.currency, 10))


class Wording:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._game = game_of(record)

    def story(self, names: Sequence[str]) -> Iterator[str]:
        """A sentence for each event. The moves that the referee made for a seat are marked."""
        replay = Replay(self._game, self._record)
        unmarked: dict[int, str] = {}  # By seat: the referee's moves that no sentence has told.
        is_choosing = False  # Several seats may move before the next step.
        for step in replay:
            if isinstance(step, Move):
                if not is_choosing:
                    yield from self._untold(unmarked, names)
                if replay.is_by_referee(step):
                    unmarked[step.seat] = step.action
            else:
                yield from self._told(step, unmarked, names)
            is_choosing = isinstance(step, Move)

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        return sentence(self._game, event, names)

    def scene(self, view: Any) -> Scene:
        return self._game.scene(view)

    def closing_scene(self, view: Any, events: Sequence[Event], names: Sequence[str]) -> Scene:
        return self._game.closing_scene(view, events, names)

    def held(self, view: Any) -> int:
        """How many cards a seat holds, known or not."""
        return len(view.hand)

    def nets(self) -> tuple[str, list[Decimal]] | None:
        """The kind of money and what each seat gained of it, if the game was played for any."""
        result = self._record.result
        if not result or self._game.score_unit != "chips":
            return None
        return "chips", [*map(Decimal, result.scores)]

    def action(self, action: object) -> str:
        return str(action)

    def estimate(self, estimate: float) -> float:
        return estimate

    def estimate_in_words(self, estimate: float, advisor: Advisor) -> str:
        return advisor.in_words(estimate)

    def preface(self) -> list[str]:
        """What a reader must know to understand the amounts."""
        unit = self._record.unit
        return [] if unit == "1" else [f"A chip is worth {printable(unit, 20)}."]

    def _told(
        self, events: list[Event], unmarked: dict[int, str], names: Sequence[str]
    ) -> Iterator[str]:
        for event in events:
            if isinstance(event, End):
                yield from self._untold(unmarked, names)
            if line := self.sentence(event, names):
                is_marked = unmarked.pop(getattr(event, "seat", -1), None)
                yield f"{line} {BY_REFEREE}" if is_marked else line

    def _untold(self, unmarked: dict[int, str], names: Sequence[str]) -> Iterator[str]:
        for seat in list(unmarked):
            yield f"{names[seat]} chose {printable(unmarked.pop(seat), 60)}. {BY_REFEREE}"


class _PokerWording(Wording):
    _game: Poker

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._money = money_in(record)

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        if isinstance(event, Dealt) and not event.cards:
            return None  # Most hands in a history are unknown, which is no news.
        if isinstance(event, End):
            rake = [Decimal(amount) / self._money.unit for amount in self._record.rake]
            outcome = words.outcome(event.scores, names, self._money, rake)
            return " ".join([outcome, *self._side_payments(names)])
        return words.sentence(event, names, self._game.variant, self._money) or super().sentence(
            event, names
        )

    def scene(self, view: Any) -> Scene:
        return scenes.in_money(self._game.scene(view), self._game.stakes, self._money)

    def closing_scene(self, view: Any, events: Sequence[Event], names: Sequence[str]) -> Scene:
        scene = self._game.closing_scene(view, events, names)
        if self._money != CHIPS:
            pots = [event for event in events if isinstance(event, PotWon)]
            variant, amount = self._game.variant, self._money.text
            status = results.summary(pots, names, variant, amount)
            scene = replace(
                scene, status=status, awards=results.awards(view, pots, variant, amount)
            )
        scene = replace(scene, counters=tuple(map(self._after_the_house, scene.counters)))
        return scenes.in_money(scene, self._game.stakes, self._money)

    def held(self, view: Any) -> int:
        return scenes.hidden_count(view, self._game.variant)

    def nets(self) -> tuple[str, list[Decimal]] | None:
        record = self._record
        if not record.result:
            return None
        nets = [score * self._money.unit for score in record.result.scores]
        for seat, rake in enumerate(record.rake):
            nets[seat] -= Decimal(rake)
        for seat, payment in enumerate(record.side_payments):
            nets[seat] += Decimal(payment)
        if record.origin and record.origin.tournament:
            return "tournament chips", nets
        return currency_code(self._money.currency) or "chips", nets

    def action(self, action: object) -> str:
        if isinstance(action, Action) and action.kind == "raise":
            return f"{action.kind} {self._money.text(action.amount)}"
        return str(action)

    def estimate(self, estimate: float) -> float:
        return estimate * float(self._money.unit)

    def estimate_in_words(self, estimate: float, advisor: Advisor) -> str:
        if self._money == CHIPS:
            return advisor.in_words(estimate)
        places = 2 if self._money.unit == 1 else 0
        return self._money.text(round(Decimal(estimate), places), "+")

    def preface(self) -> list[str]:
        chips = self._game.stakes.dead_money
        return [f"The house puts {self._money.text(chips)} in the pot."] if chips else []

    def _after_the_house(self, counter: Counter) -> Counter:
        """The rules know nothing of the rake, or of money paid outside the pot."""
        record, seat = self._record, counter.seat
        if seat is None or not (record.rake or record.side_payments):
            return counter
        change = -Decimal(record.rake[seat]) if record.rake else Decimal(0)
        if counter.label == "stack" and record.side_payments:
            change += Decimal(record.side_payments[seat])
        chips = Decimal(counter.value) + change / self._money.unit
        return replace(counter, value=self._money.text(chips))

    def _side_payments(self, names: Sequence[str]) -> Iterator[str]:
        for name, text in zip(names, self._record.side_payments, strict=False):
            if chips := Decimal(text) / self._money.unit:
                does = "receives" if chips > 0 else "pays"
                yield f"Outside the pot, {name} {does} {self._money.text(abs(chips))}."


def wording_of(record: Record) -> Wording:
    has_money = re.fullmatch(AMOUNT, record.unit) and Decimal(record.unit)
    is_poker = isinstance(game_of(record), Poker)
    return _PokerWording(record) if has_money and is_poker else Wording(record)
