"""The knockout: qualify against the house bot, then meet in pairs until one is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardtable.arena.leagues.run import Run
from cardtable.arena.playing.blocks import Block
from cardtable.arena.statistics.standings import FaultCount, Faults
from cardtable.catalog.bots import Bot
from cardtable.support.seeds import derive, uniform

BOTS_AN_ENTRANT = 5
GAMES = 100
TO_QUALIFY = 40
MOST_PLAYERS = 52


@dataclass(frozen=True)
class Stage:
    seats: int
    wins: tuple[int, int]


@dataclass
class Pairing:
    players: tuple[str, str]
    winner: str = ""
    by_lot: bool = False
    stages: list[Stage] = field(default_factory=list)


@dataclass(frozen=True)
class Round:
    pairings: list[Pairing]
    bye: str | None


@dataclass(frozen=True)
class Placed:
    """`qualifying` counts the games won or tied against the house bot."""

    name: str
    rank: int
    result: str
    qualifying: int | None
    faults: list[Faults]


@dataclass(frozen=True)
class Bracket:
    seed: int
    games: int
    qualified: list[str]
    rounds: list[Round]
    champion: str | None
    players: list[Placed]


def within_quota(by_entrant: Mapping[str, Sequence[Bot]]) -> list[Bot]:
    """An entrant's first five bots by name are entered, and the rest are told why not."""
    problem = f"not entered: an entrant may enter {BOTS_AN_ENTRANT} bots, taken in order of name"
    return [
        bot if number < BOTS_AN_ENTRANT else replace(bot, problem=problem)
        for bots in by_entrant.values()
        for number, bot in enumerate(sorted(bots, key=lambda bot: bot.name))
    ]


class Knockout:
    def __init__(self, run: Run, bots: Sequence[Bot], house: Bot, later_seats: int) -> None:
        self._game = run.game
        self._bots = {bot.name: bot for bot in bots}
        self._house = house
        self._later_seats = later_seats
        self._run = run

    def play(self) -> Bracket:
        entered = [name for name, bot in self._bots.items() if not bot.problem]
        blocks = [self._both_ways("qualifying", self._bots[name], self._house) for name in entered]
        wins = self._wins([block for pair in blocks for block in pair])
        qualifying = {name: wins[name] for name in entered}
        qualified = [name for name in entered if wins[name] >= TO_QUALIFY]

        rounds: list[Round] = []
        left = qualified
        while len(left) > 1:
            rounds.append(self._round(len(rounds) + 1, left))
            left = [pairing.winner for pairing in rounds[-1].pairings]
            left += filter(None, [rounds[-1].bye])
        champion = left[0] if left else None
        players = self._placed(qualifying, rounds, champion)
        run = self._run
        return Bracket(run.seed, run.games, qualified, rounds, champion, players)

    def _round(self, number: int, names: Sequence[str]) -> Round:
        seed = self._run.seed
        drawn = sorted(names, key=lambda name: derive(seed, "draw", number, name))
        pairings = [Pairing(pair) for pair in zip(drawn[::2], drawn[1::2], strict=False)]
        first = 3 if number == 1 else self._later_seats
        level = pairings
        for seats in range(3, MOST_PLAYERS + 1) if first == 3 else [2]:
            place = f"round {number}, {seats} players"
            wins = self._wins([b for p in level for b in self._stage(place, seats, *p.players)])
            for pairing in level:
                x, y = pairing.players
                pairing.stages.append(Stage(seats, (wins[x], wins[y])))
                pairing.winner = "" if wins[x] == wins[y] else x if wins[x] > wins[y] else y
            level = [pairing for pairing in level if not pairing.winner]
        for pairing in level:
            pairing.by_lot = True
            pairing.winner = pairing.players[uniform(2, seed, "lot", number, *pairing.players)]
        return Round(pairings, drawn[-1] if len(drawn) % 2 else None)

    def _stage(self, place: str, seats: int, first: str, second: str) -> list[tuple[str, Block]]:
        x, y, house = self._bots[first], self._bots[second], self._house
        if seats == 2:
            return self._both_ways(place, x, y)
        if seats == 3:
            halves = range(GAMES // 2), range(GAMES // 2, GAMES)
            seatings = zip([[x, y, house], [x, house, y]], halves, strict=True)
            return [self._block(place, seating, deals) for seating, deals in seatings]
        seating = [x, *[house] * (seats - 1)]
        seating[seats // 2] = y  # Across the table, so that neither always plays after the other.
        return [self._block(place, seating, range(GAMES))]

    def _both_ways(self, place: str, one: Bot, other: Bot) -> list[tuple[str, Block]]:
        return [
            self._block(place, bots, range(GAMES // 2)) for bots in ([one, other], [other, one])
        ]

    def _block(self, place: str, seating: Sequence[Bot], deals: range) -> tuple[str, Block]:
        game, limits = replace(self._game, players=len(seating)), self._run.arena.limits
        seed = derive(self._run.seed, "stage", place) % 2**128
        return place, Block(game, seating, seed, deals, 0, limits, recorded=True)

    def _wins(self, blocks: Sequence[tuple[str, Block]]) -> dict[str, int]:
        wins = dict.fromkeys([*self._bots, self._house.name], 0)
        for block, played in self._run.play(blocks):
            for outcome in played.outcomes:
                for seat in outcome.result.winners:
                    wins[block.bots[seat].name] += 1
        return wins

    def _placed(
        self, qualifying: Mapping[str, int], rounds: Sequence[Round], champion: str | None
    ) -> list[Placed]:
        reached = dict.fromkeys(self._bots, (-GAMES - 1, "did not play"))
        reached |= {name: (wins - GAMES, "did not qualify") for name, wins in qualifying.items()}
        for number, each in enumerate(rounds, 1):
            where = "the final" if number == len(rounds) else f"round {number}"
            for pairing in each.pairings:
                lost = f"lost by lot in {where}" if pairing.by_lot else f"lost in {where}"
                reached |= dict.fromkeys(pairing.players, (number, lost))
        if champion:
            reached[champion] = len(rounds) + 1, "champion"
        players = []
        for name, (level, result) in reached.items():
            problem = self._bots[name].problem
            faults = self._run.faults.get(name, FaultCount()).listed()
            faults += [Faults("start", problem, 1)] if problem else []
            rank = 1 + sum(other > level for other, _ in reached.values())
            players.append(Placed(name, rank, result, qualifying.get(name), faults))
        return sorted(players, key=lambda player: (player.rank, -(player.qualifying or 0)))
