"""A league: entries meet on the same deals, in every pair or, in a large class, adaptively."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import chain, permutations, product

import numpy as np
from threadpoolctl import threadpool_limits

from cardtable.arena.leagues.baselines import Leads
from cardtable.arena.leagues.run import Run
from cardtable.arena.matches.match import deals_for
from cardtable.arena.playing import pairings
from cardtable.arena.playing.blocks import Block, rotations
from cardtable.arena.playing.pairings import Table, line_ups, orders, places_in
from cardtable.arena.statistics.elo import bradley_terry
from cardtable.arena.statistics.ranking import FAULTS_COST, ranking_unit
from cardtable.arena.statistics.ratings import CrossTable
from cardtable.arena.statistics.standings import FaultCount, Faults
from cardtable.catalog.bots import Bot
from cardtable.support.intervals import Interval
from cardtable.support.seeds import derive
from cardtable.support.words import counted

FEW_DEALS = 10
MOST_FOR_ALL_PAIRS = 50
_TABLES_BY_LOT = 2  # An entry's first, which tie the top of the class to the bottom.


@dataclass(frozen=True)
class Rated:
    """An entry that could not start has no `rating`. `against` goes by the other's name."""

    name: str
    rank: int
    rating: float | None
    interval: Interval | None
    games: int
    wins: int
    faults: list[Faults]
    against: dict[str, float]
    baseline: bool = False
    beats: tuple[str, ...] = ()  # The baselines that it clearly beat.


@dataclass(frozen=True)
class LeagueTable:
    seed: int
    games: int
    unit: str
    players: list[Rated]


