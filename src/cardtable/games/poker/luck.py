"""A hand of hold'em with its luck taken out, by AIVAT (Burch and others, 2018).

A position is valued as if it were checked down. Luck is what a card, or a lot that a bot draws,
adds to that value. Its mean is 0 however rough the value is, so taking it away adds no bias.

A bot that tells its probabilities is also asked about hands that it might have held. Then it holds
each of them as likely as that hand would have played so, and the real one counts for no more.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from cardtable.cards import CARDS, Card
from cardtable.engine.choices import Choices
from cardtable.engine.events import Dealt
from cardtable.engine.player import TellsProbabilities
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.errors import InputError
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.games.poker.rules.events import Acted, Board, PokerView, Posted, Returned
from cardtable.poker.hands.lookup import card_sums
from cardtable.poker.odds.combos import HIGH, LOW, MASKS, number_of
from cardtable.poker.solver.traversal.boards import BLOCKED, strengths
from cardtable.search.mixed import checked_probabilities
from cardtable.support.kernels.arrays import Flags, Floats, Ints, Shorts

_IMAGINED = 63  # Hands beside the real one.
_RUNOUTS = 500  # Before the flop. Later ones are all counted.

_Turn = tuple[PokerView, Choices[Action]]


def luck_in(
    game: PokerOptions, record: Record, tellers: Mapping[int, TellsProbabilities], seed: int
) -> list[float]:
    """By seat, in chips. Only the first of the `tellers` is asked."""
    replay = Replay(game, record)
    referee, events = replay.referee, replay.events
    turns = [(referee.view(move.seat), referee.waiting[move.seat]) for _, move, _ in replay.turns()]
    dealt = {event.seat: event.cards for event in events if isinstance(event, Dealt)}
    # What an imagined hand would win depends on the mucking, which is not asked about.
    teller = None if game.stakes.mucking else next(iter(tellers), None)
    hand = _Hand(game, [dealt[seat] for seat in range(game.players)], teller, seed)
    luck, asked = np.zeros(game.players), iter(turns)
    runs = max([1, *(event.run for event in events if isinstance(event, Board))])
    for event in events:
        match event:
            case Posted(seat, _, chips):
                hand.paid[seat] += chips
            case Returned(seat, chips):
                hand.paid[seat] -= chips
            case Acted(seat, action) if action.kind != "muck":
                turn = next(asked)
                if seat == teller:
                    luck += hand.draw_lot(tellers[seat], turn, action)
                hand.paid[seat] += event.chips
                hand.is_in[seat] = action != FOLD
            case Board(street, cards, run):
                luck += hand.deal(street, cards) / (runs if run else 1)
    luck += hand.values()[0] - hand.mean(hand.values())
    return list(luck.tolist())


class _Hand:
    """Arrays are by world, in each of which the teller holds other cards. The real one is first."""

    def __init__(
        self, game: PokerOptions, hands: Sequence[Sequence[Card]], teller: int | None, seed: int
    ) -> None:
        self.paid, self.is_in = np.zeros(game.players), np.ones(game.players, bool)
        self._stakes, self._rng = game.stakes, np.random.default_rng(seed)
        self._worlds: Ints = np.array([[number_of(hand) for hand in hands]])
        self._gone = [card for seat, hand in enumerate(hands) if seat != teller for card in hand]
        if teller is not None and game.stakes.runs == 1:  # Or no one board would settle the hand.
            possible = np.flatnonzero(MASKS & card_sums(self._gone).mask == 0)
            self._worlds = self._worlds.repeat(_IMAGINED + 1, axis=0)
            self._worlds[1:, teller] = held = self._rng.choice(possible, _IMAGINED)
            dealt = self._rng.permuted(np.column_stack([HIGH[held], LOW[held]]), axis=1)
            self._imagined = [(CARDS[first], CARDS[second]) for first, second in dealt.tolist()]
        self._weights = np.ones(len(self._worlds))
        self._board: tuple[Card, ...] = ()
        self._strengths: Shorts | None = None
        self._shares: dict[bytes, Floats] = {}

    def mean(self, values: Floats) -> Floats:
        return np.asarray(self._weights @ values / self._weights.sum())

    def deal(self, street: str, cards: tuple[Card, ...]) -> Floats:
        """Returns the luck of the cards."""
        if len(self._board) > (size := {"flop": 0, "turn": 3, "river": 4}[street]):  # A new run.
            self._set_board(self._board[:size])
        before = self.mean(self.values())
        self._gone += cards
        self._set_board(self._board + cards)
        self._weights *= (MASKS[self._worlds] & card_sums(cards).mask == 0).all(axis=1)
        return self.mean(self.values()) - before

    def draw_lot(self, teller: TellsProbabilities, turn: _Turn, action: Action) -> Floats:
        """Returns the luck of the teller's having drawn that action."""
        (view, choices), chances = turn, {action: np.zeros(len(self._worlds))}
        for world in np.flatnonzero(self._weights):
            cards = self._imagined[world - 1] if world else view.hand
            told = checked_probabilities(teller, replace(view, hand=cards), choices)
            for each, chance in told.items():
                assert isinstance(each, Action)
                chances.setdefault(each, np.zeros(len(self._worlds)))[world] = chance
        if not chances[action][0]:
            raise InputError(f"the bot played {action}, to which its probabilities give no chance")
        values = {each: self._values_after(view, each) for each in chances}
        expected = sum(self.mean(chances[each][:, None] * values[each]) for each in chances)
        self._weights *= chances[action]
        return np.asarray(self.mean(values[action]) - expected)

    def values(self) -> Floats:
        """By world and seat."""
        return self._values(self.paid, self.is_in)

    def _values_after(self, view: PokerView, action: Action) -> Floats:
        """As if everyone called."""
        assert view.seat is not None
        paid, is_in = self.paid.copy(), self.is_in.copy()
        paid[view.seat] += action.amount - view.bets[view.seat] if action.amount else 0
        paid[view.seat] += view.to_call * (action.kind == "call")
        is_in[view.seat] = action != FOLD
        return self._values(
            np.where(is_in, np.minimum(paid.max(), self._stakes.stacks), paid), is_in
        )

    def _values(self, paid: Floats, is_in: Flags) -> Floats:
        values, floor, dead = -paid, 0.0, self._stakes.dead_money
        for level in sorted({*paid[is_in].tolist()}):
            top = level if level < paid[is_in].max() else paid.max()
            pot = dead + (np.clip(paid, floor, top) - floor).sum()
            values = values + pot * self._share(is_in & (paid >= level))
            floor, dead = level, 0
        return values

    def _share(self, contesting: Flags) -> Floats:
        """By world and seat."""
        if contesting.sum() == 1:
            return np.tile(contesting * 1.0, (len(self._worlds), 1))
        if (key := contesting.tobytes()) not in self._shares:
            if self._strengths is None:
                held, places = np.unique(self._worlds, return_inverse=True)
                self._strengths = strengths(self._boards(), held)[
                    :, places.reshape(-1, len(contesting))
                ]
            is_possible = (self._strengths != BLOCKED).all(axis=2, keepdims=True)
            values = self._strengths * contesting
            wins = (values == values.max(axis=2, keepdims=True)) & contesting
            shares = (wins * is_possible / wins.sum(axis=2, keepdims=True)).sum(axis=0)
            self._shares[key] = shares / np.maximum(is_possible.sum(axis=0), 1)
        return self._shares[key]

    def _boards(self) -> Ints:
        deck, board = sorted({*range(52)} - {*map(int, self._gone)}), [*map(int, self._board)]
        if board:
            return np.array([(*board, *more) for more in combinations(deck, 5 - len(board))])
        return self._rng.permuted(np.tile(deck, (_RUNOUTS, 1)), axis=1)[:, :5]

    def _set_board(self, board: tuple[Card, ...]) -> None:
        self._board, self._strengths, self._shares = board, None, {}
