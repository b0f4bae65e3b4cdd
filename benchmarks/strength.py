"""How well the experts play: `python -m benchmarks.strength [GAME...]`.

Nothing was tuned on the default seed. Give another with `--seed` when changing an expert.
"""

import argparse
import math
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import verdict
from benchmarks.yardsticks.holdem import Caller, Maniac, Tight
from benchmarks.yardsticks.tricks import Counter
from cardtable import Player, league, load_game, play
from cardtable.arena.matches.match import Match
from cardtable.arena.playing.arena import Arena
from cardtable.engine.record import read_record
from cardtable.isolation.limits import BotLimits
from cardtable.support.intervals import Z, proportion

SEED = 20_261_225
MOST_MS = 20
NOISY_SPADES = """
from cardtable import league, match, Player
from cardtable.games.spades.bots import by_rules_of_thumb

class Noisy(Player):
    def choose(self, view, choices):
        if self.rng.random() < {}:
            return self.rng.choice(choices[:7])
        return by_rules_of_thumb(view, choices)
"""


class Trial:
    """A match of the first player against the rest. A deal, in all its rotations, is a sample."""

    def __init__(self, game, players, games, seed):
        self.seconds = self.slowest = self.moves = 0
        play(game, players, seed=0)  # Compiling and loading are no part of a move.
        first, *others = [game.bots().get(player, player) for player in players]
        lines = []
        with Arena(BotLimits(), 1) as arena:
            bots = arena.invite(game, [self._timed(first), *others])
            Match(game, bots, math.ceil(games), seed, arena).run(keep=lines.append)
        records = [read_record(line) for line in lines]
        if faults := [fault for record in records for fault in record.faults]:
            raise SystemExit(f"a fault spoils the figures: {faults[0]}")
        # Within a deal, the first player sits in each seat in turn.
        results, seats = [record.result for record in records], game.players
        self.deals = [results[start : start + seats] for start in range(0, len(results), seats)]

    def win_shares(self):
        return self._by_deal(share_of)

    def scores(self):
        return self._by_deal(lambda result, seat: result.scores[seat])

    def report(self, title, figure, target, is_met, most_ms=MOST_MS):
        ms = 1000 * self.seconds / self.moves
        games = sum(map(len, self.deals))
        print(
            f"{title}: {figure}, target {target} {verdict(is_met)}; "
            f"{ms:.1f} ms a move {verdict(ms <= most_ms)}; {games:,} games",
            flush=True,
        )

    def _by_deal(self, measure):
        return [statistics.fmean(map(measure, deal, range(len(deal)))) for deal in self.deals]

    def _timed(self, player):
        trial = self

        class Timed(player):
            def choose(self, view, choices):
                trial.moves += 1
                return trial._clocked(super().choose, view, choices)

            def observe(self, event):
                trial._clocked(super().observe, event)

        return Timed

    def _clocked(self, work, *arguments):
        start = time.process_time()
        answer = work(*arguments)
        taken = time.process_time() - start
        self.seconds, self.slowest = self.seconds + taken, max(self.slowest, taken)
        return answer


def share_of(result, seat):
    return 1 / len(result.winners) if seat in result.winners else 0


def estimate(samples, style=".3f"):
    """The mean, the low end of its 95% interval, and both in words."""
    mean = statistics.fmean(samples)
    margin = Z * statistics.stdev(samples) / math.sqrt(len(samples))
    low, high = mean - margin, mean + margin
    return mean, low, f"{mean:{style}} [{low:{style}}, {high:{style}}]"


def reach(trial, title, target):
    mean, low, figure = estimate(trial.win_shares())
    doubt = " (inside the interval)" if low < target <= mean else ""
    trial.report(title, f"win share {figure}", f"{target:.2f}{doubt}", mean >= target)


def tricks(seed, scale):
    for players, games, target in (2, 800, 0.90), (3, 1800, 0.57), (4, 4400, 0.43):
        game = load_game("tricks", players=players)
        trial = Trial(game, ["expert", *[Counter] * (players - 1)], games * scale, seed)
        reach(trial, f"tricks, {players} players, against Counter", target)
    game = load_game("tricks", players=4)
    for rival in "heuristic", "random":
        ours, theirs = (
            Trial(game, [player, *[rival] * 3], 800 * scale, seed) for player in ("expert", Counter)
        )
        pairs = zip(ours.win_shares(), theirs.win_shares(), strict=True)
        _, low, lead = estimate([one - other for one, other in pairs], "+.3f")
        shares = [estimate(trial.win_shares())[2] for trial in (ours, theirs)]
        figure = f"win share {shares[0]}, Counter's {shares[1]}, lead {lead}"
        ours.report(f"tricks, 4 players, against {rival}", figure, "a lead above 0", low > 0)


