"""A league: every entry meets every other, on the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardtable.arena.contests.matches import deals_for
from cardtable.arena.contests.pairings import even_mix, orders
from cardtable.arena.contests.tournament import Tournament
from cardtable.arena.playing.blocks import DEALS_IN_A_BLOCK, Block, rotations
from cardtable.arena.statistics.ranking import FAULTS_COST, ranking_unit
from cardtable.arena.statistics.ratings import CrossTable
from cardtable.arena.statistics.standings import FaultCount, Faults
from cardtable.catalog.bots import Bot
from cardtable.kit.game import Game
from cardtable.support.intervals import Interval
from cardtable.support.words import counted
from cardtable.support.workers import runs

FEW_DEALS = 10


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


@dataclass(frozen=True)
class LeagueTable:
    seed: int
    games: int
    unit: str
    players: list[Rated]


class League:
    def __init__(self, game: Game, bots: Sequence[Bot], rivals: int, games: int) -> None:
        """`rivals` entries meet at each table, for `games` games."""
        self._game = game
        self._bots = [bot for bot in bots if not bot.problem]
        self._absent = [bot for bot in bots if bot.problem]
        self._tables = even_mix(len(self._bots), rivals) if len(self._bots) > 1 else []
        games_a_deal = game.players * len(orders(game, []))
        self._deals = deals_for(games, games_a_deal)
        self.games_a_table = self._deals * games_a_deal
        self.games = self.games_a_table * len(self._tables)

    def play(self, tournament: Tournament) -> LeagueTable:
        ranked_by, count = ranking_unit(self._game), len(self._bots)
        cross = CrossTable(self._game, count, self._deals, self.games_a_table)
        numbers = {id(bot): number for number, bot in enumerate(self._bots)}
        games, wins = [0] * count, [0] * count
        for block, played in tournament.play(self._blocks(tournament)):
            seated = enumerate(map(id, block.seated))
            entries = {seat: numbers[bot] for seat, bot in seated if bot in numbers}
            for deal, outcome in zip(block.deals, played.outcomes, strict=True):
                cross.add(deal, outcome, entries)
                for seat, entry in entries.items():
                    games[entry] += 1
                    wins[entry] += seat in outcome.result.winners

        ratings = cross.ratings(tournament.seed) if count else []
        players = []
        for row, (bot, (rating, interval)) in enumerate(zip(self._bots, ratings, strict=True)):
            shares = {other.name: cross.against(row, n) for n, other in enumerate(self._bots)}
            against = {name: share for name, share in shares.items() if share is not None}
            rank = 1 + sum(other > rating for other, _ in ratings)
            faults = tournament.faults.get(bot.name, FaultCount()).listed()
            players.append(
                Rated(bot.name, rank, rating, interval, games[row], wins[row], faults, against)
            )
        players.sort(key=lambda player: player.rank)
        for bot in self._absent:
            faults = [Faults("start", bot.problem, 1)]
            players.append(Rated(bot.name, count + 1, None, None, 0, 0, faults, {}))
        return LeagueTable(
            tournament.seed, tournament.games, ranked_by[1] if ranked_by else "Elo", players
        )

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

    def _blocks(self, tournament: Tournament) -> Iterator[tuple[str, Block]]:
        seed, limits = tournament.seed, tournament.arena.limits
        for number, table in enumerate(self._tables, 1):
            for way, order in zip(
                "ab", orders(self._game, [self._bots[e] for e in table]), strict=False
            ):
                place = f"table {number}{way if self._game.players > 2 else ''}"
                for deals in runs(self._deals, DEALS_IN_A_BLOCK):
                    for block in rotations(self._game, order, seed, deals, limits, recorded=True):
                        yield place, block
