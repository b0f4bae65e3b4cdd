"""Fits what a hand makes after the flop: `python scripts/after_the_flop.py FOLDER`.

Each round solves some tables before the flop with the fit so far, which at first is plain equity.
It then solves random flops between the ranges that see them, and fits again. FOLDER keeps the
flops that are done. It takes about 13 minutes on two cores. Run `preflop_solutions.py` after it.
"""

import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from cardtable.poker.hands.lookup import NO_CARDS, hand_value, lookup
from cardtable.poker.odds.combos import CARD_MASKS, CELL, COUNT, HIGH, LOW, MASKS
from cardtable.poker.solver.flops.sample import every_flop
from cardtable.poker.solver.preflop import after_flop as fit
from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.classes import CLASSES, FIRSTS, SIZES, chances_of, equities
from cardtable.poker.solver.preflop.layout import by_class
from cardtable.poker.solver.preflop.self_play import PreflopSolver
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable
from cardtable.poker.solver.preflop.tree import plays_at, tree_from
from cardtable.poker.solver.traversal.boards import BLOCKED, strengths
from cardtable.poker.solver.traversal.cfr import Solver, unblocked
from cardtable.poker.solver.traversal.decisions import FOLLOW
from cardtable.poker.solver.traversal.runouts import FewRunouts
from cardtable.poker.solver.tree.betting import FLOP, BetState, BetTree
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.poker.solver.tree.sizes import SizeRules, read_sizes
from cardtable.support.kernels.compiled import kernel

ROUNDS = 300, 700, 2000  # Flops.
OF_THE_FLOPS = 0.1, 0.15, 0.25, 0.25, 0.25  # By depth.
TABLES = [(2, 15), (2, 40), (2, 100), *((6, stack) for stack in (12, 25, 50, 100, 100, 200))]
BETS = "45%; turn: 80%; river: 100%"
POT, ITERATIONS = 1000, 45
HELD, OTHERS = 88, 40  # Hands of a range, and hands beside it, whose values are wanted too.
STRENGTHS = equities(np.ones(CLASSES)) - 0.5


def flops_seen(players, stack, model):
    """For each way to a flop with two players: how often, the depth, and the ranges in order."""
    root = PreflopState.at_start(PreflopTable.usual([stack * BLIND] * players))
    nodes, ranges = tree_from(root, plays_at(root), 5000), {0: np.ones((players, CLASSES))}
    solver, often = PreflopSolver(nodes, ranges[0], model), {0: 1.0}
    for _ in range(100):
        solver.learn()
    mixes = by_class(solver.outcome()[1])
    for number, (state, _, plays, first, _) in enumerate(nodes):
        for child in range(first, first + len(plays)):
            ranges[child] = ranges[number].copy()
            ranges[child][state.player] *= mixes[child]
            often[child] = often[number] * (chances_of(ranges[number], state.player) @ mixes[child])
        behind = stack * BLIND - state.bet
        if not plays and len(state.seats) == 2 and behind:
            pair = ranges[number][sorted(state.seats, key=state.table.place_after_flop)]
            yield often[number] * players, behind / state.pot, pair / pair.max(1, keepdims=True)


