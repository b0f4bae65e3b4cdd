"""The tree of the betting before the flop.

With nine seats every line would be millions of nodes, and nearly all are never played. So each
action has a price by how unusual it is, and a line has only so much to spend. Where that runs out,
those who are in can still fold, call and go all in, and the others fold. Whoever asks about such a
point has it solved again, as the root of a new tree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.poker.solver.preflop.betting import FOLD, NOBODY, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.sizes import raises_at

_LEAST_TO_SPEND, _MOST_TO_SPEND = 3, 24
_GROWTH = 1.7  # About what one more to spend does to the number of nodes.
_MOST_CALLERS = 4  # Once there is nothing to spend.


class PreflopNode(NamedTuple):
    """Its children lie side by side from `first`, one for each of its `plays`."""

    state: PreflopState
    line: tuple[PreflopPlay, ...]  # From the root.
    plays: Sequence[PreflopPlay] = ()
    first: int = 0
    is_whole: bool = True  # Has it every action that the sizes allow?


def plays_at(state: PreflopState) -> list[PreflopPlay]:
    return [*[FOLD] * (state.to_call > 0), state.stay, *raises_at(state)]


def tree_from(root: PreflopState, plays: Sequence[PreflopPlay], size: int) -> list[PreflopNode]:
    """The largest of about so many nodes at most. The root has these `plays`, at no price."""
    to_spend, nodes = _LEAST_TO_SPEND, _grown(root, plays, _LEAST_TO_SPEND)
    while len(nodes) * _GROWTH <= size and to_spend < _MOST_TO_SPEND:
        to_spend += 1 if len(nodes) * _GROWTH**3 > size else 2
        if all(node.is_whole for node in nodes):
            break
        nodes = _grown(root, plays, to_spend)
    return nodes


def _grown(
    root: PreflopState, first_plays: Sequence[PreflopPlay], to_spend: int
) -> list[PreflopNode]:
    nodes, waiting = [PreflopNode(root, ())], [(0, to_spend)]
    while waiting:
        number, left = waiting.pop()
        state, line = nodes[number][:2]
        prices, is_whole = (dict.fromkeys(first_plays, 0), True) if not number else ({}, False)
        while not prices and state.player != NOBODY:
            prices, is_whole = _within(state, left)
            if len(prices) == 1:  # No decision needs a node.
                state, line, prices = state.after(*prices), (*line, *prices), {}
        nodes[number] = PreflopNode(state, line, list(prices), len(nodes), is_whole)
        for play, price in prices.items():
            waiting.append((len(nodes), left - price))
            nodes.append(PreflopNode(state.after(play), (*line, play)))
    return nodes


def _within(state: PreflopState, left: int) -> tuple[dict[PreflopPlay, int], bool]:
    """The actions that can be paid for, with their prices, and whether that is all of them."""
    plays = plays_at(state)
    is_in, is_last = state.entered >> state.player & 1, state.waiting.bit_count() == 1
    crowd = (state.entered & state.live).bit_count()
    if is_in or (is_last and crowd < 2):  # Somebody must be able to stand up to a raise.
        calling, raising = 1, 2
    elif not state.raises:
        calling, raising = (
            1 if state.waiting.bit_count() == 2 else 2 if crowd else 3,
            int(crowd > 0),
        )
    elif state.raises == 1:
        calling, raising = 1 if is_last else 3, 3
    else:
        calling, raising = 4, 3
    prices = {play: raising if play.total else calling * (play.kind == "call") for play in plays}
    if len(raises := [play for play in plays if play.total]) > 1:
        prices[raises[-1]] += raises[-1].kind == "all-in" and state.raises > 0
    kept = {play: price for play, price in prices.items() if not price or price <= left}
    if is_in or (is_last and crowd < 2):
        callers = (state.live & ~state.waiting).bit_count()
        kept |= {state.stay: calling} if callers < _MOST_CALLERS else {}
        if raises and crowd <= 3 and not any(play.total for play in kept):
            kept[raises[-1]] = raising
    return {play: kept[play] for play in plays if play in kept}, len(kept) == len(plays)
