"""The one judge of every game. It does no input or output, so anything can drive it."""

from collections.abc import Sequence
from types import MappingProxyType

from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event, Start
from cardtable.engine.record import FORMAT_VERSION, Fault, FaultKind, Move, Record
from cardtable.engine.rules import Result, Rules
from cardtable.engine.teams import team_of, team_scores
from cardtable.errors import IllegalMoveError


class Referee:
    """One game: `answer` for each seat in `waiting`, then `advance`, until there is a `result`.

    Answers are held until `advance`, so seats that choose together learn nothing of each other.
    """

    def __init__(self, game: Rules, dealer: Dealer) -> None:
        self.game = game
        self.waiting: dict[int, Choices] = {}
        self.faults: dict[int, Fault] = {}
        self.result: Result | None = None
        self._dealer = dealer
        self._state = game.start(dealer)
        self._held: dict[int, object] = {}
        self.actions: list[tuple[int, object]] = []
        self.view = self._state.view

    def opening(self) -> list[Event]:
        """What each seat is told before the first `advance`."""
        game = self.game
        options = MappingProxyType(game.options())
        return [
            Start(seat, game.players, game.name, options, audience=(seat,))
            for seat in range(game.players)
        ]

    def check(self, seat: int, answer: object) -> object:
        """The action that an answer stands for, or a `MoveError` with the reason."""
        choices = self.waiting.get(seat)
        if choices is None:
            raise IllegalMoveError("moved after the end" if self.result else "moved out of turn")
        action = choices.find(answer)
        if action is None:
            view, action = self.view(seat), choices.read(answer)
            raise IllegalMoveError(self.game.why_illegal(view, choices, action))
        return action

    def answer(self, seat: int, answer: object) -> None:
        """Take a seat's answer. A refused one changes nothing."""
        action = self._held[seat] = self.check(seat, answer)
        self.actions.append((seat, action))
        del self.waiting[seat]

    def advance(self) -> list[Event]:
        """Carry out the answers, or let the dealer deal, and say what happened."""
        if self.waiting or self.result:
            raise RuntimeError("the game is over, or a seat has yet to answer")
        state = self._state
        events = state.step(self._held)
        self._held = {}
        result = state.result()
        if result is None:
            self.waiting = state.asks()
            if self.faults:
                self._stand_in()
        else:
            self.result = result = self._allowing_for_faults(result)
            events.append(End(result.scores, result.winners, result.ending))
        return events

    def charge(self, seat: int, kind: FaultKind, message: str) -> None:
        """Note a seat's first fault. The referee then plays for it, and its team cannot win."""
        self.faults.setdefault(seat, Fault(seat, kind, message, len(self.actions) + 1))
        self._stand_in()
        if result := self._state.result():
            self.result = self._allowing_for_faults(result)

    def fault_list(self) -> tuple[Fault, ...]:
        return tuple([self.faults[seat] for seat in sorted(self.faults)])

    def record(self, names: Sequence[str]) -> Record:
        return Record(
            format=FORMAT_VERSION,
            game=self.game.name,
            rules=self.game.rules_version,
            options=self.game.options(),
            players=tuple(names),
            dealer=self._dealer.outcomes(),
            actions=tuple([Move(seat, str(action)) for seat, action in self.actions]),
            faults=self.fault_list(),
            result=self.result,
        )

    def _stand_in(self) -> None:
        for seat in [seat for seat in self.waiting if seat in self.faults]:
            self.answer(seat, self.waiting[seat].fallback())

    def _allowing_for_faults(self, result: Result) -> Result:
        if not (self.faults and result.winners):
            return result
        out = {partner for seat in self.faults for partner in team_of(self.game, seat)}
        scores = team_scores(self.game, result.scores)
        clean = {seat: score for seat, score in enumerate(scores) if seat not in out}
        winners = [seat for seat in result.winners if seat in clean]
        winners = winners or [seat for seat in clean if clean[seat] == max(clean.values())]
        return Result(result.scores, tuple(winners), result.ending)
