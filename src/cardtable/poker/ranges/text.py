"""A range written briefly, in the terms that other programs read too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, product

from cardtable.cards import spell
from cardtable.poker.ranges.range import WEIGHT_PLACES
from cardtable.poker.ranges.starting_hands import COMBINATIONS, LETTERS, Combination, classes

Run = list[int]  # Neighbouring ranks, counted down from the ace.


def shortest_text(weights: Mapping[Combination, float]) -> str:
    by_weight: dict[float, set[Combination]] = defaultdict(set)
    for hand, weight in weights.items():
        by_weight[weight].add(hand)
    return ",".join(
        term + ("" if weight == 1 else f":{weight:.{WEIGHT_PLACES}f}".rstrip("0"))
        for weight in sorted(by_weight, reverse=True)
        for term in _terms(by_weight[weight])
    )


def _terms(hands: set[Combination]) -> list[str]:
    if len(hands) == len(COMBINATIONS):
        return ["random"]
    whole = {name for name, members in classes().items() if hands.issuperset(members)}
    pairs = [rank for rank, letter in enumerate(LETTERS) if 2 * letter in whole]
    terms = [
        term for run in _runs(pairs) for term in _spelled([2 * LETTERS[r] for r in run], not run[0])
    ]
    terms += _with_connectors_joined([term for high in range(12) for term in _row(high, whole)])
    rest = hands.difference(*(classes()[name] for name in whole))
    return terms + [spell(hand).replace(" ", "") for hand in sorted(rest, reverse=True)]


def _row(high: int, whole: set[str]) -> list[str]:
    """The hands with one top card. A run that is held both suited and not may be one term."""

    def spelled(lows: Run, kind: str) -> list[str]:
        return _spelled([LETTERS[high] + LETTERS[low] + kind for low in lows], lows[0] == high + 1)

    def covering(lows: Run, run: Run, kind: str) -> list[str]:
        """Terms may overlap, so one may reach over hands of its run that are named already."""
        apart = [term for part in _runs(lows) for term in spelled(part, kind)]
        starts = (lows[0], run[0])
        spans = [spelled([*range(start, lows[-1] + 1)], kind) for start in starts]
        return min([apart, *spans], key=_length)

    held = {
        kind: [low for low in range(high + 1, 13) if LETTERS[high] + LETTERS[low] + kind in whole]
        for kind in "so"
    }
    ways = []
    for joined in product(*([[], run] for run in _runs(sorted({*held["s"]} & {*held["o"]})))):
        terms = [term for run in joined if run for term in spelled(run, "")]
        for kind, own in held.items():
            for run in _runs(own):
                if lows := [low for low in run if not any(low in each for each in joined)]:
                    terms += covering(lows, run, kind)
        ways.append(terms)
    return min(ways, key=_length)


def _with_connectors_joined(terms: list[str]) -> list[str]:
    """Three or more single hands with one gap, such as JTs, T9s and 98s, become one term."""
    alone: dict[tuple[int, str], list[int]] = defaultdict(list)
    for term in terms:
        if len(term) <= 3 and not term.endswith("+"):
            high, low = map(LETTERS.index, term[:2])
            alone[low - high, term[2:]].append(high)
    for (gap, kind), highs in alone.items():
        for run in _runs(highs):
            if len(run) > 2:
                first, *others = [LETTERS[high] + LETTERS[high + gap] + kind for high in run]
                terms = [f"{t}-{others[-1]}" if t == first else t for t in terms if t not in others]
    return terms


def _spelled(names: list[str], is_from_the_top: bool) -> list[str]:
    if len(names) > 1 and is_from_the_top:
        return [f"{names[-1]}+"]
    return names if len(names) < 3 else [f"{names[0]}-{names[-1]}"]


def _runs(ranks: Iterable[int]) -> Iterator[Run]:
    for _, run in groupby(enumerate(ranks), lambda each: each[1] - each[0]):
        yield [rank for _, rank in run]


def _length(terms: list[str]) -> int:
    return sum(len(term) + 1 for term in terms)
