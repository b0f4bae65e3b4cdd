"""How well hold'em is played and judged: `python -m benchmarks.holdem [PART...]`."""

import math
import random
import statistics
from collections import Counter

from benchmarks.best_response import LocalBestResponse, sampled_strategy, told_strategy
from benchmarks.measure import SHARED, verdict
from benchmarks.strength import Trial, estimate, run_parts
from benchmarks.yardsticks.holdem import Caller, Maniac, Tight
from cardtable import load_game, match, play, read_records
from cardtable.catalog.games import game_of
from cardtable.engine.replay import Replay
from cardtable.games.poker.rules.actions import CALL, FOLD, SHOW, Action
from cardtable.games.poker.rules.moments import all_in, called_pot
from cardtable.poker import equity
from cardtable.search.advice import advisor_for

HEADS_UP = load_game("holdem", players=2)


def solver(seed, scale):
    Trial(HEADS_UP, ["solver", Caller], 10, seed)  # So that every street has been compiled.
    trial = Trial(HEADS_UP, ["solver", "heuristic"], 200 * scale, seed)
    print(
        f"solver's slowest move: {trial.slowest:.2f} s, target 0.5 {verdict(trial.slowest < 0.5)}"
    )
    for rival, games in (Caller, 400), (Maniac, 600), (Tight, 1500), ("heuristic", 10_000):
        against(rival, games * scale, seed)


def against(rival, games, seed):
    settings = {"seed": seed, "sandbox": "off", "move_time": 60, "luck_adjusted": True}
    standings = match(HEADS_UP, ["solver", rival], games=math.ceil(games), **settings)
    ours, theirs = standings.players
    if ours.faults or theirs.faults:
        raise SystemExit(f"a fault spoils the figures: {ours.faults + theirs.faults}")
    print(
        f"solver against {theirs.name}: chips a hand {_figure(ours)}, luck-adjusted "
        f"{_figure(ours.luck_adjusted)}, target above 0 "
        f"{verdict(ours.luck_adjusted.interval[0] > 0)}; {standings.games:,} games",
        flush=True,
    )
    return ours.luck_adjusted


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


def review(seed, scale):
    asked, faulted = Counter(), Counter()
    files = sorted((SHARED / "public" / "phh" / "pluribus").glob("*.phhs"))
    for file in random.Random(seed).sample(files, min(math.ceil(len(files) * scale), len(files))):
        for record in read_records(file):
            game, seat = game_of(record), record.players.index("Pluribus")
            advisor = advisor_for(game, seat)
            replay = Replay(game, record)
            referee = replay.referee
            for _, move, _ in replay.turns():
                if move.seat == seat and SHOW not in (choices := referee.waiting[seat]):
                    view, made = referee.view(seat), referee.check(seat, move.action)
                    for kind, action in {"its own decisions": made, **blunders(view, made)}.items():
                        if action in choices:
                            advice = advisor.assess(view, choices, action)
                            chosen = next(each for each in advice if each.action == action)
                            asked[kind] += 1
                            faulted[kind] += advice[0].estimate - chosen.estimate > advisor.doubt(
                                view
                            )
    for kind, count in asked.items():
        share = faulted[kind] / count
        goal = f", target under 5% {verdict(share < 0.05)}" * (kind == "its own decisions")
        print(f"Pluribus, {kind}: {faulted[kind]:,} of {count:,} faulted, {share:.1%}{goal}")


def blunders(view, made):
    """Told by the equity against a random hand, which the expert does not go by."""
    hands, board = [view.hand, "random"], view.board
    share = equity(hands, board, workers=1, exact=True).players[0].equity
    found = {}
    if view.to_call and made != FOLD and share > (0.9 if board else 0.75):
        found["a very strong hand folded"] = FOLD
    if made == FOLD and share < 0.4 and view.to_call >= 0.25 * called_pot(view) and len(board) > 3:
        found["half the pot called late with a weak hand"] = CALL
    if not made.amount and share < 0.4 and all_in(view) > 10 * view.pot:
        found["all in for ten pots with a weak hand"] = Action("raise", all_in(view))
    return found


def _figure(standing):
    return "{:+.2f} [{:+.2f}, {:+.2f}]".format(standing.mean_score, *standing.interval)


if __name__ == "__main__":
    run_parts(__doc__, [solver, exploited, luck, review])
