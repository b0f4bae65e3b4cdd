"""Choices as things to press, so that no screen needs to know a game."""

from msgspec import Struct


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


class Controls(Struct, frozen=True):
    """A choice that is a card needs no button: people press the card itself."""

    prompt: str
    buttons: tuple[Button, ...] = ()
    slider: Slider | None = None
