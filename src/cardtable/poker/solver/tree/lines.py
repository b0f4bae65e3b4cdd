"""Lines of play in the players' words, such as "check, bet 50, call, 5d"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from cardtable.cards import Card
from cardtable.errors import InputError, quoted
from cardtable.poker.solver.tree.amounts import amount_of, nearest, written
from cardtable.poker.solver.tree.betting import BetState, BetTree, Branch, raised_to
from cardtable.poker.solver.tree.sizes import read_size
from cardtable.support.words import listed

ANY_CARD = "any"

_SIZED = r"(bet|raise)(?: to)? ?([$€£]?[0-9.]+(?:,[0-9]{3}(?![0-9]))*(?: ?bb|[%xkce$€£])?)"
_STEP = re.compile(rf"{_SIZED}|all[ -]?in|[^\s,;>]+")


def words_of(steps: Iterable[object]) -> list[str]:
    texts = (" ".join(str(step).lower().split()) for step in steps)
    return [found[0] for text in texts for found in _STEP.finditer(text)]


def action_name(branch: Branch, per_unit: int) -> str:
    return f"{branch.kind} {written(branch.total, per_unit)}" if branch.total else branch.kind


@dataclass(frozen=True)
class Line:
    """Steps that have been checked against the rules, and where they lead. It needs no solution."""

    betting: BetTree
    per_unit: int
    position: BetState
    board: tuple[Card, ...]
    steps: tuple[str, ...] = ()
    total: int = 0  # Of the last step, if that was a bet or a raise.

    @property
    def actions(self) -> dict[str, Branch]:
        """Those that the tree has here, by name."""
        branches = () if self.position.ending else self.betting.actions(self.position)
        return {action_name(branch, self.per_unit): branch for branch in branches}

    @property
    def where(self) -> str:
        return f"after {', '.join(self.steps)}" if self.steps else "at the start"

    def then(self, word: str) -> Self:
        """Any legal size will do, whether or not the tree has it."""
        if self.position.ending == "deal":
            card = self._card(word)
            return replace(self.then_any_card(str(card)), board=(*self.board, card))
        if self.position.ending:
            raise InputError(f"the hand is over {self.where}, so {quoted(word)} cannot follow")
        branch = self._action(word)
        steps = (*self.steps, action_name(branch, self.per_unit))
        return replace(self, position=branch.position, steps=steps, total=branch.total)

    def then_in_tree(self, word: str) -> Self:
        following = self.then(word)
        if not self.position.ending and following.steps[-1] not in self.actions:
            raise self._not_open(word)
        return following

    def then_any_card(self, name: str = ANY_CARD) -> Self:
        position = self.betting.next_street(self.position)
        return replace(self, position=position, steps=(*self.steps, name), total=0)

    def _card(self, word: str) -> Card:
        try:
            card = Card.parse(word)
        except InputError:
            raise InputError(f"a card comes {self.where}, not {quoted(word)}") from None
        if card in self.board:
            raise InputError(f"{card} is on the board already")
        return card

    def _action(self, word: str) -> Branch:
        at, all_in = self.position, self.betting.stack - self.position.matched
        if at.bet < all_in and re.fullmatch("all[ -]?in", word):
            return raised_to(at, all_in)
        if at.bet < all_in and (sized := re.fullmatch(_SIZED, word)):
            least, total = min(at.bet + at.least_raise, all_in), self._total(sized[2])
            if not least <= total <= all_in:
                ends = " to ".join(written(end, self.per_unit) for end in sorted({least, all_in}))
                kind = "a raise is to" if at.bet else "a bet is"
                raise InputError(f"{quoted(word)} is not legal {self.where}: {kind} {ends}")
            return raised_to(at, total)
        found = {name: branch for name, branch in self.actions.items() if branch.kind == word}
        if len(found) > 1:
            raise InputError(f"{quoted(word)} could be {listed(found, 'or')}")
        if not found:
            raise self._not_open(word)
        return found.popitem()[1]

    def _total(self, text: str) -> int:
        at, (pot, stack) = self.position, (self.betting.pot, self.betting.stack)
        if text[-1] in "%xe":
            size = read_size(text, "raise" if at.bet else "bet")
            return min(size.total(at, pot, stack, self.per_unit) or 0, stack - at.matched)
        amount = amount_of("a bet", text.removesuffix("c")).value
        if self.per_unit == 1 and amount.denominator > 1:
            raise InputError(f"this spot is in whole chips, so {quoted(text)} cannot be bet")
        return nearest(self.per_unit, amount)

    def _not_open(self, word: str) -> InputError:
        names = list(self.actions)
        only = f"only {listed(names)} {'are' if len(names) > 1 else 'is'}"
        return InputError(f"{quoted(word)} is not open {self.where}: {only}")
