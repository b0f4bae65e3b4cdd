"""Many games at once in compiled code: what a game provides, and the loop that steps them.

A game's compiled rules repeat its real ones for speed alone, so a test holds them equal move for
move. They are a `NamedTuple` whose `games` has a row for each game, with four inlined methods.
"""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from cardtable.support.kernels.arrays import (
    Bits,
    BitsArray,
    Bytes,
    Flags,
    Floats,
    Ints,
    Rows,
    Singles,
)
from cardtable.support.kernels.compiled import claim, count_bits, inlined, lean_kernel, lowest_bit
from cardtable.support.kernels.generator import below, draw, next_bits

u64 = np.uint64

MOST_ACTIONS = 64  # The legal ones are the bits of one number.
MOST_MOVES = 70_000
RUN = 256  # Games that a thread takes at a time.
OVER = -1

PLACE = np.dtype(
    [
        ("chance", "u8"),  # The state of its own generator, so that threads change nothing.
        ("legal", "u8"),
        ("side", "i4"),  # Of the next three. The other side has the last game that ended.
        ("moves", "i4", 2),
        ("cards", "u1", (2, 52)),
        ("picks", "u1", (2, 2)),
    ],
    align=True,
)


class CompiledRules(Protocol):
    """`begin` and `move` return the seat to act, or `OVER`."""

    @property
    def games(self) -> Rows: ...

    def begin(self, game: Any, cards: Bytes, picks: Bytes) -> int: ...

    def move(self, game: Any, action: int) -> int: ...

    def look(self, game: Any, numbers: Singles) -> Bits:
        """Fill in the observation, which is all 0, and return the legal actions."""

    def pay(self, game: Any, rewards: Floats, won: Flags) -> None: ...


class Dealing(NamedTuple):
    deck: Bytes
    cards: int  # The most that a game deals.
    picks: Ints  # For each of the dealer's picks, how many there are to pick from.


class CompiledGames(NamedTuple):
    rules: CompiledRules
    dealing: Dealing
    most_moves: int


class Arrays(NamedTuple):
    observation: Singles
    mask: NDArray[np.int8]
    seat: Ints
    rewards: Floats
    done: Flags
    won: Flags


@lean_kernel
def step_all(
    rules: CompiledRules,
    dealing: Dealing,
    places: Rows,
    moves: Bytes,
    actions: Ints,
    out: Arrays,
    runs: Ints,
) -> None:
    """With no `actions`, every game starts anew. `moves` is by place, side and move."""
    while True:
        first = RUN * claim(runs)
        if first >= len(places):
            return
        for number in range(first, min(first + RUN, len(places))):
            place, game, seat = places[number], rules.games[number], OVER
            for each in range(out.won.shape[1]):
                out.rewards[number, each], out.won[number, each] = 0, False
            if len(actions):
                moves[number, place.side, place.moves[place.side]] = actions[number]
                place.moves[place.side] += 1
                seat = rules.move(game, actions[number])
            out.done[number] = is_done = seat == OVER and len(actions) > 0
            if is_done:
                rules.pay(game, out.rewards[number], out.won[number])
                place.side = 1 - place.side
            while seat == OVER:  # A deal that decides itself is passed over.
                _deal(place, dealing)
                seat = rules.begin(game, place.cards[place.side], place.picks[place.side])
            numbers, mask = out.observation[number], out.mask[number]
            for each in range(len(numbers)):
                numbers[u64(each)] = 0
            place.legal = legal = rules.look(game, numbers)
            for each in range(len(mask)):
                mask[u64(each)] = legal >> u64(each) & u64(1)
            out.seat[number] = seat


@lean_kernel
def first_illegal(places: Rows, actions: Ints) -> int:
    for number in range(len(places)):
        action = u64(actions[number])
        if action >= MOST_ACTIONS or not places[number].legal >> action & u64(1):
            return number
    return -1


@lean_kernel
def draw_actions(places: Rows, chance: BitsArray, actions: Ints) -> None:
    state = chance[0]
    for number in range(len(places)):
        legal = places[number].legal
        state, bits = next_bits(state)
        for _ in range(below(bits, count_bits(legal))[1]):
            legal &= legal - u64(1)
        actions[number] = lowest_bit(legal)
    chance[0] = state


@inlined
def mark_cards(numbers: Singles, start: int, cards: Bits) -> None:
    """`cards` has a bit for each card's number."""
    while cards:
        numbers[u64(start) + lowest_bit(cards)] = 1
        cards &= cards - u64(1)


@inlined
def bit(number: int) -> Bits:
    return u64(1) << u64(number)


@inlined
def left_of(seat: int, steps: int, players: int) -> int:
    """Without a division, which would take longer than a move. `steps` is at most `players`."""
    return seat + steps - players if seat + steps >= players else seat + steps


@inlined
def _deal(place: Any, dealing: Dealing) -> None:
    deck, size, bits = place.cards[place.side], len(dealing.deck), u64(0)
    for each in range(size):
        deck[each] = dealing.deck[each]
    for each in range(dealing.cards):
        if each % 4 == 0:
            place.chance, bits = next_bits(place.chance)
        bits = draw(deck, each, size, bits)[0]
    for each in range(len(dealing.picks)):
        place.chance, bits = next_bits(place.chance)
        place.picks[place.side, each] = below(bits, dealing.picks[each])[1]
    place.moves[place.side] = 0