def solved_flop(seed, depth, ranges):
    """By player, a row for each hand. Then the mean of the final pot under each cap."""
    rng = np.random.default_rng(seed)
    flop = rng.choice(52, 3, replace=False).tolist()
    is_open = MASKS & CARD_MASKS[flop].sum() == 0
    whole, weights = ranges[:, CELL] * is_open, np.zeros((2, COUNT))
    for own, sample in zip(whole, weights, strict=True):
        classes = rng.choice(CLASSES, OTHERS, replace=False)
        sample[[rng.choice(np.flatnonzero(each == CELL)) for each in classes]] = 1e-5
        order = np.argsort(_made(flop) + rng.random(COUNT) / 50)
        marks = np.floor(own[order].cumsum() * HELD / own.sum() + rng.random())
        sample[order] += np.diff(marks, prepend=0)
    weights *= is_open
    # With fewer rivers than about one of each rank, a draw would know too much of what is to come.
    stack, few = round(depth * POT), FewRunouts(13, 12, seed)
    sizes = read_sizes(BETS, "bet"), read_sizes("70%", "raise"), read_sizes("none", "lead")
    rules = SizeRules(POT, stack, 1, *sizes, raise_cap=1, all_in_under=0.3)
    played, checked = (
        Solver(flop, weights, BetTree(POT, stack, totals).streets(BetState(FLOP)), pays, few=few)
        for totals, pays in [(rules.totals, SpotPayouts(POT)), (lambda _: (), SpotPayouts(POT))]
    )
    for _ in range(ITERATIONS):
        played.learn()
    rows, means = [], [chances_of(ranges, player) for player in range(2)]
    for player in range(2):
        hands = played.hands((), player)
        met = POT * unblocked(weights[1 - player])[hands]
        value, share = (s.visit((), player, FOLLOW).values[0] / met for s in (played, checked))
        equity, cells = equities(ranges[1 - player]), CELL[hands]
        edge = np.clip(means[player] @ equity - 0.5, -fit.MOST_EDGE, fit.MOST_EDGE)
        likely = unblocked(whole[1 - player])[hands] / unblocked(ranges[1 - player, CELL])[hands]
        context = np.tile([edge, sum(means) @ STRENGTHS], (len(hands), 1))
        luck = _powers(_made(flop)[hands]) - _usual_powers()[cells]
        figures = cells, likely, value - equity[cells], equity[cells] - 0.5, context
        rows.append(np.column_stack([*figures, share - equity[cells], luck]).astype(np.float32))
    before = played.value(0) + played.value(1)
    raked = (played.paying(SpotPayouts(POT, 1, 0.5, cap * POT / 2)) for cap in fit.CAPS)
    return rows, [2 * (1 - (each.value(0) + each.value(1)) / before) for each in raked]


def fitted(flops, together):
    factors, pots = np.zeros((len(fit.DEPTHS), 2, len(fit.TERMS), CLASSES)), []
    for number, depth in enumerate(fit.DEPTHS):
        own = [found for at, found in flops if at == depth]
        pots.append(np.mean([caps for _, caps in own], axis=0))
        factors[number] = _regression([np.vstack([r[p] for r, _ in own]) for p in range(2)])
    return fit.AfterFlop(factors, np.array(pots), together)


def _regression(by_player):
    """Ridge, in which the two positions share what they can. The last columns have a mean of 0,
    and only take out the luck of the flop."""
    fine, coarse = _traits()
    bases = [fine, coarse, coarse[:, :1], coarse, coarse[:, :1], coarse]
    width = sum(basis.shape[1] for basis in bases)
    prices = np.concatenate([[1e-3, *[3] * (basis.shape[1] - 1)] for basis in bases])
    prices[1 : fine.shape[1]] = 100
    prices[fine.shape[1] - CLASSES : fine.shape[1]] = 600
    grams, moments = [], []
    for rows in by_player:
        cells, (likely, gain, lead, edge, tightness) = rows[:, 0].astype(int), rows[:, 1:6].T
        terms = np.ones_like(lead), lead, lead * lead, edge, edge * lead, tightness
        parts = [basis[cells] * term[:, None] for basis, term in zip(bases, terms, strict=True)]
        columns = np.hstack([*parts, rows[:, 6:]])
        grams.append(columns.T * likely @ columns)
        moments.append(columns.T * likely @ gain)
    prices = np.append(prices, [1e-3] * (len(moments[0]) - width))
    (first, second), apart = grams, grams[0] - grams[1]
    gram = np.block([[first + second, apart], [apart, first + second]])
    moment = np.append(sum(moments), moments[0] - moments[1])
    both, differ = np.split(np.linalg.solve(gram + np.diag([*prices, *3 * prices]), moment), 2)
    ends = pairwise(np.cumsum([0, *(basis.shape[1] for basis in bases)]))
    spans = [(basis, slice(*end)) for basis, end in zip(bases, ends, strict=True)]
    return [[basis @ own[span] for basis, span in spans] for own in (both + differ, both - differ)]


@cache
def _traits():
    """By class: all that tells hands apart, and the few traits that the other terms depend on."""
    high, low = HIGH[FIRSTS].astype(int) // 4, LOW[FIRSTS].astype(int) // 4
    is_pair, is_suited = high == low, SIZES == 4
    gap = np.minimum(high - low, np.where(high == 12, low + 2, 13))
    coarse = np.column_stack([np.ones(CLASSES), is_pair, is_suited, STRENGTHS * 5])
    ranks, apart = np.eye(13), ~is_pair[:, None]
    smooth = [is_pair * (high / 12) ** power for power in (1, 3, 10)]
    smooth += [is_suited * high / 12, is_suited * low / 12, is_suited * (gap > 0) * (gap < 4)]
    kinds = [*(gap == each for each in range(1, 5)), is_suited * (high == 12), *smooth]
    fine = [coarse, ranks[high] * apart, ranks[low] * apart, np.column_stack(kinds)]
    return np.hstack([3 * np.hstack(fine), np.eye(CLASSES)]), coarse


