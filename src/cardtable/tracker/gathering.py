"""Everyone's results and habits, gathered block by block."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import get_args

import numpy as np

from cardtable.tracker.blocks import HandBlock, Seats, extremes, grouped
from cardtable.tracker.columns import Array
from cardtable.tracker.detail import Detail
from cardtable.tracker.facts import HOME_GAME, TOURNAMENT_CHIPS
from cardtable.tracker.filters.sieve import Sieve
from cardtable.tracker.players import PlayerStats
from cardtable.tracker.sessions import Sessions
from cardtable.tracker.splits import Split, groups_of
from cardtable.tracker.tally import Summands

POOL = "The pool"
MOST_IN_DETAIL = 100  # Of players who are neither a hero nor asked for.

_MOST_MET = 1000
_IN_A_REPORT: tuple[Split, ...] = get_args(Split)


class Tracker:
    """Where a site has ids, each is a player, except that all with a `merged` name are one.

    `seen` counts all the hands, and `hands` those that the sieve lets through.
    """

    def __init__(
        self,
        sieve: Sieve,
        splits: Collection[Split] = (),
        merged: Collection[str] = (),
        *,
        for_report: bool = False,
        keeps_seats: bool = False,
    ) -> None:
        self.seen = self.hands = 0
        self.found: set[str] = set()  # Of the names asked for, those that are in any hand.
        self._sieve, self._splits = sieve, splits
        self._for_report, self._keeps_seats = for_report, keeps_seats
        self._merged = {name.casefold() for name in merged}
        self._all: dict[tuple[str, str, str], PlayerStats] = {}  # By money, and id or name.
        self._calendar = Sessions()
        self._tournaments: set[str] = set()  # Only whether there are several matters.
        self._met: Counter[str] = Counter()
        self._with_hero: set[str] = set()  # The kinds of money.

    def add(self, block: HandBlock) -> None:
        times = block.values("hand.time")
        self.seen += len(times)
        half_hours, in_half_hour = self._calendar.add(times)
        self._meet(block)
        hands, sheets = self._sieve.sift(block, whole_home_game=True)
        self.hands += int(hands.sum())
        for seats in sheets:
            self._add(seats, half_hours, in_half_hour.take(seats.hands))

    def finish(self) -> None:
        """Only now is it known whether there is just one tournament."""
        namesakes = set(self.namesakes())
        for player in self._all.values():
            player.has_namesake = bool(player.id) and player.own_name in namesakes
            if player.money == TOURNAMENT_CHIPS and len(self._tournaments) > 1:
                player.count_in_big_blinds()

    def names(self) -> list[str]:
        """Of some who played, the most frequent first, for a message."""
        return [name for name, _ in self._met.most_common()]

    def home_game(self) -> list[PlayerStats]:
        """Everyone in it, the greatest winner first."""
        players = [player for player in self._in_order() if player.money == HOME_GAME]
        return [] if self._sieve.is_pool else sorted(players, key=lambda each: -each.total.net)

    def named(self, name: str) -> list[PlayerStats]:
        """One for each kind of money. Capitals count only where they must."""
        alike = [
            p
            for p in self._in_order()
            if name.casefold() in (p.name.casefold(), p.own_name.casefold())
        ]
        return [player for player in alike if name in (player.name, player.own_name)] or alike

    def namesakes(self) -> list[str]:
        """The names that several ids have."""
        ids = {(player.own_name, player.id) for player in self._all.values() if player.id}
        return sorted(name for name, count in Counter(n for n, _ in ids).items() if count > 1)

    def chosen(self) -> list[PlayerStats]:
        """Those asked for. Or else the heroes, if there are any, but everyone in a home game."""
        if self._sieve.players:
            return [*dict.fromkeys(p for name in self._sieve.players for p in self.named(name))]
        players = self._in_order()
        return [p for p in players if p.is_hero or self._is_open(p) or self._sieve.is_pool]

    def _is_open(self, player: PlayerStats) -> bool:
        money = TOURNAMENT_CHIPS if player.money.startswith("tournament") else player.money
        return money == HOME_GAME or money not in self._with_hero

    def _meet(self, block: HandBlock) -> None:
        moneys = block.values("hand.money")[block.values("hand.has_hero")]
        self._with_hero.update(map(block.words("hand.money").__getitem__, np.unique(moneys)))
        if missing := [name for name in self._sieve.players if name not in self.found]:
            for seats in Seats(block, "own"), Seats(block, "others"):
                self.found.update(name for name in missing if len(seats.named([name])))
                if len(self._met) < _MOST_MET:
                    self._met.update(seats.texts("name"))

    def _add(self, seats: Seats, half_hours: list[int], in_half_hour: Array) -> None:
        players, owners = self._owners(seats)
        summands, count = Summands(seats), len(players)
        first, last = extremes(seats["time"], owners, count)
        has_cents = {*_distinct(owners[seats["has_cents"]])}
        for n, (player, sums) in enumerate(zip(players, summands.by(owners, count), strict=True)):
            player.total.sums += sums
            player.has_cents |= n in has_cents
            player.first = min(player.first or first[n], first[n] or player.first)
            player.last = max(player.last, last[n])
        for cell in _distinct(owners * len(half_hours) + in_half_hour):
            players[cell // len(half_hours)].half_hours.add(half_hours[cell % len(half_hours)])
        if len(self._tournaments) < 2 and any(names := seats.words("tournament")):
            self._tournaments.update(
                filter(None, [names[n] for n in _distinct(seats["tournament"])])
            )
        for by in dict.fromkeys([*self._splits, *(_IN_A_REPORT if self._for_report else ())]):
            keys: Sequence[Hashable]
            keys, places = (half_hours, in_half_hour) if by == "session" else groups_of(seats, by)
            cells, groups = grouped(owners * len(keys) + places)
            for cell, sums in zip(cells.tolist(), summands.by(groups, len(cells)), strict=True):
                if (player := players[cell // len(keys)]).detail or by in self._splits:
                    player.parts[by][keys[cell % len(keys)]].sums += sums
        if self._keeps_seats or self._for_report:
            for player, rows in zip(players, _rows_of(owners, count), strict=True):
                self._keep(player, seats.at(rows) if count > 1 else seats)

    def _keep(self, player: PlayerStats, seats: Seats) -> None:
        if self._keeps_seats:
            player.seats.append(seats)
        if player.detail:
            player.detail.add(seats)
            player.detail.add_pots(seats)

    def _owners(self, seats: Seats) -> tuple[list[PlayerStats], Array]:
        """The players, and each seat's place among them. One with two names comes twice."""
        moneys = seats.words("money")
        if self._sieve.is_pool:
            distinct, owners = grouped(seats["money"])
            return [self._player(moneys[each], "", POOL, False) for each in distinct], owners
        ids, names = seats.words("id"), seats.words("name")
        codes = (seats["money"].astype(int) * len(ids) + seats["id"]) * len(names) + seats["name"]
        distinct, owners = grouped(codes)
        heroes = {*_distinct(owners[seats["is_hero"]])}
        _, last = extremes(seats["time"], owners, len(distinct))
        players = []
        for n, code in enumerate(distinct.tolist()):
            (money, own_id), name = divmod(code // len(names), len(ids)), names[code % len(names)]
            players.append(player := self._player(moneys[money], ids[own_id], name, n in heroes))
            player.is_hero |= n in heroes
            if last[n] >= player.last:
                player.own_name, player.last = name, last[n]
        return players, owners

    def _player(self, money: str, own_id: str, name: str, is_hero: bool) -> PlayerStats:
        if own_id and name.casefold() in self._merged:
            key = money, "", name.casefold()
        else:
            key = money, own_id, "" if own_id else name
        if key not in self._all:
            self._all[key] = PlayerStats(name, money, self._calendar, id=key[1])
            is_notable = self._sieve.players or is_hero or len(self._all) <= MOST_IN_DETAIL
            if self._for_report and is_notable:
                self._all[key].detail = Detail()
        return self._all[key]

    def _in_order(self) -> list[PlayerStats]:
        return sorted(self._all.values(), key=lambda p: (not p.is_hero, -p.total.hands, p.name))


def _distinct(codes: Array) -> list[int]:
    is_dense = len(codes) and codes.max() < 8 * len(codes)  # Then counting beats sorting.
    return [*(np.flatnonzero(np.bincount(codes)) if is_dense else np.unique(codes)).tolist()]


def _rows_of(owners: Array, count: int) -> Iterator[Array]:
    ends = np.cumsum(np.bincount(owners, minlength=count))
    return iter(np.split(np.argsort(owners, kind="stable"), ends[:-1]))
