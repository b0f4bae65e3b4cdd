"""A match: each deal is played once for each rotation of the seats, so that luck cancels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice

from cardtable.arena.matches.luck import adjusting, check_measures_luck
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, rotations
from cardtable.arena.playing.seating import check_seats
from cardtable.arena.playing.together import is_asked_together, played_together
from cardtable.arena.statistics.standings import Scorecard, Standings
from cardtable.catalog.bots import Bot, BotSpec
from cardtable.catalog.games import checked_game
from cardtable.errors import whole_number
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.support.seeds import seed_or_secret
from cardtable.support.workers import runs, uninterrupted

MOST_GAMES = 10**15


def match(
    game: Game,
    players: Sequence[BotSpec],
    *,
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    move_time: float | None = None,
    match_time: float | None = None,
    block: int = BotLimits.block,
    sandbox: str = BotLimits.sandbox,
    in_process: bool = False,
    env: Sequence[str] = (),
    network: bool = False,
    luck_adjusted: bool = False,
) -> Standings:
    """Standings over `games` games, rounded up to whole rotations of the seats.

    `players` are classes, names or paths. Classes play in the caller's process. A bot from a file
    gets a process of its own, with `move_time` and a `sandbox`, unless it is run `in_process`.
    In hold'em, `luck_adjusted` adds each player's mean with the luck of the cards taken out.
    """
    check_seats(checked_game(game), players)
    limits = BotLimits(
        move_time,
        sandbox=sandbox,
        in_process=in_process,
        match_time=match_time,
        block=block,
        env=(env,) if isinstance(env, str) else tuple(env),
        network=network,
    )
    with Arena(limits, workers) as arena:
        contest = Match(game, arena.invite(game, players), games, seed, arena, luck_adjusted)
        contest.run()
    return contest.standings()


def deals_for(games: int, games_a_deal: int) -> int:
    return -(-whole_number("games", games, 1, MOST_GAMES) // games_a_deal)


class Match:
    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot],
        games: int,
        seed: int | None,
        arena: Arena,
        luck_adjusted: bool = False,
    ) -> None:
        if luck_adjusted:
            check_measures_luck(game)
        self._is_luck_adjusted = luck_adjusted
        self._game = game
        self._bots = bots
        self._arena = arena
        self._deals = deals_for(games, len(bots))
        self._cards = [Scorecard(bot.name, place) for place, bot in enumerate(bots)]
        self.seed = seed_or_secret(seed)
        self.games = self._deals * len(bots)
        self.played = 0

    def run(
        self,
        progress: Callable[[int], None] = lambda games: None,
        keep: Callable[[str], None] | None = None,
    ) -> None:
        """Play it all. `keep` is given each game's record, in the order of the games' numbers."""
        seats, arena, blocks = len(self._bots), self._arena, self._blocks(bool(keep))
        names = [bot.name for bot in self._bots]
        play = played_together if self._is_played_together() else arena.play
        with closing(play(blocks)) as finished:
            while self.played < self.games:
                turns = []
                for turn, played in enumerate(islice(finished, seats)):
                    turns.append(played)
                    arena.keep_logs(names[-turn:] + names[:-turn], played)
                    progress(len(played.outcomes))
                with uninterrupted():
                    for deal, outcomes in enumerate(zip(*(t.outcomes for t in turns), strict=True)):
                        for card in self._cards:
                            card.add_deal(outcomes)
                        for played in turns:
                            if keep:
                                keep(played.records[deal])
                        self.played += seats

    def standings(self) -> Standings:
        bounds = self._score_range()
        return Standings(self.seed, self.played, [card.standing(bounds) for card in self._cards])

    def _blocks(self, recorded: bool) -> Iterator[Block]:
        limits = self._arena.limits
        for deals in runs(self._deals, limits.block):
            blocks = rotations(self._game, self._bots, self.seed, deals, limits, recorded)
            yield from adjusting(blocks) if self._is_luck_adjusted else blocks

    def _is_played_together(self) -> bool:
        return any(map(is_asked_together, self._bots))

    def _score_range(self) -> tuple[int, int]:
        return self._game.score_range()
