"""A hand of hold'em told again: each action, with the table as everyone saw it just before."""

import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.games.poker.rules.actions import FOLD, MUCK
from cardtable.games.poker.rules.betting import Betting
from cardtable.games.poker.rules.events import Acted, PokerView
from cardtable.games.poker.rules.stakes import Stakes

BOARD_SIZES = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
# A view does not tell the limits on bets, and the chips of an action do not depend on them.
_ANY_STAKES = Stakes("no-limit", (), (), (), False, (), 0, 0, 0, 0, None, False, False, 0, 1)


class Moment(NamedTuple):
    view: PokerView  # The acting seat's, without its hand.
    acted: Acted


def moments(view: PokerView) -> list[Moment]:
    stacks = list(view.stacks)
    for acted in view.history:
        stacks[acted.seat] += acted.chips
    first = _first_view(
        view.button, view.big_blind, stacks, view.blinds, view.pot + sum(view.stacks)
    )
    return list(moments_after(first, view.history, view.board))


def first_view(stakes: Stakes) -> PokerView:
    """A spectator's, once the antes and the blinds are in."""
    betting = Betting(stakes)
    for seat, ante in enumerate(stakes.antes):
        betting.post_ante(seat, ante)
    for blind in stakes.blinds:
        betting.post_blind(*blind)
    chips = betting.pot + sum(betting.stacks)
    return _first_view(stakes.order[-1], stakes.big_blind, betting.stacks, betting.bets, chips)


def moments_after(
    view: PokerView, history: Sequence[Acted], board: tuple[Card, ...]
) -> Iterator[Moment]:
    betting = _betting_at(view)
    for acted in history:
        if acted.action == MUCK:
            return
        if acted.street != view.street:
            betting.close_round()
            view = replace(view, street=acted.street, board=board[: BOARD_SIZES[acted.street]])
        yield Moment(_turn(view, betting, acted.seat), acted)
        betting.act(acted.seat, acted.action)
        view = replace(view, history=(*view.history, acted))


def turn_of(view: PokerView, seat: int) -> PokerView:
    """The table as it would stand for a seat that was to act now."""
    return _turn(view, _betting_at(view), seat)


def after(view: PokerView, acted: Acted) -> PokerView:
    betting = _betting_at(view)
    betting.act(acted.seat, acted.action)
    return replace(_with_chips(view, betting), history=(*view.history, acted))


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


def _first_view(
    button: int, big_blind: int, stacks: Sequence[int], blinds: Sequence[int], chips: int
) -> PokerView:
    """`chips` are all that are on the table."""
    players, bets = len(stacks), tuple(blinds)
    public = button, big_blind, chips - sum(stacks), 0, tuple(stacks), bets, (False,) * players
    return PokerView(None, players, (), (), "preflop", *public, (), (), blinds=bets)


def _betting_at(view: PokerView) -> Betting:
    """The rules' own count of the chips, with this street's bets put in as if they were blinds."""
    stacks = tuple(map(operator.add, view.stacks, view.bets))
    order, gathered = tuple(range(view.players)), view.pot - sum(view.bets)
    betting = Betting(replace(_ANY_STAKES, order=order, stacks=stacks, dead_money=gathered))
    for seat, bet in enumerate(view.bets):
        if view.street == "preflop" and not view.stacks[seat]:
            betting.post_blind(seat, max(bet, view.big_blind), "post")  # It may be a short blind.
        elif bet:
            betting.post_blind(seat, bet, "post")
    for seat, has_folded in enumerate(view.folded):
        if has_folded:
            betting.act(seat, FOLD)
    return betting


def _with_chips(view: PokerView, betting: Betting) -> PokerView:
    stacks, bets, folded = tuple(betting.stacks), tuple(betting.bets), tuple(betting.folded)
    return replace(view, pot=betting.pot, stacks=stacks, bets=bets, folded=folded)


def _turn(view: PokerView, betting: Betting, seat: int) -> PokerView:
    table = _with_chips(view, betting)
    return replace(table, seat=seat, hand=(), to_call=betting.to_call(seat), shown=(), up=())
