"""Hold'em in compiled code, for batches. It repeats `betting.py`, `pots.py` and `encoding.py`.

The antes and blinds are posted once by the real rules, and every hand starts as a copy of that.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.kit.compiled_games import OVER, CompiledGames, Dealing, bit, left_of, u64
from cardtable.poker.hands.lookup import NO_CARDS, Lookup, hand_value, lookup
from cardtable.support.kernels.arrays import Bits, Bytes, Flags, Floats, Ints, Rows, Singles
from cardtable.support.kernels.compiled import inlined, inlined_method

_FOLD, _CALL, _LEAST_RAISE = range(3)
_TURN, _RIVER = 2, 3
_YET_TO_ACT = -1
_NO_LIMIT, _POT_LIMIT, _FIXED_LIMIT = range(3)
_SEATS = 10

_GAME = np.dtype(
    [
        *[(name, "i8") for name in ("pot", "current_bet", "full_raise", "bets_made")],
        *[(name, "i4") for name in ("turn", "street", "still_in", "with_chips")],
        *[(name, "i8", (_SEATS,)) for name in ("stacks", "bets", "paid", "acted_at")],
        ("put_in", "f8", (4, _SEATS)),  # By street, as shares of all the chips.
        ("values", "u2", (_SEATS,)),
        ("raises", "u1", (4, _SEATS)),
        ("hands", "u1", (_SEATS, 2)),
        ("folded", "u1", (_SEATS,)),
        ("board", "u1", (5,)),
    ],
    align=True,
)


class HoldemStarts(NamedTuple):
    """Of the parts of an observation."""

    hand: int
    board: int
    street: int
    pot: int
    to_call: int
    button: int
    stacks: int
    bets: int
    folded: int
    chips_put_in: int
    raises: int


class HoldemTable(NamedTuple):
    players: int
    button: int
    chips: int
    limit: int
    cap: int
    min_bet: int
    big_bet: int
    dead_money: int
    stacks: Ints  # By seat, before the hand.
    antes: Ints
    ante_levels: Ints  # The most that a seat can win of each other seat's ante.
    bet_sizes: Floats


class CompiledHoldem(NamedTuple):
    games: Rows
    first: Rows  # One game, as it stands at the first turn.
    table: HoldemTable
    lookup: Lookup
    starts: HoldemStarts

    @inlined_method
    def begin(self, game: Any, cards: Bytes, picks: Bytes) -> int:
        players, first = self.table.players, self.first[0]
        game.pot, game.current_bet, game.bets_made = first.pot, first.current_bet, first.bets_made
        game.full_raise, game.turn, game.street = first.full_raise, first.turn, first.street
        game.still_in, game.with_chips = players, first.with_chips
        for place in range(players):
            seat = left_of(self.table.button, place + 1, players)
            game.hands[seat, 0], game.hands[seat, 1] = cards[place], cards[players + place]
            game.stacks[seat], game.acted_at[seat] = first.stacks[seat], _YET_TO_ACT
            game.bets[seat] = game.paid[seat] = first.bets[seat]
            game.folded[seat] = False
            for street in range(4):
                game.put_in[street, seat] = game.raises[street, seat] = 0
        for each in range(5):
            game.board[each] = cards[2 * players + each]
        return int(game.turn)

    @inlined_method
    def move(self, game: Any, action: int) -> int:
        table, seat = self.table, game.turn
        if action == _FOLD:
            game.folded[seat] = True
            game.still_in -= 1
            game.with_chips -= 1
        else:
            if action != _CALL:
                least, most = _amounts(table, game)
                added = _total(table, game, action, least, most) - game.current_bet
                game.bets_made += _is_full(table, game, added)
                game.full_raise = max(game.full_raise, added)
                game.current_bet += added
                game.raises[game.street, seat] = min(game.raises[game.street, seat] + 1, 4)
            chips = _to_call(game)
            _put_in(game, seat, chips)
            game.put_in[game.street, seat] += chips / table.chips
            game.acted_at[seat] = game.current_bet
        game.turn = _next_turn(table, game, seat)
        if game.turn == OVER:
            _close_round(table, game)
            if game.still_in > 1 and game.with_chips > 1 and game.street < _RIVER:
                game.street += 1
                game.full_raise = table.big_bet if game.street >= _TURN else table.min_bet
                game.turn = _next_turn(table, game, table.button)
        return int(game.turn)

    @inlined_method
    def look(self, game: Any, numbers: Singles) -> Bits:
        table, starts, me, players = self.table, self.starts, game.turn, self.table.players
        numbers[starts.hand + game.hands[me, 0]] = numbers[starts.hand + game.hands[me, 1]] = 1
        for each in range(game.street + 2 if game.street else 0):
            numbers[starts.board + game.board[each]] = 1
        numbers[starts.street + game.street] = 1
        numbers[starts.pot] = game.pot / table.chips
        numbers[starts.to_call] = _to_call(game) / table.chips
        for place in range(players):
            seat = left_of(me, place, players)
            numbers[starts.button + place] = seat == table.button
            numbers[starts.stacks + place] = game.stacks[seat] / table.chips
            numbers[starts.bets + place] = game.bets[seat] / table.chips
            numbers[starts.folded + place] = game.folded[seat]
            for street in range(game.street + 1):
                numbers[starts.chips_put_in + street * players + place] = game.put_in[street, seat]
                numbers[starts.raises + street * players + place] = game.raises[street, seat] / 4
        legal = bit(_FOLD) | bit(_CALL)
        if _may_raise(table, game):
            least, most = _amounts(table, game)
            for action in range(_LEAST_RAISE, _LEAST_RAISE + len(table.bet_sizes) + 2):
                if least <= _total(table, game, action, least, most) <= most:
                    legal |= bit(action)
        return legal

    @inlined_method
    def pay(self, game: Any, rewards: Floats, won: Flags) -> None:
        table, tables, key, mask = self.table, self.lookup, NO_CARDS, u64(0)
        for each in range(5):
            key, mask = key + tables.keys[game.board[each]], mask | tables.masks[game.board[each]]
        for seat in range(table.players):
            game.values[seat] = not game.folded[seat]
            if game.still_in > 1 and not game.folded[seat]:
                one, other = game.hands[seat, 0], game.hands[seat, 1]
                own = tables.masks[one] | tables.masks[other]
                game.values[seat] = hand_value(
                    tables, key + tables.keys[one] + tables.keys[other], mask | own
                )
        taken = 0
        while taken < game.pot:
            taken = _pay_next_pot(table, game, taken, won)
        for seat in range(table.players):
            rewards[seat] = game.stacks[seat] - table.stacks[seat]


def compiled(
    stakes: Stakes,
    first: PokerView,
    bet_sizes: Sequence[float],
    starts: Mapping[str, int],
    size: int,
) -> CompiledGames:
    """`first` is the view of the first seat to act."""
    players, stacks = first.players, np.array(stakes.stacks)
    antes = stacks - first.stacks - first.bets
    table = HoldemTable(
        *(players, first.button, sum(first.stacks) + first.pot),
        limit=("no-limit", "pot-limit", "fixed-limit").index(stakes.betting),
        cap=stakes.cap or 2**62,
        min_bet=stakes.min_bet,
        big_bet=stakes.big_bet,
        dead_money=stakes.dead_money,
        stacks=stacks,
        antes=antes,
        ante_levels=np.where(stakes.ante_trimming & (antes < stakes.antes), antes, antes.max()),
        bet_sizes=np.array(bet_sizes, float),
    )
    games = np.zeros(size + 1, _GAME)
    start = games[size]
    start["stacks"][:players], start["bets"][:players], start["pot"] = (
        first.stacks,
        first.bets,
        first.pot,
    )
    start["turn"], start["street"], start["full_raise"] = (
        first.seat,
        bool(first.board),
        table.min_bet,
    )
    start["with_chips"] = np.count_nonzero(first.stacks)
    for _, amount, name in stakes.blinds:
        start["bets_made"] += amount > start["current_bet"] and name != "small blind"
        start["current_bet"] = max(start["current_bet"], amount)
    rules = CompiledHoldem(games[:size], games[size:], table, lookup(), HoldemStarts(**starts))
    dealing = Dealing(np.arange(52, dtype=np.uint8), 2 * players + 5, np.zeros(0, np.int64))
    # Each raise is a full one or an all-in, and everyone may have to answer it.
    raises = max(stakes.stacks) // min(stakes.min_bet, stakes.big_bet) + players
    return CompiledGames(rules, dealing, players * (4 + min(raises, 4 * table.cap + players)))


@inlined
def _to_call(game: Any) -> int:
    return int(min(game.current_bet - game.bets[game.turn], game.stacks[game.turn]))


@inlined
def _put_in(game: Any, seat: int, chips: int) -> None:
    """Or give back, if they are below 0."""
    game.with_chips += (game.stacks[seat] > chips) - (game.stacks[seat] > 0)
    game.stacks[seat] -= chips
    game.bets[seat] += chips
    game.paid[seat] += chips
    game.pot += chips


@inlined
def _is_full(table: HoldemTable, game: Any, added: int) -> bool:
    return bool(added * (2 if table.limit == _FIXED_LIMIT else 1) >= game.full_raise)


@inlined
def _may_raise(table: HoldemTable, game: Any) -> bool:
    seat, current = game.turn, game.current_bet
    if game.bets[seat] + game.stacks[seat] <= current or game.bets_made >= table.cap:
        return False
    if game.acted_at[seat] != _YET_TO_ACT and not _is_full(
        table, game, current - game.acted_at[seat]
    ):
        return False
    could_call = False
    for other in range(table.players):
        has_more = game.stacks[other] + game.bets[other] > current
        could_call |= has_more & (other != seat) & (not game.folded[other])
    return could_call


@inlined
def _amounts(table: HoldemTable, game: Any) -> tuple[int, int]:
    all_in = most = game.bets[game.turn] + game.stacks[game.turn]
    least = game.current_bet + game.full_raise
    if table.limit == _POT_LIMIT:
        most = max(least, game.current_bet + game.pot + _to_call(game))
    elif table.limit == _FIXED_LIMIT:
        most = least
    return min(least, all_in), min(most, all_in)


@inlined
def _total(table: HoldemTable, game: Any, action: int, least: int, most: int) -> int:
    if action == _LEAST_RAISE:
        return least
    if action > _LEAST_RAISE + len(table.bet_sizes):
        return most
    highest = 0
    for seat in range(table.players):
        highest = max(highest, game.bets[seat])
    added = np.rint(table.bet_sizes[action - _LEAST_RAISE - 1] * (game.pot + _to_call(game)))
    return highest + int(min(added, most + 1))


@inlined
def _next_turn(table: HoldemTable, game: Any, after: int) -> int:
    for steps in range(1, table.players + 1 if game.still_in > 1 else 0):
        seat = left_of(after, steps, table.players)
        if game.stacks[seat] and not game.folded[seat]:
            has_a_choice = game.with_chips > 1
            for other in range(0 if has_a_choice else table.players):
                has_a_choice |= game.bets[other] > game.bets[seat] and not game.folded[other]
            return seat if has_a_choice and game.acted_at[seat] != game.current_bet else OVER
    return OVER


@inlined
def _close_round(table: HoldemTable, game: Any) -> None:
    top = matched = 0
    for seat in range(1, table.players):
        matched = max(matched, min(game.bets[seat], game.bets[top]))
        top = seat if game.bets[seat] > game.bets[top] else top
    _put_in(game, top, matched - game.bets[top])
    for seat in range(table.players):
        game.bets[seat], game.acted_at[seat] = 0, _YET_TO_ACT
    game.current_bet = game.bets_made = 0


@inlined
def _pay_next_pot(table: HoldemTable, game: Any, taken: int, won: Flags) -> int:
    """Those who have no claim on a later pot lose their value. Returns the chips paid so far."""
    level, best, winners, reach = (2**62, 0), 0, 0, table.dead_money
    for seat in range(table.players):
        if game.values[seat]:
            own = table.ante_levels[seat], game.paid[seat]
            level = own if own < level else level
            winners = 1 if game.values[seat] > best else winners + (game.values[seat] == best)
            best = max(best, game.values[seat])
    is_last = True
    for seat in range(table.players):
        reach += min(table.antes[seat], level[0]) + min(game.paid[seat], level[1])
        is_last &= not game.values[seat] or (table.ante_levels[seat], game.paid[seat]) == level
    chips = max((game.pot if is_last else reach) - taken, 0)
    share, odd = divmod(chips, winners)
    for steps in range(1, table.players + 1):
        seat = left_of(table.button, steps, table.players)
        if chips and game.values[seat] == best:
            game.stacks[seat] += share + (odd > 0)
            won[seat], odd = True, odd - 1
        if (table.ante_levels[seat], game.paid[seat]) == level:
            game.values[seat] = 0
    return taken + chips
