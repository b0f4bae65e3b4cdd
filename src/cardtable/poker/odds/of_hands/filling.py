"""The kernels that deal the unknown cards of Omaha and stud, in every way or at random.

Cards are masks, as in `lookup`. Each card to be dealt has a slot, and the slots of one `Unknown`
lie together. A showdown is counted for each player by how many share each half of the pot with it.
Deals are gathered in blocks and then rated together, so that their look-ups can overlap.
"""

import threading
from collections.abc import Iterator
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import u64
from cardtable.poker.hands.variant_lookup import Evaluator, TwoAndThree, evaluator
from cardtable.poker.odds.calculation import MOST_TRIALS, EquityJob
from cardtable.poker.odds.of_hands.unknowns import HandsQuestion
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Ints, Rows, Shorts
from cardtable.support.kernels.compiled import count_bits, inlined, lean_kernel
from cardtable.support.kernels.generator import below, draw, next_bits, state_from
from cardtable.support.seeds import derive
from cardtable.support.workers import runs

NO_LOW = 11  # In place of the number who share the low.

_DEALS_IN_A_JOB = 250_000
_BLOCK = 256
_ONE = u64(1)
_SLOT = np.dtype(
    [
        ("owner", u64),
        ("pool", u64),
        ("later", u64),  # The slots of its `Unknown` that follow it.
        ("is_first", bool),  # Of those.
        ("by_rank", bool),
        ("beside_ranks", bool),
    ],
    align=True,
)


class PotShares(NamedTuple):
    """Numbers of showdowns."""

    shared: Ints  # By player, and how many take the high and the low with it. 0 is a loss.
    categories: Ints  # By player and the category of its high hand.

    @staticmethod
    def empty(players: int) -> "PotShares":
        return PotShares(np.zeros((players, 11, 12), np.int64), np.zeros((players, 10), np.int64))


class _Dealing(NamedTuple):
    """What one job works on."""

    slots: Rows
    known: BitsArray  # The players' cards, and then the board.
    hands: BitsArray  # The same with those dealt.
    by_rank: BitsArray  # Only those dealt by rank.
    block: BitsArray  # Each column is a deal, like `hands`.
    highs: Shorts  # By player and deal.
    lows: Shorts
    best: Shorts  # By deal.
    ways: Shorts  # By deal: how many have the best.
    categories: Bytes  # By value, or empty if they are not wanted.


class Filler:
    batch = 100_000
    most_trials = MOST_TRIALS

    def __init__(self, question: HandsQuestion, with_categories: bool) -> None:
        self._question, variant = question, question.variant
        self.stopped = threading.Event()
        self._high = _evaluator(question, 0)
        self._low = _evaluator(question, 1) if len(variant.rankings) == 2 else None
        self._categories = self._high.tables.categories[: None if with_categories else 0]
        slots = [
            (each.owner, each.pool, each.size - 1 - n, not n, each.by_rank, each.beside_ranks)
            for each in question.unknowns
            for n in range(each.size)
        ]
        self._slots = np.array(slots, _SLOT)
        self._deck = _cards(question.unknowns[-1].pool if slots else 0)

    def jobs(self) -> Iterator[EquityJob[PotShares]]:
        for deals in runs(self._question.deals, _DEALS_IN_A_JOB):
            yield EquityJob(partial(self._count, deals), len(deals))

    def sample(self, seed: int, trials: range) -> PotShares:
        sums, deck = PotShares.empty(self._question.players), np.array(self._deck, u64)
        state = state_from(derive(seed, "equity", trials.start))
        _sample(self._high, self._low, self._dealing(), deck, state, len(trials), sums)
        return sums

    def _count(self, deals: range) -> PotShares:
        sums, held = PotShares.empty(self._question.players), np.array(self._deal(deals.start), u64)
        _count(self._high, self._low, self._dealing(), held, held.copy(), len(deals), sums)
        return sums

    def _dealing(self) -> _Dealing:
        # Spare room after each, so that two threads never write to one line of the cache.
        players, masks = self._question.players, np.zeros((3, 32), u64)
        known, hands, by_rank = (row[: players + 1] for row in masks)
        known[:] = hands[:] = self._question.known
        block = np.zeros((players + 1, _BLOCK), u64)
        highs, lows = np.full((2, players, _BLOCK), NO_LOW, np.uint16)
        best, ways = np.zeros((2, _BLOCK), np.uint16)
        return _Dealing(
            self._slots, known, hands, by_rank, block, highs, lows, best, ways, self._categories
        )

    def _deal(self, number: int) -> list[int]:
        """The card in each slot, in the deal that `_count` reaches after so many others."""
        held: list[int] = []
        ways = self._question.deals
        for each in self._question.unknowns:
            ways //= comb(each.choices, each.size)
            choice, number = divmod(number, ways)
            cards = _cards(each.pool & ~sum(held))
            for later in reversed(range(each.size)):
                while choice >= (with_lowest := comb(len(cards) - 1, later)):
                    choice -= with_lowest
                    del cards[0]
                held.append(cards.pop(0))
        return held


def _evaluator(question: HandsQuestion, half: int) -> Evaluator:
    general = evaluator(question.variant, half)
    is_board_alone = all(each.owner == question.players for each in question.unknowns)
    if isinstance(general, TwoAndThree) and is_board_alone:
        return general.for_hands(question.known[:-1])
    return general


def _cards(mask: int) -> list[int]:
    return [1 << bit for bit in range(64) if mask >> bit & 1]


@inlined
def _lower_suits(cards: Bits) -> Bits:
    return cards >> u64(16) | cards >> u64(32) | cards >> u64(48)


