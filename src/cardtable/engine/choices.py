"""The legal actions of a seat. One check, `find`, answers both "may I?" and "do it"."""

from cardtable.cards import Card
from cardtable.engine.generics import ActionT
from cardtable.errors import InputError, UnreadableMoveError, quoted


class Choices(tuple[ActionT, ...]):
    """A sequence of legal actions, any of which may also be given as its text."""

    __slots__ = ()

    def read(self, answer: object) -> ActionT:
        """The action that an answer stands for, legal or not."""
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
