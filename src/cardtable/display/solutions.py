"""A solved spot as a chart, and as a page on which to walk its tree."""

import base64
import logging
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from cardtable.cards import spell
from cardtable.display.hand_chart import HandChart, Mix
from cardtable.display.pages import page_templates
from cardtable.poker.odds.combos import CELL, HIGH, LOW
from cardtable.poker.ranges.starting_hands import CHART, classes
from cardtable.poker.solver.solution import Solution
from cardtable.poker.solver.tree import STREETS
from cardtable.support.files.text import write_text

MOST_FIGURES = 8_000_000  # Hands times actions. A page with so many takes about 10 MB.


def chart_of(point: Solution) -> HandChart:
    """The mix of each class of hand, for the player to act."""
    own, listed = point._holdings[point.player or 0], point._listed
    cells = {}
    for cell in np.unique(CELL[listed]):
        hands = [number for number in listed if CELL[number] == cell]
        shares = np.average(point._strategy[:, hands], axis=1, weights=own.chance[hands])
        weight = own.weight[hands].sum() / own.weight.max() / len(classes()[CHART[cell]])
        cells[CHART[cell]] = Mix(shares.tolist(), float(weight))
    return HandChart(cells, [each.action for each in point.actions])


def write_report(path: Path, start: Solution) -> None:
    """With all that follows `start`, as far as the last street that fits."""
    streets = max(1, sum(size <= MOST_FIGURES for size in np.cumsum([*_figures_by_street(start)])))
    last = STREETS[len(start.board) - 3 + streets]
    if last != "river":
        logging.getLogger("cardtable").warning(
            "notice: the page ends with the %s, since the rest is too large. "
            "To see more, make a page for a later point with --line",
            last,
        )
    boards: list[str] = []
    _pack([start], streets, boards)
    page = page_templates().get_template("solution.html")
    spot, hands = start._solved.spot, np.column_stack([HIGH, LOW]).tolist()
    shown = {"boards": boards, "start": start._node, "hands": hands, "classes": CHART}
    shown |= {"board": spell(start.board).split(), "line": start.line, "cells": CELL.tolist()}
    write_text(path, page.render(point=start, spot=spot, shown=shown))


def _figures_by_street(start: Solution) -> Iterator[float]:
    solver, level, nodes, boards = start._solver, start._level, [start._node], 1.0
    while nodes:
        branches = solver.branches[level]
        for node in nodes:  # It grows as it goes.
            nodes += branches[node].children
        yield len(nodes) * boards * float(solver.streets[level].boards.sizes.mean())
        deals = {node: place for place, node in enumerate(solver.trees[level].deals.tolist())}
        nodes, level = [deals[node] for node in nodes if node in deals], level + 1
        if nodes:
            boards *= len(solver.dealings[level].cards) / len(solver.dealings[level - 1].cards)


def _pack(starts: list[Solution], streets: int, boards: list[str]) -> None:
    """Add one board to `boards`, and after it those that follow. The page unpacks one at a time."""
    points, number = [*starts], len(boards)
    boards.append("")
    for point in points:  # It grows as it goes.
        points += map(point._following, range(len(point._branch.children)))
    nodes = {point._node: _node(point) for point in points}
    deals = [point for point in points if point.cards and not point._is_all_in and streets > 1]
    cards: dict[
        str, tuple[int, list[int]]
    ] = {}  # The board, and the real suit for each of its own.
    packed: dict[tuple[int, ...], tuple[int, Solution]] = {}
    for card in deals[0].cards if deals else ():
        dealt = deals[0].after(card)
        if dealt._boards not in packed:
            packed[dealt._boards] = len(boards), dealt
            following = [point.after(card) for point in deals]
            for point, after in zip(deals, following, strict=True):
                nodes[point._node]["next"] = after._node
            _pack(following, streets - 1, boards)
        board, first = packed[dealt._boards]
        cards[str(card)] = board, [dealt._suits[first._suits.index(suit)] for suit in range(4)]
    text = msgspec.json.encode({"nodes": nodes, "cards": cards})
    boards[number] = base64.b64encode(zlib.compress(text, 4)).decode()


def _node(point: Solution) -> dict[str, Any]:
    """Shares are in percent, and values in tenths of a percent of the pot."""
    players = [[round(each.ev, 2), round(100 * each.equity, 1)] for each in point.players]
    ending = "all-in" if point._is_all_in else point._branch.position.ending
    node = {"pot": point.pot, "players": players, "player": point.player, "ending": ending}
    if point.player is None:
        return node
    own, hands = point._holdings[point.player], np.array(sorted(point._listed), int)
    colours = HandChart({}, point._action_names).colours
    actions = zip(point.actions, point._branch.children, colours, strict=True)

    def whole(figures: Any) -> Any:
        return np.rint(figures).astype(int).tolist()

    return node | {
        "actions": [
            (each.action, round(100 * each.frequency, 1), to, c.page) for each, to, c in actions
        ],
        "steps": np.diff(hands, prepend=0).tolist(),  # From hand to hand, which packs smaller.
        "weights": whole(np.ceil(100 * (own.weight[hands] / own.weight.max()))),
        "values": whole(1000 * own.ev[hands] / point.pot),
        "equities": whole(100 * own.equity[hands]),
        "mixes": whole(100 * point._strategy[:, hands]),
    }