@inlined
def _repeats_a_deal(slots: Rows, held: BitsArray, checked: int) -> bool:
    """Whether an unknown card is a lower suit of a rank that its owner was dealt by rank."""
    for ranked in range(checked):
        if not slots[ranked]["by_rank"]:
            break
        for other in range(ranked + 1, checked):
            is_beside = slots[other]["beside_ranks"] & (
                slots[other]["owner"] == slots[ranked]["owner"]
            )
            if is_beside and held[other] & _lower_suits(held[ranked]):
                return True
    return False


@inlined
def _keep(dealing: _Dealing, kept: int) -> int:
    """Add the deal to those kept in the block. Returns their new number."""
    for owner in range(len(dealing.hands)):
        dealing.block[owner, u64(kept)] = dealing.hands[owner]
    return kept + 1


@lean_kernel
def _share_out(values: Shorts, count: int, best: Shorts, ways: Shorts) -> None:
    """Turn each value into how many share the pot with that hand, or 0, or else `NO_LOW`."""
    for deal in range(count):
        best[deal] = ways[deal] = 0
    for player in range(len(values)):
        for deal in range(count):
            best[deal] = max(best[deal], values[player, deal])
    for player in range(len(values)):
        for deal in range(count):
            ways[deal] += values[player, deal] == best[deal]
    for player in range(len(values)):
        for deal in range(count):
            shared = ways[deal] * (values[player, deal] == best[deal])
            values[player, deal] = shared if best[deal] else NO_LOW


@lean_kernel
def _show_down(
    high: Evaluator, low: Evaluator | None, dealing: _Dealing, count: int, sums: PotShares
) -> None:
    highs, lows = dealing.highs, dealing.lows
    high.rate(dealing.block, count, highs)
    for player in range(len(highs) if len(dealing.categories) else 0):
        for deal in range(count):
            sums.categories[player, dealing.categories[highs[player, deal]]] += 1
    _share_out(highs, count, dealing.best, dealing.ways)
    if low is not None:
        low.rate(dealing.block, count, lows)
        _share_out(lows, count, dealing.best, dealing.ways)
    for player in range(len(highs)):
        for deal in range(count):
            sums.shared[player, highs[player, deal], lows[player, deal]] += 1


@lean_kernel
def _count(
    high: Evaluator,
    low: Evaluator | None,
    dealing: _Dealing,
    held: BitsArray,
    untried: BitsArray,
    deals: int,
    sums: PotShares,
) -> None:
    """Go on from the deal in `held` like an odometer. The cards of one `Unknown` always rise."""
    slots, hands = dealing.slots, dealing.hands
    used, checked, kept = u64(0), 0, 0
    for slot in range(len(slots)):
        used |= held[slot]
        hands[slots[slot]["owner"]] |= held[slot]
        untried[slot] = slots[slot]["pool"] & ~used & ~(held[slot] - _ONE)
        checked = slot + 1 if slots[slot]["beside_ranks"] else checked
    while deals:
        deals -= 1
        if not _repeats_a_deal(slots, held, checked):
            kept = _keep(dealing, kept)
        if kept == _BLOCK or not deals:
            _show_down(high, low, dealing, kept, sums)
            kept = 0
        turning = len(slots) - 1
        while turning >= 0:
            used ^= held[turning]
            hands[slots[turning]["owner"]] ^= held[turning]
            if count_bits(untried[turning]) > slots[turning]["later"]:
                break
            turning -= 1
        if turning < 0:
            return
        cards = untried[turning]
        for slot in range(turning, len(slots)):
            if slot > turning and slots[slot]["is_first"]:
                cards = slots[slot]["pool"] & ~used
            held[slot] = card = cards & ~(cards - _ONE)
            untried[slot] = cards = cards ^ card
            used ^= card
            hands[slots[slot]["owner"]] ^= card


@lean_kernel
def _sample(
    high: Evaluator,
    low: Evaluator | None,
    dealing: _Dealing,
    deck: BitsArray,
    state: Bits,
    trials: int,
    sums: PotShares,
) -> None:
    """One `Unknown` takes at most 7 cards and 40 of its 64 bits: a bias of under one in 10^7."""
    slots, known, hands, by_rank = dealing.slots, dealing.known, dealing.hands, dealing.by_rank
    ranked = kept = 0
    while ranked < len(slots) and slots[ranked]["by_rank"]:
        ranked += 1
    while trials:
        for owner in range(len(hands)):
            hands[owner], by_rank[owner] = known[owner], 0
        used = repeats = bits = u64(0)
        for slot in range(ranked):
            cards = slots[slot]["pool"] & ~used
            state, bits = next_bits(state)
            passed = below(bits, count_bits(cards))[1]
            for lower in range(3):
                cards &= cards - u64(u64(lower) < passed)
            card = cards & ~(cards - _ONE)
            used |= card
            hands[slots[slot]["owner"]] |= card
            by_rank[slots[slot]["owner"]] |= card
        slot = ranked
        while slot < len(slots):
            unknown, cards = slots[slot], u64(0)
            state, bits = next_bits(state)
            for _ in range(np.int64(unknown["later"]) + 1):
                bits, card = draw(deck, slot - ranked, len(deck), bits)
                while card & used:
                    state, bits = next_bits(state)
                    bits, card = draw(deck, slot - ranked, len(deck), bits)
                cards |= card
                slot += 1
            hands[unknown["owner"]] |= cards
            if unknown["beside_ranks"]:
                repeats |= cards & _lower_suits(by_rank[unknown["owner"]])
        if not repeats:
            kept, trials = _keep(dealing, kept), trials - 1
        if kept == _BLOCK or not trials:
            _show_down(high, low, dealing, kept, sums)
            kept = 0