def ship(seed, scale):
    game = load_game("ship", players=5)
    trial = Trial(game, ["expert", *["heuristic"] * 4], 9000 * scale, seed)
    reach(trial, "ship, 5 players, against AutoPlayer", 0.22)

    # Turning five equal players round gives much the same game, so each deal is played once.
    games = math.ceil(600 * scale)
    start = time.process_time()
    records = [play(game, ["expert"] * 5, seed=seed + deal) for deal in range(games)]
    ms = 1000 * (time.process_time() - start) / sum(len(record.actions) for record in records)
    stalled = sum(record.result.ending == "stalled" for record in records)
    low, high = proportion(stalled, games)
    print(
        f"ship, 5 players, against itself: {stalled / games:.2%} stall [{low:.2%}, {high:.2%}], "
        f"target under 1% {verdict(high < 0.01)}; "
        f"{ms:.1f} ms a move {verdict(ms <= MOST_MS)}; {games:,} games",
        flush=True,
    )


def holdem(seed, scale):
    for players in 2, 6:
        game = load_game("holdem", players=players)
        for rival, games in (Caller, 600), (Maniac, 1800), (Tight, 3000), ("heuristic", 9000):
            trial = Trial(game, ["expert", *[rival] * (players - 1)], games * scale, seed)
            _, low, figure = estimate(trial.scores(), "+.2f")
            title = f"holdem, {players} players, against {getattr(rival, '__name__', rival)}"
            trial.report(title, f"chips a hand {figure}", "above 0", low > 0)


VARIANTS = [
    ("omaha", {}),
    ("omaha", {"hi_lo": True}),
    ("short-deck", {}),
    ("stud", {}),
    ("stud", {"hi_lo": True}),
    ("razz", {}),
    ("draw", {}),
    ("deuce-seven", {}),
    ("deuce-seven", {"draws": 3}),
    ("badugi", {}),
]


class Calling(Player):
    """Checks or calls, and stands pat."""

    def choose(self, view, choices):
        return "call" if "call" in choices else choices[0]


def variants(seed, scale):
    for name, options in VARIANTS:
        game = load_game(name, players=2, **options)
        for rival in "random", Calling:
            trial = Trial(game, ["heuristic", rival], 600 * scale, seed)
            _, low, figure = estimate(trial.scores(), "+.2f")
            title = f"{name} {options or ''}, heuristic against {getattr(rival, '__name__', rival)}"
            trial.report(title, f"chips a hand {figure}", "above 0", low > 0)


def search(seed, scale):
    examples = Path(__file__).parents[1] / "examples"
    for name, options, games, target in [
        ("tricks", {"players": 2}, 100, 0.8),
        (f"{examples}/hearts.py", {}, 80, 0.25),
        (f"{examples}/oh_hell.py", {}, 80, 0.25),
    ]:
        game = load_game(name, **options)
        trial = Trial(game, ["search", *["random"] * (game.players - 1)], games * scale, seed)
        _, low, figure = estimate(trial.win_shares())
        title = f"search at {game.name}, {game.players} players, against random"
        figure = f"win share {figure}, slowest move {1000 * trial.slowest:.0f} ms"
        trial.report(title, figure, f"above {target}", low > target, most_ms=200)


def spades(seed, scale):
    game = load_game("spades", deals=1)
    leads = []
    for deal in range(seed, seed + math.ceil(40 * scale)):
        sides = ["search", "heuristic"] * 2, ["heuristic", "search"] * 2
        first, second = (play(game, side, seed=deal).result.scores for side in sides)
        leads.append((first[0] - first[1] + second[1] - second[0]) / 2)
    _, low, figure = estimate(leads, "+.1f")
    print(f"search at spades leads heuristic by {figure} a deal {verdict(low > 0)}", flush=True)
    order = [f"noise{percent:02}" for percent in range(0, 80, 10)]
    with TemporaryDirectory() as folder:
        (entries := Path(folder, "entries")).mkdir()
        for name in order:
            (entries / f"{name}.py").write_text(NOISY_SPADES.format(int(name[-2:]) / 100))
        for number in range(5):
            out = Path(folder, str(number))
            ranked = league(game, entries, out=out, games=200, seed=seed + number, in_process=True)
            found = [entry.name for entry in ranked.players]
            print(f"eight bots at spades: {' '.join(found)} {verdict(found == order)}", flush=True)


def run_parts(description, functions):
    parts = {part.__name__: part for part in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.games if name not in parts]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(parts)}")
    if not 0.02 <= arguments.scale <= 1000:
        parser.error("--scale must be from 0.02 to 1000")
    for name in arguments.games or parts:
        parts[name](arguments.seed, arguments.scale)


if __name__ == "__main__":
    run_parts(__doc__, [tricks, ship, holdem, variants, search, spades])
