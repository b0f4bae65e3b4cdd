"""The solutions and the reviews beside Pluribus's real hands, which nothing was fitted to."""

import math
import random
import statistics
import time
from collections import defaultdict
from functools import cache

from benchmarks.measure import SHARED, verdict
from cardtable import read_records
from cardtable.catalog.games import game_of
from cardtable.engine.replay import Replay
from cardtable.games.poker.advice.terms import TO_REVIEW
from cardtable.games.poker.rules.actions import CALL, FOLD, SHOW, Action
from cardtable.games.poker.rules.moments import all_in, called_pot
from cardtable.poker import equity, solve_preflop, solve_push_fold
from cardtable.records.review import ReviewedDecision
from cardtable.records.review import review as review_of
from cardtable.search.advice import advisor_for
from cardtable.support.workers import worker_count

HANDS, OF_EACH_BLUNDER = 500, 20


def solving_times(seed, scale):
    solve_preflop(2, 33), solve_push_fold(stacks=[5, 6, 7])  # Compiling is no part of it.
    stacks = [12, 8, 20, 5, 15, 30, 9, 11, 14]
    for title, most, solve in [
        ("a new table of six", 600, lambda: solve_preflop(6, 100, sizes="2.5")),
        ("a new table of nine", math.inf, lambda: solve_preflop(9, 100, sizes="2.5")),
        ("push or fold, nine seats", 20, lambda: solve_push_fold(stacks=stacks, ante=0.125)),
        ("the same for prizes", 20, lambda: solve_push_fold(stacks=stacks, prizes=[50, 30, 20])),
    ]:
        start, solved = time.perf_counter(), solve()
        seconds = time.perf_counter() - start
        gain = max(getattr(solved, "gains", None) or [seat.gain for seat in solved.players])
        print(f"{title}: {seconds:.1f} s {verdict(seconds < most)}, a seat could gain {gain:.4f}")


def first_decisions(seed, scale):
    for folds, target in enumerate([0.18, 0.21, 0.30, 0.43]):
        point = solve_preflop(line=", ".join(["fold"] * folds))
        share = sum(each.frequency for each in point.actions if each.action.startswith("raise"))
        is_near = verdict(abs(share - target) <= 0.04)
        print(f"{point.position} opens {share:.1%}, and Pluribus {target:.0%} {is_near}")
    fold, _, three_bet = solve_preflop(line="BTN raise 2.25, SB fold").actions
    defends = 1 - fold.frequency
    print(f"BB defends {defends:.1%} {verdict(0.52 <= defends <= 0.75)}, {three_bet}")
    losses = []
    for record in _sample(_hands(), len(_hands()) * scale, seed):
        for game, view, choices, made in _turns(record)[:1]:
            advice = _advisor(game, view).assess(view, choices, made)
            chosen = next(each for each in advice if each.action == made)
            losses.append((advice[0].estimate - chosen.estimate) / game.big_blind)
    share = sum(loss < 0.1 for loss in losses) / len(losses)
    print(f"{share:.1%} of {len(losses):,} first decisions lose under 0.1 {verdict(share >= 0.95)}")


def review(seed, scale):
    faulted, seconds = defaultdict(list), defaultdict(list)
    for record in _sample(_hands(), HANDS * scale, seed):
        start, found = time.perf_counter(), review_of(record, "Pluribus")
        saw_flop = any(each.view.board for each in found.decisions)
        seconds["a flop" if saw_flop else "no flop"].append(time.perf_counter() - start)
        for each in found.decisions:
            faulted["after the flop" if each.view.board else "before the flop"].append(
                each.is_mistake
            )
    faulted["in all"] = [each for own in list(faulted.values()) for each in own]
    for when, own in faulted.items():
        goal = f", target under 5% {verdict(sum(own) < 0.05 * len(own))}" * (when == "in all")
        print(f"Pluribus's decisions {when}: {sum(own)} of {len(own):,} faulted{goal}")
    for kind, own in seconds.items():
        print(
            f"{len(own)} hands with {kind}: {statistics.median(own):.2f} s, at most {max(own):.1f}",
            flush=True,
        )
    planted = defaultdict(list)
    for record in _hands():
        for game, view, choices, made in _turns(record):
            for kind, action in _blunders(view, made).items():
                planted[kind] += [(game, view, choices, action)] * (action in choices)
    for kind, every in planted.items():
        found = [_is_faulted(*each) for each in _sample(every, OF_EACH_BLUNDER * scale, seed)]
        print(
            f"{kind}: {sum(found)} of {len(found)} found {verdict(sum(found) >= 0.9 * len(found))}",
            flush=True,
        )


@cache
def _hands():
    files = sorted((SHARED / "public" / "phh" / "pluribus").glob("*.phhs"))
    return [record for file in files for record in read_records(file)]


def _sample(items, count, seed):
    return random.Random(seed).sample(items, min(math.ceil(count), len(items)))


def _turns(record):
    game, seat = game_of(record), record.players.index("Pluribus")
    replay = Replay(game, record)
    referee = replay.referee
    return [
        (game, referee.view(seat), referee.waiting[seat], referee.check(seat, move.action))
        for _, move, _ in replay.turns()
        if move.seat == seat and SHOW not in referee.waiting[seat]
    ]


def _advisor(game, view):
    advisor = advisor_for(game, view.seat)
    advisor.effort = TO_REVIEW._replace(workers=worker_count(None))
    return advisor


def _is_faulted(game, view, choices, action):
    advisor = _advisor(game, view)
    advice = advisor.assess(view, choices, action)
    chosen = next(each for each in advice if each.action == action)
    return ReviewedDecision(0, view, advice, chosen, advisor.doubt(view, action)).is_mistake


def _blunders(view, made):
    """Told by the equity against a random hand, which the solver does not go by."""
    share = equity([view.hand, "random"], view.board, workers=1, exact=True).players[0].equity
    found = {}
    if view.to_call and made != FOLD and share > (0.9 if view.board else 0.75):
        found["a very strong hand folded"] = FOLD
    is_large = view.to_call >= 0.25 * called_pot(view)
    if made == FOLD and share < 0.4 and is_large and len(view.board) > 3:
        found["half the pot called late with a weak hand"] = CALL
    if not made.amount and share < 0.4 and all_in(view) > 10 * view.pot:
        found["all in for ten pots with a weak hand"] = Action("raise", all_in(view))
    return found