class League:
    def __init__(
        self,
        run: Run,
        bots: Sequence[Bot],
        rivals: int,
        games: int,
        baselines: Collection[str] = (),
        is_adaptive: bool = False,
        mixes_partners: bool = False,
    ) -> None:
        """`rivals` entries meet at each table, for `games` games. Some `bots` are `baselines`."""
        self._run = run
        self._game = game = run.game
        self._bots = [bot for bot in bots if not bot.problem]
        self._absent = [bot for bot in bots if bot.problem]
        self._numbers = {bot.name: number for number, bot in enumerate(self._bots)}
        self._baselines = [n for name, n in self._numbers.items() if name in baselines]
        self._entries = [n for name, n in self._numbers.items() if name not in baselines]
        self._rivals = rivals
        self._is_adaptive = is_adaptive
        self._tables: dict[int, Table] = {}
        self._places = places = places_in(game, mixes_partners)
        games_a_deal = places * len(orders(game, [], places))
        seated = max(2, min(rivals, len(self._bots)))
        self._line_ups = [range(seated)] if run.has_fixed_seats else line_ups(seated, places)
        self._deals = deals_for(games, games_a_deal * len(self._line_ups)) * len(self._line_ups)
        self.games_a_table = self._deals * games_a_deal
        self._cross = CrossTable(game, len(self._bots), self._deals, self.games_a_table)
        self._leads = Leads(game, self._baselines)
        self._games: Counter[int] = Counter()
        self._wins: Counter[int] = Counter()

    def expected_games(self) -> int:
        if not self._is_adaptive:
            return self.games_a_table * len(self._next_tables(seed=0))
        count, rivals = len(self._entries), self._rivals
        each = pairings.tables_each(count, rivals) / rivals + len(self._baselines) / (rivals - 1)
        return round(self.games_a_table * count * each)

    def play(self) -> LeagueTable:
        """Each round is stored before it is played, so a resumed run is paired just the same."""
        run = self._run
        self._play_stored_tables()
        while tables := self._next_tables(run.seed):
            run.file.add_tables([self._bots[entry].name for entry in table] for table in tables)
            self._play_stored_tables()
        ranked_by = ranking_unit(self._game)
        unit = ranked_by[1] if ranked_by else "Elo"
        return LeagueTable(run.seed, run.games, unit, self._standings())

    def warnings(self, table: LeagueTable) -> list[str]:
        """What a reader should know before grading by this table."""
        rated = [player for player in table.players if player.interval]
        lows, highs = ([p.interval[end] for p in rated if p.interval] for end in (0, 1))
        warnings = []
        if self._tables and self._deals < FEW_DEALS:
            warnings.append(
                f"With so few games ({counted(self._deals, 'deal')} at each table), the intervals "
                "are rough and the order may be luck. Play more --games."
            )
        elif self._tables and max(lows) <= min(highs):
            warnings.append(
                "All the intervals overlap, so the order may be luck. Play more --games."
            )
        if ranking_unit(self._game) and any(player.faults for player in rated):
            warnings.append(FAULTS_COST)
        return warnings

    def _next_tables(self, seed: int) -> list[Table]:
        so_far, size = list(self._tables.values()), self._rivals
        if len(self._bots) < 2:
            return []
        if not self._is_adaptive:
            return pairings.for_every_pair(len(self._bots), size, so_far)
        among_entries = [table for table in so_far if set(table).isdisjoint(self._baselines)]
        return pairings.with_baselines(
            self._entries, self._baselines, size, so_far
        ) or pairings.next_round(self._order(seed, among_entries), size, among_entries)

    def _order(self, seed: int, so_far: Sequence[Table]) -> list[int]:
        """By strength, or by lot. Mean winnings are fair only if rivals are drawn by lot."""
        lots = {n: derive(seed, "pairing", len(so_far), self._bots[n].name) for n in self._entries}
        drawn, sat = sorted(lots, key=lambda entry: lots[entry]), Counter(chain(*so_far))
        if ranking_unit(self._game) or any(sat[entry] < _TABLES_BY_LOT for entry in drawn):
            return drawn
        points = np.zeros((len(self._bots),) * 2)
        for table in self._tables.values():
            for pair in permutations(table, 2):
                points[pair] += self.games_a_table * (self._cross.against(*pair) or 0)
        with _one_thread():
            strengths = bradley_terry(points).round(4)  # Machines differ in the last digits.
        return sorted(drawn, key=lambda entry: -strengths[entry])

    def _play_stored_tables(self) -> None:
        tables = {
            number: tuple(self._numbers[name] for name in names)
            for number, names in self._run.file.tables().items()
            if number not in self._tables
        }
        self._tables |= tables
        for block, played in self._run.play(self._blocks(tables)):
            seated = enumerate(bot.name for bot in block.placed)
            entries = {seat: self._numbers[name] for seat, name in seated if name != pairings.HOUSE}
            for deal, outcome in zip(
                block.deals, map(block.by_place, played.outcomes), strict=True
            ):
                self._cross.add(deal, outcome, entries)
                self._leads.add(deal, outcome, entries)
                for seat, entry in entries.items():
                    self._games[entry] += 1
                    self._wins[entry] += seat in outcome.result.winners

    def _blocks(self, tables: Mapping[int, Table]) -> Iterator[tuple[str, Block]]:
        game, run, turns = self._game, self._run, len(self._line_ups)
        deals = range(run.first_deal, run.first_deal + self._deals)
        limits, moves_button = run.arena.limits, not run.has_fixed_seats
        for (number, table), (turn, line_up) in product(tables.items(), enumerate(self._line_ups)):
            rivals = [self._bots[table[place]] for place in line_up if place < len(table)]
            own = deals[turn::turns]
            for way, order in zip("ab", orders(game, rivals, self._places), strict=False):
                place = f"table {number}{way if self._places > 2 else ''}"
                for first in range(0, len(own), limits.block):
                    some = own[first : first + limits.block]
                    for block in rotations(game, order, run.seed, some, limits, True):
                        yield place, replace(block, moves_button=moves_button)

    def _standings(self) -> list[Rated]:
        with _one_thread():
            ratings = self._cross.ratings(self._run.seed, self._baselines) if self._bots else []
        players = []
        for row, (bot, (rating, interval)) in enumerate(zip(self._bots, ratings, strict=True)):
            shares = {name: self._cross.against(row, n) for name, n in self._numbers.items()}
            beaten = (self._bots[n].name for n in self._baselines if self._leads.is_clear(row, n))
            players.append(
                Rated(
                    name=bot.name,
                    rank=1 + sum(other > rating for other, _ in ratings),
                    rating=rating,
                    interval=interval,
                    games=self._games[row],
                    wins=self._wins[row],
                    faults=self._run.faults.get(bot.name, FaultCount()).listed(),
                    against={name: share for name, share in shares.items() if share is not None},
                    baseline=row in self._baselines,
                    beats=tuple(beaten),
                )
            )
        players.sort(key=lambda player: player.rank)
        for bot in self._absent:
            faults = [Faults("start", bot.problem, 1)]
            players.append(Rated(bot.name, len(self._bots) + 1, None, None, 0, 0, faults, {}))
        return players


def _one_thread() -> AbstractContextManager[object]:
    """On a busy machine, threads make the many small fits of a large class several times slower."""
    import scipy.linalg  # noqa: F401 (only a library that is loaded can be limited)

    limit: AbstractContextManager[object] = threadpool_limits(1)
    return limit
