"""Choices as things to press, so that no screen needs to know a game."""

from collections.abc import Sequence
from typing import Annotated, Any, Protocol, runtime_checkable

from msgspec import Struct

from cardtable.cards import Card
from cardtable.engine.choices import Choices, NumberChoices

SeatNumber = Annotated[int, "seat"]  # An option that people count from 1, and programs from 0.


class Button(Struct, frozen=True):
    label: str
    action: str


class Slider(Struct, frozen=True):
    """Any amount from `least` to `most`. Its action is `verb`, a space and the amount."""

    label: str
    verb: str
    least: int
    most: int
    presets: tuple[tuple[str, int], ...] = ()
    all_in: bool = False  # The `most` is all that the player has.


class Selection(Struct, frozen=True):
    """From `least` to `most` cards of the hand. Its action is `verb` and the cards, with spaces."""

    label: str
    verb: str
    least: int
    most: int
    none: Button  # What choosing no card does.


class Controls(Struct, frozen=True):
    """A choice that is a card needs no button: people press the card itself."""

    prompt: str
    buttons: tuple[Button, ...] = ()
    slider: Slider | None = None
    selection: Selection | None = None


class Plan(Struct, frozen=True):
    """A move chosen before one's turn, which is the first of the `moves` that is legal then.

    `action` names the plan. It lapses as soon as the game offers no plan of that name.
    """

    label: str
    action: str
    moves: tuple[str, ...]


@runtime_checkable
class HasPlans(Protocol):
    def plans(self, view: Any) -> Sequence[Plan]: ...


@runtime_checkable
class HasPrompts(Protocol):
    """A game that puts its question to a person in words of its own."""

    def prompt(self, view: Any) -> str: ...


def plain_controls(choices: Choices, prompt: str = "") -> Controls:
    """A button for each choice that is no card, or a slider for many numbers."""
    if isinstance(choices, NumberChoices) and choices.is_a_long_run():
        return Controls(prompt or "Your turn", slider=Slider("Choose", "", choices[0], choices[-1]))
    texts = [str(action) for action in choices if not isinstance(action, Card)]
    buttons = tuple(Button(text[:1].upper() + text[1:], text) for text in texts)
    return Controls(prompt or ("Your turn" if buttons else "Choose a card"), buttons)
