"""A match: each deal is played once for each rotation of the seats, so that luck cancels."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import islice

from cardtable.arena.blocks import DEALS_IN_A_BLOCK, Block
from cardtable.arena.seating import check_seats
from cardtable.arena.standings import Scorecard, Standings
from cardtable.catalog.bots import BotSpec, find_bot, told_apart
from cardtable.catalog.games import checked_game
from cardtable.engine.game import Game
from cardtable.errors import whole_number
from cardtable.processes import in_processes
from cardtable.seeds import seed_or_secret
from cardtable.workers import runs, uninterrupted, worker_count

MOST_GAMES = 10**15


def match(
    game: Game,
    players: Sequence[BotSpec],
    *,
    games: int,
    seed: int | None = None,
    workers: int | None = None,
) -> Standings:
    """Standings over `games` games, rounded up to whole rotations of the seats.

    `players` are classes or names. With any class among them, all play in the caller's process.
    """
    contest = Match(game, players, games, seed, workers)
    contest.run()
    return contest.standings()


class Match:
    def __init__(
        self,
        game: Game,
        players: Sequence[BotSpec],
        games: int,
        seed: int | None,
        workers: int | None,
    ) -> None:
        check_seats(checked_game(game), players)
        self._game = game
        self._deals = -(-whole_number("games", games, 1, MOST_GAMES) // game.players)
        self._workers = worker_count(workers)
        self._bots = told_apart([find_bot(game, player) for player in players])
        self._cards = [Scorecard(bot.name, place) for place, bot in enumerate(self._bots)]
        self.seed = seed_or_secret(seed)
        self.games = self._deals * game.players
        self.played = 0

    def run(
        self,
        progress: Callable[[int], None] = lambda games: None,
        keep: Callable[[str], None] | None = None,
    ) -> None:
        """Play it all. `keep` is given each game's record, in the order of the games' numbers."""
        seats = self._game.players
        blocks = (
            Block(self._game, self._bots, self.seed, deals, rotation, keep is not None)
            for deals in runs(self._deals, DEALS_IN_A_BLOCK)
            for rotation in range(seats)
        )
        workers = self._workers if all(bot.portable for bot in self._bots) else 1
        with closing(in_processes(blocks, workers)) as finished:
            while self.played < self.games:
                rotations = []
                for outcomes in islice(finished, seats):
                    rotations.append(outcomes)
                    progress(len(outcomes))
                with uninterrupted():
                    for deal in zip(*rotations, strict=True):
                        for card in self._cards:
                            card.add_deal(deal)
                        for outcome in deal:
                            if keep and outcome.record:
                                keep(outcome.record)
                        self.played += seats

    def standings(self) -> Standings:
        return Standings(self.seed, self.played, [c.standing(self._game) for c in self._cards])
