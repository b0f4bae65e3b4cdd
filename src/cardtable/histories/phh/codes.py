"""The eleven variants of PHH, and our games that they stand for."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from cardtable.engine.options import configure
from cardtable.games.poker import family
from cardtable.games.poker.game import Poker
from cardtable.poker.hands.variants import Variant


class Code(NamedTuple):
    kind: type[Poker]
    options: Mapping[str, Any]


_NO_LIMIT, _FIXED_LIMIT = {"betting": "no-limit"}, {"betting": "fixed-limit"}

CODES = {
    "NT": Code(family.Holdem, _NO_LIMIT),
    "FT": Code(family.Holdem, _FIXED_LIMIT),
    "NS": Code(family.ShortDeck, _NO_LIMIT),
    "PO": Code(family.Omaha, {"betting": "pot-limit"}),
    "FO/8": Code(family.Omaha, _FIXED_LIMIT | {"hi_lo": True}),
    "F7S": Code(family.Stud, _FIXED_LIMIT),
    "F7S/8": Code(family.Stud, _FIXED_LIMIT | {"hi_lo": True}),
    "FR": Code(family.Razz, _FIXED_LIMIT),
    "N2L1D": Code(family.DeuceSeven, _NO_LIMIT),
    "F2L3D": Code(family.DeuceSeven, _FIXED_LIMIT | {"draws": 3}),
    "FB": Code(family.BadugiGame, _FIXED_LIMIT),
}


@cache
def usual_game(code: str) -> Poker:
    """With our default stakes."""
    return configure(*CODES[code])


def code_of(game: Poker) -> str | None:
    def essence(game: Poker) -> tuple[str, str, Variant]:
        return game.variant_name, game.betting, game.variant

    return next((code for code in CODES if essence(usual_game(code)) == essence(game)), None)
