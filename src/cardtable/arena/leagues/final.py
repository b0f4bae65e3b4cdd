"""A final in any game: the best entries, seeded, meet in long matches until one is left."""

from collections.abc import Iterator, Sequence

from cardtable.arena.leagues.knockout import Bracket, Pairing, Placed, Round, Stage
from cardtable.arena.leagues.run import Run
from cardtable.arena.matches.match import deals_for
from cardtable.arena.playing.blocks import Block, Outcome, rotations
from cardtable.arena.playing.pairings import orders, places_in
from cardtable.arena.statistics.ranking import ranked_scores, ranking_unit
from cardtable.arena.statistics.standings import FaultCount
from cardtable.catalog.bots import Bot
from cardtable.kit.game import Game
from cardtable.support.seeds import derive

_EXTRA_TIMES = 5  # Each is a tenth as long as the match. After them the higher seed goes through.


def gain_of(name: str, game: Game, seated: Sequence[str], outcome: Outcome) -> int:
    """What a game adds to a player's score in a match: a win, or its score if that ranks them."""
    seats = [seat for seat, each in enumerate(seated) if each == name]
    if ranking_unit(game):
        scores = ranked_scores(outcome, game.score_range()[0])
        return sum(scores[seat] for seat in seats)
    return int(any(seat in outcome.result.winners for seat in seats))


def play_final(run: Run, seeded: Sequence[Bot], games: int) -> Bracket:
    """The best come first in `seeded`. They get any byes, and can meet only at the end."""
    places = [0]
    while len(places) < len(seeded):
        places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]
    left = [seeded[place] if place < len(seeded) else None for place in places]
    rounds: list[Round] = []
    while len(left) > 1:
        pairings, through = [], []
        for pair in zip(left[::2], left[1::2], strict=True):
            rivals = sorted(filter(None, pair), key=seeded.index)
            if len(rivals) == 2:
                pairings.append(_match(run, f"round {len(rounds) + 1}", rivals, games))
                rivals = [bot for bot in rivals if bot.name == pairings[-1].winner]
            through += rivals
        rounds.append(Round(pairings, None))
        left = [*through]
    champion = rounds[-1].pairings[0].winner
    names = [bot.name for bot in seeded]
    return Bracket(run.seed, run.games, names, rounds, champion, _placed(run, names, rounds))


def _match(run: Run, place: str, rivals: Sequence[Bot], games: int) -> Pairing:
    names = rivals[0].name, rivals[1].name
    pairing, scores = Pairing(names), [0, 0]
    for extra in range(_EXTRA_TIMES + 1):
        stage = f"{place}, extra time {extra}" if extra else place
        for block, played in run.play(_blocks(run, stage, rivals, games // 10 if extra else games)):
            seated = [bot.name for bot in block.seated]
            for side, name in enumerate(names):
                scores[side] += sum(gain_of(name, run.game, seated, o) for o in played.outcomes)
        pairing.stages.append(Stage(run.game.players, (scores[0], scores[1])))
        if scores[0] != scores[1]:
            break
    pairing.winner = names[scores[1] > scores[0]]
    return pairing


def _blocks(run: Run, stage: str, rivals: Sequence[Bot], games: int) -> Iterator[tuple[str, Block]]:
    game, limits, places = run.game, run.arena.limits, places_in(run.game)
    ways = orders(game, rivals, places)
    deals = range(deals_for(max(1, games), places * len(ways)))
    seed = derive(run.seed, "final", stage) % 2**128
    for first in range(0, len(deals), limits.block):
        for order in ways:
            some = deals[first : first + limits.block]
            yield from ((stage, b) for b in rotations(game, order, seed, some, limits, True))


def _placed(run: Run, names: Sequence[str], rounds: Sequence[Round]) -> list[Placed]:
    reached = {
        name: number + (name == pairing.winner)
        for number, each in enumerate(rounds, 1)
        for pairing in each.pairings
        for name in pairing.players
    }
    results = {len(rounds) + 1: "champion", len(rounds): "lost in the final"}
    players = [
        Placed(
            name,
            1 + sum(other > reached[name] for other in reached.values()),
            results.get(reached[name], f"lost in round {reached[name]}"),
            None,
            run.faults.get(name, FaultCount()).listed(),
        )
        for name in names
    ]
    return sorted(players, key=lambda player: player.rank)
