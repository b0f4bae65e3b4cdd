"""A hand played again from what one seat knows: to sample it, or to let the seat keep it."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from cardtable.cards import UNKNOWN, Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt
from cardtable.engine.record import Move, Record
from cardtable.engine.replay import Replay
from cardtable.errors import BrokenGameError, InputError
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import Action, Discard, discard
from cardtable.games.poker.rules.events import Acted, PokerView
from cardtable.games.poker.rules.hands import BOARD, HistoryDealer, Place, face_up
from cardtable.games.poker.rules.state import PokerState


def sampled(game: PokerOptions, view: PokerView, rng: random.Random) -> PokerState:
    state = PokerState(game.variant, game.stakes, HistoryDealer(_known_cards(view)))
    state.step({})
    for seat, action in _moves(view):
        while not (state.asks() or state.result()):
            state.step({})
        if len(asks := state.asks()) != 1 or action not in asks.get(seat, ()):
            break
        state.step({seat: action})
    while not (state.view(view.seat) == view or state.asks() or state.result()):
        state.step({})
    if state.result() or state.view(view.seat) != view:
        raise InputError("that is no view of a hand in progress with these options: use self.game")
    state.fill_in(_discarded(view), rng)
    return state


def as_seen(game: PokerOptions, record: Record, seat: int | None) -> Record:
    """A finished hand without the other players' discards, or which cards they drew."""
    return _as_seen(game, record, Dealer.repeating(record.dealer), seat)


def with_draws_in_order(game: PokerOptions, record: Record) -> Record:
    """Downloads under version 1 of the rules could deal a discard again before it was thrown."""
    cards = record.dealer.cards.split()
    if record.rules != 1 or len(cards) <= len(game.variant.deck) or UNKNOWN not in cards:
        return record
    known = [m for m in record.actions if m.action.startswith("discard") and "?" not in m.action]
    if len(viewers := {move.seat for move in known}) == 1 and not record.origin:
        unchecked = Dealer([None if card == UNKNOWN else Card.parse(card) for card in cards])
        with suppress(BrokenGameError):  # The replay will say what is wrong.
            return _as_seen(game, record, unchecked, *viewers)
    return record


def _as_seen(game: PokerOptions, record: Record, dealer: Dealer, seat: int | None) -> Record:
    real = Replay(game, record, dealer)
    events = real.finish()
    view = real.referee.view(seat)
    cards = _known_cards(view)
    if seat is not None:
        deals = [event for event in events if isinstance(event, Dealt) and event.seat == seat]
        cards[seat] = [card for deal in deals for card in deal.cards]
    moves = tuple(
        Move(other, str(discard([None] * action.amount)))
        if isinstance(action, Discard) and other != seat
        else Move(other, str(action))
        for other, action in real.referee.actions
    )
    seen = Replay(game, replace(record, actions=moves, result=None), HistoryDealer(cards))
    seen.finish()
    again = seen.referee.record(record.players)
    return replace(record, dealer=again.dealer, actions=again.actions)


def _known_cards(view: PokerView) -> dict[Place, list[Card | None]]:
    """A player's discards are taken to have been the first cards that they were dealt.

    Any that they show and the viewer threw came out of a new shuffle, and so were the last.
    """
    thrown = {card: order for order, card in enumerate(view.discards, 1)}
    boards = (*view.earlier_boards, view.board)
    cards: dict[Place, list[Card | None]] = {
        BOARD: [*dict.fromkeys(card for board in boards for card in board)]
    }
    for seat, count in enumerate(_discarded(view)):
        cards[face_up(seat)] = [*view.up[seat]]
        cards[seat] = [*[None] * count, *sorted(view.shown[seat], key=lambda c: thrown.get(c, 0))]
    if view.seat is not None:
        cards[view.seat] = [*view.discards, *view.hand]
    return cards


def _moves(view: PokerView) -> Iterator[tuple[int, Action]]:
    own = iter(view.discards)
    for acted in view.history:
        seat, count = acted.seat, acted.action.amount
        if not _is_discard(acted):
            yield seat, acted.action
        else:
            yield seat, discard([*islice(own, count)] if seat == view.seat else [None] * count)


def _discarded(view: PokerView) -> list[int]:
    counts = [0] * view.players
    for acted in filter(_is_discard, view.history):
        counts[acted.seat] += acted.action.amount
    return counts


def _is_discard(acted: Acted) -> bool:
    return acted.action.kind in ("draw", "discard")
