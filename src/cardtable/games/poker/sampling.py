"""A hand played again from what one seat knows: to sample it, or to let the seat keep it."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.replay import replay_record
from cardtable.errors import InputError
from cardtable.games.poker.actions import Action, Discard, discard
from cardtable.games.poker.events import Acted, PokerView
from cardtable.games.poker.hands import BOARD, HistoryDealer, Place, face_up
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules import PokerState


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
    events = replay_record(game, record)
    real = Referee(game, Dealer.repeating(record.dealer))
    _play(real, [(move.seat, move.action) for move in record.actions])
    view = real.view(seat)
    cards = _known_cards(view)
    if seat is not None:
        deals = [event for event in events if isinstance(event, Dealt) and event.seat == seat]
        cards[seat] = [card for deal in deals for card in deal.cards]
    moves = [
        (other, discard([None] * action.amount))
        if isinstance(action, Discard) and other != seat
        else (other, action)
        for other, action in real.actions
    ]
    _play(seen := Referee(game, HistoryDealer(cards)), moves)
    again = seen.record(record.players)
    return replace(record, dealer=again.dealer, actions=again.actions)


def _play(referee: Referee, moves: Sequence[tuple[int, object]]) -> None:
    for seat, action in moves:
        while not referee.waiting:
            referee.advance()
        referee.answer(seat, action)
    while not (referee.waiting or referee.result):
        referee.advance()


def _known_cards(view: PokerView) -> dict[Place, list[Card | None]]:
    """A player's discards are taken to have been the first cards that they were dealt."""
    boards = (*view.earlier_boards, view.board)
    cards: dict[Place, list[Card | None]] = {
        BOARD: [*dict.fromkeys(card for board in boards for card in board)]
    }
    for seat, count in enumerate(_discarded(view)):
        cards[face_up(seat)] = [*view.up[seat]]
        cards[seat] = [*[None] * count, *view.shown[seat]]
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
