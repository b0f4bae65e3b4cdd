"""The page that shows recorded games: from a server, or as one file with its games inside."""

from collections.abc import Sequence

from msgspec import Struct

from cardtable.web.bundling import bundled
from cardtable.web.watching.steps import Watched


class Scoreboard(Struct):
    """A final's `scores` before each game and after the last. `how` says what broke a tie."""

    names: tuple[str, str]
    scores: Sequence[tuple[int, int]]
    unit: str
    champion: str
    how: str


class Listing(Struct):
    """What there is to watch. Without `games`, the page asks the server for each."""

    title: str
    numbers: Sequence[int]
    plays: bool = False  # It starts without being asked, as for a projector.
    games: Sequence[Watched] = ()
    final: Scoreboard | None = None


def as_one_file(title: str, games: Sequence[Watched]) -> str:
    listing = Listing(title, [game.number for game in games], games=games)
    return bundled("watch/watch.html", "listing", listing)
