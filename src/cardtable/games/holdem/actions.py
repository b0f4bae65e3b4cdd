"""What a hold'em player can do, and how it is written."""

import re
from functools import lru_cache

from msgspec import Struct

from cardtable.engine.choices import Choices
from cardtable.errors import UnreadableMoveError, quoted
from cardtable.support.words import listed


class Action(Struct, frozen=True, gc=False):
    """A bet is a raise. Its `amount` is the total put in on this street; other kinds have 0."""

    kind: str
    amount: int = 0

    def __str__(self) -> str:
        return f"raise {self.amount}" if self.kind == "raise" else self.kind


FOLD, CHECK, CALL, SHOW, MUCK = map(Action, ["fold", "check", "call", "show", "muck"])

_WORDS = {action.kind: action for action in (FOLD, CHECK, CALL, SHOW, MUCK)}
_WORDS |= {"f": FOLD, "k": CHECK, "c": CALL}
_RAISE = re.compile(r"(?:raise|bet|r|b) ?(?:to )?(-?[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")


@lru_cache(maxsize=1024)
def _parse(text: str) -> Action | None:
    if match := _RAISE.fullmatch(text):
        return Action("raise", int(match[1].replace(",", "")))
    return _WORDS.get(text)


class HoldemChoices(Choices[Action]):
    """Fold, check or call, then the smallest and the largest raise if there is one."""

    _all_in = CALL  # The action that would stake the whole stack, legal or not.
    _why_no_raise = "calling takes the whole stack"

    @property
    def amounts(self) -> range:
        """Every legal total for a raise."""
        return range(self[2].amount, self[-1].amount + 1) if len(self) > 2 else range(0)

    def read(self, answer: object) -> Action:
        if isinstance(answer, Action) and type(answer.amount) is int:
            action = answer
        elif isinstance(answer, str):
            action = self._read_text(" ".join(answer.lower().split()))
        else:
            raise UnreadableMoveError(f"answered {quoted(answer)}, which is not a hold'em action")
        return CHECK if self[1] is CHECK and action.kind == "call" else action

    def find(self, answer: object) -> Action | None:
        if answer is self[0] or answer is self[1]:
            return answer
        action = self.read(answer)
        if action.kind != "raise":
            return action if action in self[:2] else None
        return (
            action if len(self) > 2 and self[2].amount <= action.amount <= self[-1].amount else None
        )

    def fallback(self) -> Action:
        return CHECK if self[1] is CHECK else self[0]

    def describe(self) -> str:
        words = [str(action) for action in self[:3]]
        if len(self) > 3:
            words[2] = f"raise N (to a total of {self[2].amount} to {self[3].amount})"
        if self._all_in.kind == "raise" and self._all_in in self:
            words.append("all in")
        return listed(words, "or")

    def _read_text(self, text: str) -> Action:
        if action := _parse(text[:60]):
            return action
        if text in ("all in", "all-in", "allin"):
            return self._all_in
        if text in ("raise", "bet", "r", "b") and len(self) == 3:
            return self[2]
        raise UnreadableMoveError(
            f"{quoted(text)} is not an action: write fold, check, call, "
            "or raise with a whole number of chips, like raise 60"
        )


SHOW_OR_MUCK = HoldemChoices((SHOW, MUCK))


@lru_cache(maxsize=4096)  # The same few come up hand after hand.
def choices_for(
    current_bet: int, owes: bool, all_in: int, least: int, most: int, why_no_raise: str
) -> HoldemChoices:
    """`all_in`, `least` and `most` are totals to raise to. A short stack may raise by less."""
    actions = [FOLD, CALL if owes else CHECK]
    if all_in <= current_bet:
        return HoldemChoices(actions)
    if not why_no_raise:
        actions += [Action("raise", n) for n in sorted({min(least, all_in), min(most, all_in)})]
    choices = HoldemChoices(actions)
    choices._all_in, choices._why_no_raise = Action("raise", all_in), why_no_raise
    return choices
