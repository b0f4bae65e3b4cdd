"""What a poker player can do, and how it is written."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from cardtable.cards import UNKNOWN, Card, parse_cards, spell
from cardtable.engine.choices import Choices
from cardtable.errors import InputError, UnreadableMoveError, quoted
from cardtable.support.words import counted, listed


class Action(Struct, frozen=True, gc=False):
    """A bet is a raise, and its `amount` is the total put in on this street.

    The amount of a draw or a discard is its number of cards. Other kinds have 0.
    """

    kind: str
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}" if self.kind in _WITH_AMOUNTS else self.kind


class Discard(Action, frozen=True, gc=False):
    """Only its player knows the `cards`. A record may leave some of them unknown."""

    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        unknown = [None] * (self.amount - len(self.cards))
        return f"discard {spell([*self.cards, *unknown])}" if self.amount else "stand pat"


def discard(cards: Sequence[Card | None]) -> Discard:
    return Discard("discard", len(cards), tuple(sorted(filter(None, cards), reverse=True)))


FOLD, CHECK, CALL, SHOW, MUCK = map(Action, ["fold", "check", "call", "show", "muck"])
BRING_IN = Action("bring-in")

_WITH_AMOUNTS = ("raise", "draw", "discard")
_WORDS = {action.kind: action for action in (FOLD, CHECK, CALL, SHOW, MUCK, BRING_IN)}
_WORDS |= {"f": FOLD, "k": CHECK, "c": CALL, "bring in": BRING_IN}
_RAISE = re.compile(
    r"(?:raise|bet|complete|r|b) ?(?:to )?(-?[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})"
)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Action | None:
    if match := _RAISE.fullmatch(text):
        return Action("raise", int(match[1].replace(",", "")))
    return _WORDS.get(text)


class PokerChoices(Choices[Action]):
    """Fold, check or call, then the smallest and the largest raise if there is one."""

    _stay = 1  # The place of the cheapest way to stay in. The raises follow it.
    all_in_action = CALL  # The action that would stake the whole stack, legal or not.
    why_no_raise = "calling takes the whole stack"

    @property
    def amounts(self) -> range:
        """Every legal total for a raise."""
        if self[-1].kind != "raise":
            return range(0)
        return range(self[self._stay + 1].amount, self[-1].amount + 1)

    def read(self, answer: object) -> Action:
        if isinstance(answer, Action) and type(answer.amount) is int:
            action = answer
        elif isinstance(answer, str):
            action = self._read_text(" ".join(answer.lower().split()))
        else:
            raise UnreadableMoveError(f"answered {quoted(answer)}, which is not a poker action")
        if action.kind == "call" and ((stay := self[self._stay]) is CHECK or stay is BRING_IN):
            return stay
        return action

    def find(self, answer: object) -> Action | None:
        stay = self._stay
        if answer is self[0] or answer is self[stay]:
            return answer
        if answer is CALL and self[stay] is CHECK:
            return CHECK
        action = self.read(answer)
        if action.kind != "raise":
            return action if action in self[: stay + 1] else None
        is_legal = (
            len(self) > stay + 1 and self[stay + 1].amount <= action.amount <= self[-1].amount
        )
        return action if is_legal else None

    def fallback(self) -> Action:
        return CHECK if self[self._stay] is CHECK else self[0]

    def describe(self) -> str:
        words, amounts = [str(action) for action in self[: self._stay + 2]], self.amounts
        if len(amounts) > 1:
            words[-1] = f"raise N (to a total of {amounts[0]} to {amounts[-1]})"
        if self.all_in_action.kind == "raise" and self.all_in_action in self:
            words.append("all in")
        return listed(words, "or")

    def _read_text(self, text: str) -> Action:
        if action := _parse(text[:60]):
            return action
        if text in ("all in", "all-in", "allin"):
            return self.all_in_action
        if text in ("raise", "bet", "complete", "r", "b") and len(self) == self._stay + 2:
            return self[-1]
        raise UnreadableMoveError(
            f"{quoted(text)} is not an action: write fold, check, call, "
            "or raise with a whole number of chips, like raise 60"
        )


class BringInChoices(PokerChoices):
    """Post the bring-in, which `call` also means, or raise. There is no folding yet."""

    _stay = 0


class DrawChoices(PokerChoices):
    """Every set of cards that may be thrown away, the smallest first."""

    def read(self, answer: object) -> Action:
        if isinstance(answer, Action):
            return answer
        try:
            if isinstance(answer, str):
                return discard(_discards_in(answer))
            if isinstance(answer, Card | list | tuple | set):
                return discard(parse_cards([answer] if isinstance(answer, Card) else answer))
        except InputError as error:
            raise UnreadableMoveError(f"{error}, or stand pat") from None
        raise UnreadableMoveError(f"answered {quoted(answer)}, which is not a discard")

    def find(self, answer: object) -> Action | None:
        return Choices.find(self, answer)

    def fallback(self) -> Action:
        return self[0]

    def describe(self) -> str:
        example = next(action for action in self if action.amount == max(self[0].amount, 1))
        if self[0].amount:
            return f"discard {counted(self[0].amount, 'card')}, like {example}"
        return f"stand pat, or discard any cards, like {example}"


def _discards_in(text: str) -> list[Card | None]:
    words = " ".join(text[:200].lower().split())
    if words in ("stand pat", "stand", "pat"):
        return []
    if action := _parse(words):
        raise InputError(f"it is no time to {action.kind}: name the cards to discard")
    cards = words.removeprefix("discard")
    found = [*parse_cards(cards.replace(UNKNOWN, " ")), *[None] * cards.count(UNKNOWN)]
    if not found:
        raise InputError("name the cards to discard")
    return found


SHOW_OR_MUCK = PokerChoices((SHOW, MUCK))


@lru_cache(maxsize=4096)  # The same few come up hand after hand.
def choices_for(
    current_bet: int,
    stay: str,
    may_fold: bool,
    all_in: int,
    least: int,
    most: int,
    why_no_raise: str,
) -> PokerChoices:
    """`all_in`, `least` and `most` are totals to raise to. A short stack may raise by less."""
    kind = PokerChoices if may_fold else BringInChoices
    actions = [FOLD, _WORDS[stay]] if may_fold else [_WORDS[stay]]
    if all_in <= current_bet:
        return kind(actions)
    shove = Action("raise", all_in)
    if not why_no_raise:
        if least < most and least < all_in:
            actions.append(Action("raise", least))
        actions.append(Action("raise", most) if most < all_in else shove)
    choices = kind(actions)
    choices.all_in_action, choices.why_no_raise = shove, why_no_raise
    return choices


def draw_choices(hand: Sequence[Card | None], counts: Iterable[int]) -> DrawChoices:
    every = (discard(cards) for count in counts for cards in combinations(hand, count))
    return DrawChoices(dict.fromkeys(every) if None in hand else every)
