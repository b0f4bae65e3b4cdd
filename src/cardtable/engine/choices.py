"""The legal actions of a seat. One check, `find`, answers both "may I?" and "do it"."""

import re
from typing import SupportsIndex

from cardtable.cards import Card
from cardtable.engine.generics import ActionT
from cardtable.errors import InputError, UnreadableMoveError, printable, quoted


class Choices(tuple[ActionT, ...]):
    """A sequence of legal actions, any of which may also be given as its text."""

    __slots__ = ()

    def read(self, answer: object) -> ActionT:
        """The action that an answer stands for, legal or not. It must not need the list."""
        raise NotImplementedError

    def find(self, answer: object) -> ActionT | None:
        """The legal action that an answer stands for, or `None` if it is illegal."""
        for action in self:
            if action is answer:
                return action
        action = self.read(answer)
        return action if super().__contains__(action) else None

    def fallback(self) -> ActionT:
        """What the referee plays for a seat that cannot."""
        return self[0]

    def describe(self) -> str:
        """The choices as a person is shown them."""
        texts = [str(action) for action in self]
        return (", " if any(" " in text for text in texts) else " ").join(texts)

    def __contains__(self, answer: object) -> bool:
        try:
            return self.find(answer) is not None
        except UnreadableMoveError:
            return False


class CardChoices(Choices[Card]):
    __slots__ = ()

    def read(self, answer: object) -> Card:
        if isinstance(answer, Card):
            return answer
        if not isinstance(answer, str):
            raise UnreadableMoveError(f"answered {quoted(answer)}, which is not a card")
        try:
            return Card.parse(answer)
        except InputError as error:
            raise UnreadableMoveError(str(error)) from None


class NumberChoices(Choices[int]):
    """Whole numbers, such as bids."""

    __slots__ = ()

    def read(self, answer: object) -> int:
        if isinstance(answer, SupportsIndex) and not isinstance(answer, bool):
            return answer.__index__()
        if isinstance(answer, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", answer):
            return int(answer)
        raise UnreadableMoveError(f"{quoted(answer)} is not a whole number")

    def is_a_long_run(self) -> bool:
        """Then the two ends say it all, and there would be too many buttons."""
        return len(self) > 14 and tuple(self) == tuple(range(self[0], self[0] + len(self)))

    def describe(self) -> str:
        return f"{self[0]} to {self[-1]}" if self.is_a_long_run() else super().describe()


class WordChoices(Choices[str]):
    """Words or short phrases, such as "pass". Capitals and spacing do not matter in an answer."""

    __slots__ = ()

    def read(self, answer: object) -> str:
        if not isinstance(answer, str):
            raise UnreadableMoveError(f"answered {quoted(answer)}, which is not a word")
        text = printable(" ".join(answer.split()), 200)
        return next((word for word in self if str(word).casefold() == text.casefold()), text)
