"""A hand of hold'em told again: each action, with the table as everyone saw it just before."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.games.poker.rules.actions import MUCK
from cardtable.games.poker.rules.events import Acted, PokerView

BOARD_SIZES = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}


class Moment(NamedTuple):
    view: PokerView  # The acting seat's, without its hand.
    acted: Acted


def moments(view: PokerView) -> list[Moment]:
    stacks = list(view.stacks)
    for acted in view.history:
        stacks[acted.seat] += acted.chips
    pot = view.pot - sum(stacks) + sum(view.stacks)
    first = first_view(view.button, view.big_blind, pot, stacks, view.blinds)
    return list(moments_after(first, view.history, view.board))


def first_view(
    button: int, big_blind: int, pot: int, stacks: Sequence[int], blinds: Sequence[int]
) -> PokerView:
    """A spectator's, once the antes and the blinds are in."""
    players, bets = len(stacks), tuple(blinds)
    public = button, big_blind, pot, 0, tuple(stacks), bets, (False,) * players
    return PokerView(None, players, (), (), "preflop", *public, (), (), blinds=bets)


def moments_after(
    view: PokerView, history: Sequence[Acted], board: tuple[Card, ...]
) -> Iterator[Moment]:
    for acted in history:
        if acted.action == MUCK:
            return
        if (street := acted.street) != view.street:
            no_bets = (0,) * view.players
            view = replace(view, street=street, board=board[: BOARD_SIZES[street]], bets=no_bets)
        yield Moment(turn_of(view, acted.seat), acted)
        view = after(view, acted)


def turn_of(view: PokerView, seat: int) -> PokerView:
    """The table as it would stand for a seat that was to act now."""
    # A big blind that is short is still owed in full.
    level = max(*view.bets, view.big_blind if view.street == "preflop" else 0)
    to_call = min(level - view.bets[seat], view.stacks[seat])
    return replace(view, seat=seat, hand=(), to_call=to_call, shown=(), up=())


def after(view: PokerView, acted: Acted) -> PokerView:
    stacks, bets, folded = list(view.stacks), list(view.bets), list(view.folded)
    stacks[acted.seat] -= acted.chips
    bets[acted.seat] += acted.chips
    folded[acted.seat] = acted.action.kind == "fold"
    return replace(
        view,
        pot=view.pot + acted.chips,
        stacks=tuple(stacks),
        bets=tuple(bets),
        folded=tuple(folded),
        history=(*view.history, acted),
    )


def seat_to_act(view: PokerView) -> int:
    assert view.seat is not None
    return view.seat


def rivals(view: PokerView) -> list[int]:
    """The others who are still in, from the seat's left."""
    seats = ((seat_to_act(view) + step) % view.players for step in range(1, view.players))
    return [seat for seat in seats if not view.folded[seat]]


def acts_after(view: PokerView, seat: int, other: int) -> bool:
    """Once there is a board."""
    return (seat - view.button - 1) % view.players > (other - view.button - 1) % view.players


def reach(view: PokerView, seat: int) -> int:
    """Its total on this street if it went all in."""
    return view.bets[seat] + view.stacks[seat]


def all_in(view: PokerView) -> int:
    """The highest total of the seat's that anyone could match."""
    most = max(reach(view, seat) for seat in rivals(view))
    return min(reach(view, seat_to_act(view)), most)


def called_total(view: PokerView) -> int:
    return view.bets[seat_to_act(view)] + view.to_call


def called_pot(view: PokerView) -> int:
    """After a call. A short stack cannot win the part of a bet that it does not match."""
    total = called_total(view)
    return view.pot + view.to_call - sum(max(bet - total, 0) for bet in view.bets)


def raise_size(view: PokerView, total: int) -> float:
    """As a share of the pot after a call."""
    return (min(total, all_in(view)) - called_total(view)) / max(called_pot(view), 1)


def on_this_street(view: PokerView) -> list[Acted]:
    return [acted for acted in view.history if acted.street == view.street]


def raisers(view: PokerView) -> list[int]:
    """On this street, in order."""
    return [acted.seat for acted in on_this_street(view) if acted.action.kind == "raise"]
