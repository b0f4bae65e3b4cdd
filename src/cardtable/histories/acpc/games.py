"""Which of our games an ACPC dealer is playing."""

import re
from collections.abc import Mapping
from pathlib import Path

from cardtable.engine.options import configure
from cardtable.errors import InputError, printable
from cardtable.games.poker.family import Holdem
from cardtable.games.small_poker.game import Kuhn, Leduc, SmallPoker
from cardtable.support.files.text import read_text

AcpcGame = Holdem | SmallPoker

USUAL_STACK = 20_000  # Fixed-limit has no stacks there, and cannot use this up.

_KINDS: dict[str, type[AcpcGame]] = {"holdem": Holdem, "kuhn": Kuhn, "leduc": Leduc}
_SHARED = {"numplayers": [2], "numholecards": [1], "numranks": [3], "blind": [1, 1]}
_KUHN = _SHARED | {"numrounds": [1], "numsuits": [1], "raisesize": [1], "maxraises": [1]}
_LEDUC = _SHARED | {"numrounds": [2], "numsuits": [2], "raisesize": [2, 4], "maxraises": [2, 2]}
_HOLDEM = {"numholecards": [2], "numranks": [13], "numsuits": [4], "numboardcards": [0, 3, 1, 1]}


def usual_game(name: str, options: Mapping[str, object]) -> AcpcGame:
    """With the competition's own stakes, wherever the options give no others."""
    if not (kind := _KINDS.get(name.lower())):
        raise InputError(
            f"an ACPC dealer plays holdem, kuhn or leduc, not '{printable(name, 40)}': "
            "give one of these, or the dealer's .game file"
        )
    if kind is not Holdem:
        return configure(kind, options)
    big_blind = 10 if options.get("betting") == "fixed-limit" else 100
    return configure(kind, {"players": 2, "big_blind": big_blind, "stack": USUAL_STACK, **options})


def defined_game(path: Path) -> AcpcGame:
    """The game of a dealer's `.game` file."""
    text = re.sub("#.*", "", read_text(path, 1)).lower()
    lines = re.findall(r"^[ \t]*([a-z]+)[ \t]*=([ \t0-9]+)$", text, re.MULTILINE)
    given = {key: [int(word[:18]) for word in numbers.split()] for key, numbers in lines}
    is_limit = not re.search(r"^\s*nolimit", text, re.MULTILINE)
    for name, wanted in ("kuhn", _KUHN), ("leduc", _LEDUC):
        opener = given.get("firstplayer", [1])
        if is_limit and not _differing(given, wanted) and {*opener} == {1}:
            return usual_game(name, {})
    (players, *_), (*blinds,) = given.get("numplayers") or [2], given.get("blind", [])
    small, big = [*(blinds[::-1] if players == 2 else blinds), 0, 0][:2]
    wanted = _HOLDEM | {"firstplayer": [min(players, 3), 1, 1, 1]}
    wanted["blind"] = [big, small] if players == 2 else [small, big, *[0] * len(blinds[2:])]
    if is_limit:
        wanted |= {"raisesize": [big, big, 2 * big, 2 * big], "maxraises": [3, 4, 4, 4]}
    if key := _differing(given, wanted):
        raise InputError(
            f"{path} is not Kuhn or Leduc for two, and hold'em would have "
            f"{key} = {' '.join(map(str, wanted[key]))}"
        )
    options: dict[str, object] = {"players": players, "small_blind": small, "big_blind": big}
    options["betting"] = "fixed-limit" if is_limit else "no-limit"
    if stacks := given.get("stack"):
        options["stack"] = tuple(stacks) if len({*stacks}) > 1 else stacks[0]
    return usual_game("holdem", options)


def _differing(given: Mapping[str, list[int]], wanted: Mapping[str, list[int]]) -> str:
    return next((key for key, numbers in wanted.items() if given.get(key) != numbers), "")
