"""A match: each deal is played once for each rotation of the seats, so that luck cancels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice, tee

from cardtable.arena.matches.luck import adjusting, check_measures_luck
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, PlayedBlock, rotations
from cardtable.arena.playing.pairings import line_ups, places_in
from cardtable.arena.playing.seating import check_seats
from cardtable.arena.playing.together import is_asked_together, played_together
from cardtable.arena.statistics.standings import Scorecard, Standings
from cardtable.catalog.bots import Bot, BotSpec
from cardtable.catalog.games import checked_game
from cardtable.errors import InputError, whole_number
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
    mix_partners: bool = False,
) -> Standings:
    """Standings over `games` games, rounded up to whole rotations of the seats.

    `players` are classes, names or paths. Classes play in the caller's process. A bot from a file
    gets a process of its own, with `move_time` and a `sandbox`, unless it is run `in_process`.
    In a game of teams, give one for each team, or one for each seat and perhaps `mix_partners`.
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
        contest = Match(
            game, arena.invite(game, players), games, seed, arena, luck_adjusted, mix_partners
        )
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
        mixes_partners: bool = False,
    ) -> None:
        if luck_adjusted:
            check_measures_luck(game)
        self._is_luck_adjusted = luck_adjusted
        self._game = game
        self._bots = bots
        self._arena = arena
        self._line_ups = [tuple(range(len(bots)))]
        if mixes_partners:
            if len(bots) != places_in(game, mixes_partners):
                raise InputError(
                    f"to mix partners, give a player for each of the {game.players} seats"
                )
            self._line_ups = line_ups(len(bots), len(bots))
        self._deals = deals_for(games, len(bots) * len(self._line_ups)) * len(self._line_ups)
        self._cards = [Scorecard(bot.name) for bot in bots]
        self.seed = seed_or_secret(seed)
        self.games = self._deals * len(bots)
        self.played = 0

    def run(
        self,
        progress: Callable[[int], None] = lambda games: None,
        keep: Callable[[str], None] | None = None,
    ) -> None:
        """Play it all. `keep` is given each game's record, in the order of the games' numbers."""
        places, arena = len(self._bots), self._arena
        blocks, ahead = tee(self._blocks(bool(keep)))
        play = played_together if self._is_played_together() else arena.play
        with closing(play(ahead)) as finished:
            while self.played < self.games:
                turns = []
                # The end of `islice` is met first, so that no block is taken in vain.
                for played, block in zip(islice(finished, places), blocks, strict=False):
                    turns.append((block, played))
                    first = self.played + len(turns)
                    arena.keep_logs(
                        block, played, range(first, first + places * len(block.deals), places)
                    )
                    progress(len(played.outcomes))
                with uninterrupted():
                    self._add(turns, keep)

    def _add(
        self, turns: Sequence[tuple[Block, PlayedBlock]], keep: Callable[[str], None] | None
    ) -> None:
        """The same deals, in each rotation."""
        deals = turns[0][0].deals
        line_up = self._line_ups[deals.start % len(self._line_ups)]
        for deal in range(len(deals)):
            outcomes = [block.by_place(played.outcomes[deal]) for block, played in turns]
            for place, bot in enumerate(line_up):
                self._cards[bot].add_deal(outcomes, place)
            for _, played in turns:
                if keep:
                    keep(played.records[deal])
            self.played += len(turns)

    def standings(self) -> Standings:
        bounds = self._score_range()
        return Standings(self.seed, self.played, [card.standing(bounds) for card in self._cards])

    def _blocks(self, recorded: bool) -> Iterator[Block]:
        limits, turns = self._arena.limits, len(self._line_ups)
        for deals in runs(self._deals, limits.block * turns):
            for turn, line_up in enumerate(self._line_ups):
                bots, own = [self._bots[bot] for bot in line_up], deals[turn::turns]
                blocks = rotations(self._game, bots, self.seed, own, limits, recorded)
                yield from adjusting(blocks) if self._is_luck_adjusted else blocks

    def _is_played_together(self) -> bool:
        return any(map(is_asked_together, self._bots))

    def _score_range(self) -> tuple[int, int]:
        return self._game.score_range()
