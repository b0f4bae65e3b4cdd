"""Whose turn it is on the ladder, and against whom. Shares are of time, and not of games."""

import random
import statistics
from collections import Counter
from collections.abc import Mapping
from itertools import count

from cardtable.course.running.standings import Rung

SETTLING_BOUTS = 3  # Until it has played so many, a version goes before all others.
MOST_DEALS = 25

_BOUT_SECONDS = 4
_QUICK = 0.002  # Seconds for a game.
_AGAINST_A_BASELINE = 5  # One bout in so many, and a version's first.


class Turns:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._turns = count()
        self._rungs: Mapping[int, Rung] = {}
        self._bouts: Counter[int] = Counter()
        self._paces: dict[int, float] = {}
        self._seconds: dict[int, float] = {}  # By entry, so that a new version brings no more.

    def update(self, rungs: Mapping[int, Rung]) -> None:
        self._rungs = rungs
        entries = [rung.version.entry for rung in rungs.values() if rung.version]
        least = min((self._seconds[e] for e in entries if e in self._seconds), default=0)
        self._seconds = {entry: self._seconds.get(entry, least) for entry in entries}
        for player, rung in rungs.items():
            self._paces.setdefault(player, max(_QUICK, rung.version.pace if rung.version else 0))
            if rung.rated and player not in self._bouts:  # It played before this server started.
                self._bouts[player] = rung.rated.games // (2 * MOST_DEALS)

    def next_pair(self, only_new: bool = False) -> tuple[int, int] | None:
        """After new versions, the least certain and the least served take turns."""
        entries = {p: rung.version.entry for p, rung in self._rungs.items() if rung.version}
        new = [player for player in entries if self._bouts[player] < SETTLING_BOUTS]
        if not (new or (entries and not only_new)):
            return None
        turn = next(self._turns)
        if new and (only_new or turn % 4):
            one = min(new, key=lambda player: (self._bouts[player], player))
        elif turn % 2:
            weights = [self._width(player) ** 4 / self._paces[player] ** 2 for player in entries]
            (one,) = self._rng.choices(list(entries), weights)
        else:
            one = min(entries, key=lambda player: self._seconds[entries[player]])
        other = self._rival_for(one)
        self._bouts[one] += 1
        self._seconds[entries[one]] += 2 * self.deals_for(one, other, 2) * self._paces[one]
        return one, other

    def deals_for(self, one: int, other: int, games_a_deal: int) -> int:
        pace = self._paces.get(one, _QUICK) + self._paces.get(other, _QUICK)
        return max(1, min(MOST_DEALS, int(_BOUT_SECONDS / pace / games_a_deal)))

    def note_pace(self, one: int, other: int, seconds_a_game: float) -> None:
        """The time is shared out as their earlier bouts suggest."""
        paces = {player: self._paces.get(player, _QUICK) for player in (one, other)}
        for player, pace in paces.items():
            own = seconds_a_game * pace / sum(paces.values())
            self._paces[player] = max(_QUICK, (pace + own) / 2)

    def _rival_for(self, one: int) -> int:
        """Near rivals tell the most, and far ones hold the two ends of the ladder together."""
        rivals = [player for player in self._rungs if player != one]
        if self._bouts[one] % _AGAINST_A_BASELINE == 0:
            rivals = [player for player in rivals if player < 0]
        places = {player: place for place, player in enumerate(self._rungs)}
        usual = statistics.median(self._paces[player] for player in rivals)
        weights = [
            1
            / (1 + 5 * abs(places[player] - places[one]) / len(places))
            / max(usual, self._paces[player])
            for player in rivals
        ]
        return self._rng.choices(rivals, weights)[0]

    def _width(self, player: int) -> float:
        if rated := self._rungs[player].rated:
            return max(1.0, rated.interval[1] - rated.interval[0])
        return 1.0
