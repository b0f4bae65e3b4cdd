"""Which of two bots is stronger? They play paired deals until the answer is known."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from cardtable.arena.matches.match import deals_for
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, Outcome, rotations
from cardtable.arena.playing.pairings import orders, places_in
from cardtable.arena.statistics.ranking import ranked_scores, ranking_unit
from cardtable.arena.statistics.sequential import anytime_interval, verdict
from cardtable.arena.statistics.standings import FaultCount, Faults
from cardtable.catalog.bots import Bot
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.intervals import Interval
from cardtable.support.seeds import seed_or_secret
from cardtable.support.workers import runs, uninterrupted


@dataclass(frozen=True)
class Rival:
    name: str
    faults: list[Faults]


@dataclass(frozen=True)
class Judgement:
    """`difference` is the new bot's lead, in `unit`, as are `interval` and `margin`."""

    verdict: str
    games: int
    seed: int
    unit: str
    difference: float
    interval: Interval
    margin: float
    players: list[Rival]


class Comparison:
    def __init__(
        self,
        game: Game,
        rivals: Sequence[Bot],
        most_games: int,
        margin: float | None,
        seed: int | None,
        arena: Arena,
    ) -> None:
        self._game, self._rivals, self._arena = game, rivals, arena
        self._places = places_in(game)
        self._orders = orders(game, rivals, self._places)
        self._games_a_deal = len(self._orders) * self._places
        self._deals = deals_for(most_games, self._games_a_deal)
        low, high = game.score_range()
        self._stake = ranking_unit(game)
        # The most that a deal's lead counts, for each game. At a full table a greater lead is
        # possible but all but unheard of, and allowing for it would keep the interval wide.
        self._span = 2 * (high - low) / self._games_a_deal if self._stake else 1
        self._scale = 100 * self._span / self._stake[0] if self._stake else 1
        self._worst = low
        # Deeper stacks and more seats need more games for the same precision.
        usual = max(25, round(self._scale * self._games_a_deal / 1600)) if self._stake else 0.05
        self._margin = usual if margin is None else margin
        if not 0 < self._margin < float("inf"):
            raise InputError(f"the margin must be a number above 0, not {margin}")
        self._leads: Counter[float] = Counter()
        self._faults = [FaultCount(), FaultCount()]
        self.seed = seed_or_secret(seed)
        self.games = self._deals * self._games_a_deal
        self.played = 0

    def run(self, progress: Callable[[int], None], keep: Callable[[str], None] | None) -> None:
        limits, size = self._arena.limits, self._games_a_deal

        def blocks(deals: range) -> list[Block]:
            return [
                block
                for order in self._orders
                for block in rotations(self._game, order, self.seed, deals, limits, bool(keep))
            ]

        every = (block for deals in runs(self._deals, limits.block) for block in blocks(deals))
        with closing(self._arena.play(every)) as finished:
            for deals in runs(self._deals, limits.block):
                done = list(zip(blocks(deals), islice(finished, size), strict=True))
                with uninterrupted():
                    for first, (block, played) in enumerate(done, self.played + 1):
                        self._arena.keep_logs(
                            block, played, range(first, first + size * len(deals), size)
                        )
                    for deal in range(len(deals)):
                        self._add_deal(
                            [block.by_place(played.outcomes[deal]) for block, played in done]
                        )
                        for _, played in done:
                            if keep:
                                keep(played.records[deal])
                progress(size * len(deals))
                if self.judgement().verdict != "undecided":
                    return

    def judgement(self) -> Judgement:
        low, high = (self._scale * end for end in anytime_interval(self._leads))
        mean = sum(lead * count for lead, count in self._leads.items()) / self._leads.total()
        pairs = zip(self._rivals, self._faults, strict=True)
        return Judgement(
            verdict=verdict((low, high), self._margin),
            games=self.played,
            seed=self.seed,
            unit=self._stake[1] if self._stake else "win share",
            difference=self._scale * mean,
            interval=(low, high),
            margin=self._margin,
            players=[Rival(bot.name, faults.listed()) for bot, faults in pairs],
        )

    def _add_deal(self, outcomes: Sequence[Outcome]) -> None:
        lead, seats = 0.0, self._places
        for number, outcome in enumerate(outcomes):
            self.played += 1
            is_reversed, turn = divmod(number, seats)
            new, old = (turn + is_reversed) % seats, (turn + 1 - is_reversed) % seats
            lead += self._gain(outcome, new) - self._gain(outcome, old)
            for faults, seat in zip(self._faults, (new, old), strict=True):
                faults.add(outcome, seat, f"game {self.played}")
        self._leads[max(-1, min(round(lead / (len(outcomes) * self._span), 12), 1))] += 1

    def _gain(self, outcome: Outcome, seat: int) -> float:
        result = outcome.result
        if self._stake:
            return ranked_scores(outcome, self._worst)[seat]
        return 1 / len(result.winners) if seat in result.winners else 0