def _made(flop):
    """By combination: the share of hands that it beats on the flop."""
    values = _values_on(lookup(), np.array(flop), HIGH, LOW)
    return np.searchsorted(np.sort(values[values > 0]), values) / np.count_nonzero(values)


@kernel
def _values_on(tables, flop, highs, lows):
    key, mask = NO_CARDS + tables.keys[flop].sum(), tables.masks[flop].sum()
    values = np.zeros(len(highs))
    for hand, (high, low) in enumerate(zip(highs, lows)):  # noqa: B905
        own = tables.masks[high] | tables.masks[low]
        if not own & mask:
            values[hand] = hand_value(
                tables, key + tables.keys[high] + tables.keys[low], mask | own
            )
    return values


def _powers(made):
    return made[:, None] ** [1, 4, 16, 48]


@cache
def _usual_powers():
    sums, by_class = np.zeros((COUNT, 5)), np.eye(CLASSES)[CELL].T
    for cards, count in every_flop().items():
        flop = [*map(int, cards)]
        is_open = MASKS & CARD_MASKS[flop].sum() == 0
        sums += count * is_open[:, None] * np.column_stack([_powers(_made(flop)), is_open])
    sums = by_class @ sums
    return sums[:, :-1] / sums[:, -1:]


def dealt_together(boards=30_000):
    """From real showdowns against two to five rivals, who each hold the better third of hands."""
    rng, by_class = np.random.default_rng(0), np.eye(CLASSES)[CELL]
    rivals = (np.quantile(STRENGTHS[CELL], 2 / 3) <= STRENGTHS[CELL]) * 1.0
    powers, sums = np.arange(6)[:, None], np.zeros((6, COUNT))
    for _ in range(boards):
        values = strengths(rng.choice(52, (1, 5), replace=False), np.arange(COUNT))[0]
        is_open = values != BLOCKED
        held = np.bincount(values[is_open], rivals[is_open], BLOCKED + 1)[
            : values[is_open].max() + 1
        ]
        beaten = ((held.cumsum() - held / 2) / held.sum())[values * is_open]
        sums += is_open * beaten**powers
    means = sums @ by_class / (sums[0] @ by_class)
    apart = means[1] ** powers[2:]
    return (means[2:] - apart) / (means[1] - apart)


def questions(model, count, first_seed):
    """Some have the positions swapped or a range blurred, so that the fit sees more than the
    tables show."""
    rng = np.random.default_rng(first_seed)
    seen = [each for table in TABLES for each in flops_seen(*table, model)]
    often, depths = (np.array([each[part] for each in seen]) for part in range(2))
    for seed in range(first_seed, first_seed + count):
        depth = rng.choice(fit.DEPTHS, p=OF_THE_FLOPS)
        odds = often**0.7 * np.exp(-(np.log(depths / depth) ** 2))
        ranges = seen[rng.choice(len(seen), p=odds / odds.sum())][2]
        ranges = ranges[::-1] if rng.random() < 0.2 else ranges
        blur = rng.choice([1e-6, 0.02, 0.2], (2, 1), p=[0.8, 0.1, 0.1])
        yield seed, float(depth), np.maximum(ranges, blur)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    blank = np.zeros((len(fit.DEPTHS), 2, len(fit.TERMS), CLASSES))
    model = fit.AfterFlop(blank, np.ones((len(fit.DEPTHS), len(fit.CAPS))), dealt_together())
    flops = []
    for number, count in enumerate(ROUNDS):
        if not (path := folder / f"round-{number}.pickle").exists():
            seeds, depths, ranges = zip(
                *questions(fit.by_level(model), count, len(flops)), strict=True
            )
            with ProcessPoolExecutor() as workers:
                found = workers.map(solved_flop, seeds, depths, ranges, chunksize=10)
                path.write_bytes(pickle.dumps(list(zip(depths, found, strict=True))))
        flops += pickle.loads(path.read_bytes())
        model = fitted(flops, model.together)
        np.savez_compressed(fit.FILE, **{k: v.astype("f4") for k, v in model._asdict().items()})
        print(f"Fitted to {len(flops):,} flops", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
