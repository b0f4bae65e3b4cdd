"""How well hold'em is played and judged: `python -m benchmarks.holdem [PART...]`."""

import math
import statistics

from benchmarks.best_response import LocalBestResponse, sampled_strategy, told_strategy
from benchmarks.measure import verdict
from benchmarks.reviews import first_decisions, review, solving_times
from benchmarks.strength import estimate, run_parts
from benchmarks.yardsticks.holdem import Caller, Maniac, Tight
from cardtable import load_game, match, play

HEADS_UP, SIX = (load_game("holdem", players=players) for players in (2, 6))


def yardsticks(seed, scale):
    for rival, games in (Caller, 900), (Maniac, 1800), (Tight, 3000):
        against(SIX, rival, games * scale, seed)


def experts(seed, scale):
    """A hand deviates by 13 chips, so this many show a lead of 0.2 nine times in ten."""
    against(SIX, "expert", 48_000 * scale, seed + 1)


def against(game, rival, games, seed):
    settings = {"seed": seed, "sandbox": "off", "move_time": 60, "luck_adjusted": True}
    players = ["solver", *[rival] * (game.players - 1)]
    standings = match(game, players, games=math.ceil(games), **settings)
    ours, theirs, *_ = standings.players
    if faults := [fault for player in standings.players for fault in player.faults]:
        raise SystemExit(f"a fault spoils the figures: {faults[0]}")
    print(
        f"solver against {len(players) - 1} of {theirs.name}: chips a hand {_figure(ours)}, "
        f"luck-adjusted {_figure(ours.luck_adjusted)}, target above 0 "
        f"{verdict(ours.luck_adjusted.interval[0] > 0)}; {standings.games:,} games",
        flush=True,
    )


def exploited(seed, scale):
    for name, strategy_of, counts in [
        ("solver", told_strategy, (2000, 500)),
        ("expert", sampled_strategy, (200, 150)),
    ]:
        for street, from_cards, hands in zip(
            ("the start", "the turn"), (0, 4), counts, strict=True
        ):
            won = []
            for hand in range(math.ceil(hands * scale)):
                bot, seat = HEADS_UP.bots()[name](), hand % 2
                players = [LocalBestResponse(bot, strategy_of, from_cards), bot][:: 1 - 2 * seat]
                record = play(HEADS_UP, players, seed=seed + hand)
                luck = HEADS_UP.luck(record, {1 - seat: bot} if name == "solver" else {}, hand)
                won.append((record.result.scores[seat] - luck[seat]) / HEADS_UP.big_blind)
            mean, low, figure = estimate(won, "+.2f")
            goal = f", target under 0.75 {verdict(2 * mean - low < 0.75)}" * (name == "solver")
            print(
                f"local best response from {street} against {name}: big blinds a hand {figure}"
                f"{goal}; {len(won):,} hands",
                flush=True,
            )


def luck(seed, scale):
    """The luck itself must have a mean of 0, and the rest a smaller spread than the scores."""
    for names, hands in [
        (["heuristic", Maniac], 20_000),
        (["expert", *["heuristic"] * 5], 6000),
        (["random", Caller], 6000),
        (["solver", "heuristic"], 1500),
    ]:
        game, scores, lucks = load_game("holdem", players=len(names)), [], []
        for hand in range(math.ceil(hands * scale)):
            seat = hand % len(names)
            bots = [game.bots().get(name, name)() for name in names]
            record = play(game, bots[-seat:] + bots[:-seat], seed=seed + hand)
            tellers = {seat: bots[0]} if hasattr(bots[0], "probabilities") else {}
            scores.append(record.result.scores[seat])
            lucks.append(game.luck(record, tellers, hand)[seat])
        mean, low, figure = estimate(lucks, "+.2f")
        rest = statistics.stdev(score - part for score, part in zip(scores, lucks, strict=True))
        print(
            f"{names[0]} against {getattr(names[1], '__name__', names[1])}: mean luck {figure}, "
            f"0 inside {verdict(low < 0 < 2 * mean - low)}; a hand's deviation falls from "
            f"{statistics.stdev(scores):.1f} to {rest:.1f} chips; {len(scores):,} hands",
            flush=True,
        )


def _figure(standing):
    return "{:+.2f} [{:+.2f}, {:+.2f}]".format(standing.mean_score, *standing.interval)


if __name__ == "__main__":
    run_parts(
        __doc__, [solving_times, first_decisions, review, yardsticks, experts, exploited, luck]
    )
