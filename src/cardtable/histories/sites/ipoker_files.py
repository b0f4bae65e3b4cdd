"""iPoker's XML, cut into hands, so that a damaged one or a session still in play loses no other."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.parsers import expat

from cardtable.errors import InputError

_GENERAL = re.compile(r"<general>.*?</general>", re.DOTALL)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
_LONGEST_MARK = 250


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    text: list[str]
    line: int  # From 0.


def is_session(head: str) -> bool:
    return head.lstrip(" \t\n\ufeff").startswith("<") and bool(
        re.search(r"<session\s+sessioncode|<game\s+gamecode", head)
    )


def hands_in(pieces: Iterable[str], longest: int) -> Iterator[tuple[int, str]]:
    """Each hand's line and text. What its session says of the table comes first, on that line."""
    general = ""
    for line, part in _parts(pieces, longest):
        if part.startswith("<game"):
            game, end, part = part.partition("</game>")
            yield line, general + game + end
        if found := _GENERAL.search(part):
            general = found[0].replace("\n", " ")


def _parts(pieces: Iterable[str], longest: int) -> Iterator[tuple[int, str]]:
    """The text, cut before each hand. Of a part that is too long, only the start is kept."""
    line, lines, part, rest = 1, 0, "", ""
    for piece in pieces:
        text = rest + piece
        whole = text.rfind("<", max(0, len(text) - _LONGEST_MARK))  # A tag may be cut in two.
        text, rest = (text[:whole], text[whole:]) if whole > 0 else (text, "")
        first, *others = re.split(r"(?=<game\s)", text)
        part, lines = (part + first)[: longest + 1], lines + first.count("\n")
        for other in others:
            yield line, part
            line, lines, part = line + lines, other.count("\n"), other[: longest + 1]
    yield line, part + rest


def elements_of(hand: str) -> list[Element]:
    """In the order written. No document type can stand inside a root, so no entity is expanded."""
    elements: list[Element] = []
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: elements.append(
        Element(tag, attributes, [], parser.CurrentLineNumber - 1)
    )
    parser.CharacterDataHandler = lambda text: elements[-1].text.append(text)
    try:  # It is not asked to be whole. The referee will tell if an action is missing.
        parser.Parse("<hand>" + _BARE_AMPERSAND.sub("&amp;", hand.partition("</session>")[0]))
    except expat.ExpatError as error:
        raise InputError(f"its XML is damaged: {expat.ErrorString(error.code)}") from None
    return elements
