"""A solved tree, packed to be walked in a saved page. `page/study/solver/packed.js` unpacks it."""

import base64
import logging
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from cardtable.cards import Card
from cardtable.display.solutions import caveats
from cardtable.poker.odds.combos import HIGH, LOW
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.solution.points import RARE_LINE, Solution
from cardtable.poker.solver.tree.amounts import in_units
from cardtable.poker.solver.tree.betting import STREETS
from cardtable.web.study.points import ending_of, spot_facts

MOST_FIGURES = 4_500_000  # Hands times actions. A page with so many takes under 15 MB.

_FAINT = 0.002  # Beside the likeliest hand. A rarer one is packed as if it never came.


def packed_tree(start: Solution) -> dict[str, Any]:
    """With all that follows `start`, as far as the last street that fits."""
    point = start.cursor
    streets = max(1, sum(size <= MOST_FIGURES for size in np.cumsum([*_figures_by_street(point)])))
    last = STREETS[len(start.board) - 3 + streets]
    if last != "river" and start.player is not None:
        logging.getLogger("cardtable").warning(
            "notice: the page ends with the %s, since the rest is too large. "
            "To see more, make a page for a later point with --line",
            last,
        )
    boards: list[str] = []
    _pack([point], streets, boards, start.rough_above)
    return {
        "spot": spot_facts(start),
        "boards": boards,
        "start": point.node,
        "hands": np.column_stack([HIGH, LOW]).tolist(),
        "board": start.board,
        "line": start.line,
        "notes": [*caveats(start)],
    }


def _figures_by_street(start: Cursor) -> Iterator[float]:
    """For the streets that the solution has kept."""
    solved, nodes, boards = start.solved, [start.node], 1.0
    for level in range(len(start.dealt), solved.streets):
        for node in nodes:  # It grows as it goes.
            nodes += solved.branches[level][node].children
        if level > len(start.dealt):
            boards *= len(solved.dealings[level].cards) / len(solved.dealings[level - 1].cards)
        yield len(nodes) * boards * np.count_nonzero(solved.spot.weights) / 2
        starts = solved.next_starts[level]
        nodes = [starts[node] for node in nodes if node in starts]


def _pack(starts: list[Cursor], streets: int, boards: list[str], rough_above: float) -> None:
    """Add one board to `boards`, and after it those that follow. The page unpacks one at a time."""
    number, nodes, deals = len(boards), {}, []
    boards.append("")
    while starts:
        point = starts.pop()
        starts += map(point.play, range(len(point.actions)))
        nodes[point.node] = _node(point, rough_above)
        if point.position.ending == "deal" and not point.is_all_in and streets > 1:
            deals.append(point)
    alike = deals[0].cards_alike if deals else {}
    packed: dict[Card, int] = {}
    for card in dict.fromkeys(first for first, _ in alike.values()):
        packed[card], following = len(boards), [point.deal(card) for point in deals]
        for point, after in zip(deals, following, strict=True):
            nodes[point.node]["next"] = after.node
        _pack(following, streets - 1, boards, rough_above)
    # The board that stands for each card, and the real suit for each of its own.
    cards = {str(card): (packed[first], suits) for card, (first, suits) in alike.items()}
    text = msgspec.json.encode({"nodes": nodes, "cards": cards})
    boards[number] = base64.b64encode(zlib.compress(text, 4)).decode()


def _node(point: Cursor, rough_above: float) -> dict[str, Any]:
    """Shares are in percent, and values in tenths of a percent of the pot's `worth`."""
    spot, worth = point.solved.spot, point.pot_worth
    node: dict[str, Any] = {
        "pot": in_units(spot.pot + sum(point.position.paid), spot.per_unit),
        "worth": worth,
        "players": [
            (float(f"{own.chance @ own.ev:.6g}"), round(100 * float(own.chance @ own.equity), 1))
            for own in point.holdings
        ],
        "player": point.player,
        "ending": ending_of(point),
    }
    if point.frequency < 1e-6 or not point.is_reached:
        node |= {"rough": None, "is_rare": True}
    elif point.exploitability > rough_above:
        share = round(100 * point.exploitability, 1)
        node |= {"rough": share, "is_rare": point.frequency < RARE_LINE}
    if point.player is None:
        return node
    own = point.holdings[point.player]
    hands = np.flatnonzero(own.listed)
    values, weights = 1000 * own.ev[hands] / worth, own.weight[hands] / (own.weight.max() or 1)
    losses = _whole(np.rint(values) - 1000 * point.action_evs[:, hands] / worth)
    actions = zip(point.actions, point.frequencies, point.branch.children, strict=True)
    return node | {
        "actions": [(name, round(100 * float(f), 1), to) for name, f, to in actions],
        "steps": np.diff(hands, prepend=0).tolist(),  # From hand to hand, which packs smaller.
        "weights": _whole(np.ceil(100 * weights) * (weights > _FAINT)),
        "values": _whole(values),
        "losses": [
            None if a == "fold" else each for a, each in zip(point.actions, losses, strict=True)
        ],
        "equities": _whole(100 * own.equity[hands]),
        "mixes": _whole(100 * point.mix[:, hands]),
    }


def _whole(figures: Any) -> Any:
    return np.rint(figures).astype(int).tolist()
