"""The kinds of decision that a leak can be in, and what players call them."""

from functools import lru_cache
from typing import NamedTuple

from cardtable.errors import InputError, quoted

_PLACES = {
    "UTG": "under the gun",
    "MP": "in middle position",
    "HJ": "in the hijack",
    "CO": "in the cutoff",
    "BTN": "on the button",
    "SB": "in the small blind",
    "BB": "in the big blind",
}
_FACED = {
    "facing-limp": "after a limp",
    "facing-bet": "against a bet",
    "facing-raise": "against a raise",
    "facing-three-bet": "against a three-bet",
    "facing-four-bet": "against a four-bet",
}
_DOING = {"fold": "Folding", "check": "Checking", "call": "Calling", "bet": "Betting"}
_BEFORE_THE_FLOP = {
    ("unopened", "call"): "Limping",
    ("unopened", "raise"): "Opening",
    ("facing-raise", "raise"): "Three-betting",
    ("facing-three-bet", "raise"): "Four-betting",
}


class Situation(NamedTuple):
    """After the flop all positions are taken together, since reviews are few."""

    street: str
    facing: str
    position: str = ""

    def key(self, action: str) -> str:
        return ".".join(filter(None, [self.street, self.position, self.facing, action]))

    def title(self, action: str) -> str:
        doing, faced = _DOING.get(action, "Raising"), _FACED.get(self.facing, "")
        if self.street != "preflop":
            return f"{doing} on the {self.street} {faced}".strip()
        if named := _BEFORE_THE_FLOP.get((self.facing, action)):
            return f"{named} {_PLACES[self.position]}"
        return f"{doing} {_PLACES[self.position]} {faced or 'when first in'}"


def title_of(key: str) -> str:
    """Of the leak that has this key."""
    match key.split("."):
        case ["preflop", position, facing, action] if position in _PLACES:
            return Situation("preflop", facing, position).title(action)
        case ["flop" | "turn" | "river" as street, facing, action]:
            return Situation(street, facing).title(action)
    raise InputError(f"there is no leak {quoted(key)}")


@lru_cache(maxsize=4096)
def before_the_flop(position: str, line: str) -> Situation:
    raises = line.count("raise") + line.count("all-in")
    quiet = "facing-limp" if "call" in line else "unopened"
    facing = quiet, "facing-raise", "facing-three-bet", "facing-four-bet"
    return Situation("preflop", facing[min(raises, 3)], position)
