"""Our games, by the names that sites give them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from cardtable.errors import printable
from cardtable.games.poker import family
from cardtable.games.poker.game import Poker
from cardtable.poker.hands.variants import Variant


class NotPlayedError(Exception):
    """A hand that is sound, but not for us to judge."""


@dataclass(frozen=True)
class NamedGame:
    kind: type[Poker]
    options: dict[str, Any]

    @cached_property
    def variant(self) -> Variant:
        return self.kind(players=2, **self.options).variant

    def with_limit(self, betting: str) -> "NamedGame":
        return NamedGame(self.kind, self.options | {"betting": betting})


_GAMES: dict[str, NamedGame | None] = {
    r"(?:swap|split|pineapple) hold.?em|split omaha|fusion|courchevel": None,
    r"6\+ hold.?em|short ?deck(?: hold.?em)?": NamedGame(family.ShortDeck, {}),
    r"hold.?em|\bnlh\b": NamedGame(family.Holdem, {}),
    r"(?:5|five)[ -]?card omaha|(?:omaha|\bplo)[ -]?5\b": NamedGame(
        family.Omaha, {"hole_cards": 5}
    ),
    r"(?:6|six)[ -]?card omaha|(?:omaha|\bplo)[ -]?6\b": NamedGame(family.Omaha, {"hole_cards": 6}),
    r"omaha|\bplo": NamedGame(family.Omaha, {}),
    r"(?:7|seven)[ -]?(?:cards? )?stud": NamedGame(family.Stud, {}),
    r"razz": NamedGame(family.Razz, {}),
    r"triple draw 2-7|2-7 triple draw": NamedGame(family.DeuceSeven, {"draws": 3}),
    r"single draw 2-7|2-7 single draw": NamedGame(family.DeuceSeven, {"draws": 1}),
    r"(?:5|five)[ -]card draw": NamedGame(family.FiveCardDraw, {}),
    r"badugi": NamedGame(family.BadugiGame, {}),
}
_LIMITS = {
    r"no[ -]limit|all-in or fold limit|\bnlh?\b": "no-limit",
    r"pot[ -]limit|\bpl\b|\bplo": "pot-limit",
    r"limit|\bfl\b": "fixed-limit",
}
_HI_LO = re.compile(r" ?(?:hi[-/ ]?lo|h/?l\b|8\b)")


@lru_cache(maxsize=256)
def named_game(title: str) -> NamedGame:
    """The last name in a title counts, since a tournament's own may come before it."""
    words = title.lower()
    games = [*re.finditer("|".join(f"({pattern})" for pattern in _GAMES), words)]
    limits = [*re.finditer("|".join(f"({pattern})" for pattern in _LIMITS), words)]
    if not (games and limits and (game := [*_GAMES.values()][(games[-1].lastindex or 0) - 1])):
        raise NotPlayedError(f"we do not play {printable(title.strip(), 60)}")
    options = game.options | {"betting": [*_LIMITS.values()][(limits[-1].lastindex or 0) - 1]}
    if game.kind in (family.Omaha, family.Stud) and _HI_LO.match(words, games[-1].end()):
        options["hi_lo"] = True
    return NamedGame(game.kind, options)


@lru_cache(maxsize=256)
def usual_game(title: str) -> tuple[NamedGame, bool]:
    """If the title has no limit, the game gets the one that it is mostly played with, and true."""
    if re.search("|".join(_LIMITS), words := title.lower()):
        return named_game(title), False
    limit = "limit" if "stud" in words else "pot-limit" if "omaha" in words else "no-limit"
    return named_game(f"{title}, {limit}"), True
