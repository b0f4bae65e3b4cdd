"""What is raised to before the flop, written like `2.5,3; 3x; 2.3x,all-in`."""

import re
from functools import cache

from cardtable.errors import InputError, quoted
from cardtable.poker.solver.preflop.betting import PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.poker.solver.tree.amounts import amount_of, nearest
from cardtable.poker.solver.tree.sizes import BetSize, read_size

MOST_SIZES = 4

_SHORT = 25  # Blinds. With no more, every raise is smaller.
_COMMITTED = 0.4  # A usual raise of this much of the stack might as well be all in.
_LARGEST = 10  # Pots after a call. A larger all-in is not among the usual raises.
_STEP = BLIND // 4


def raises_at(state: PreflopState) -> list[PreflopPlay]:
    """The smallest first."""
    if not (legal := state.totals):
        return []
    given = read_preflop_sizes(state.table.sizes)
    if state.raises < len(given) and given[state.raises] is not None:
        totals = [total_by(size, state) for size in given[state.raises] or ()]
    else:
        totals = _usual(state)
    return [state.raise_to(n) for n in sorted({min(max(n, legal[0]), legal[-1]) for n in totals})]


def total_by(size: BetSize, state: PreflopState) -> int:
    if size.fixed:
        return nearest(BLIND, size.fixed.value)
    if size.of_bet:
        return nearest(state.bet, size.of_bet)
    if size.of_pot:
        return state.bet + nearest(state.pot + state.to_call, size.of_pot)
    return state.all_in


@cache
def read_preflop_sizes(text: str) -> list[list[BetSize] | None]:
    """For the first raise, the second and so on. `None` leaves that raise as usual."""
    groups = [re.findall(r"[^\s,]+", group) for group in text.lower().split(";")]
    if max(map(len, groups)) > MOST_SIZES:
        raise InputError(f"a raise can have at most {MOST_SIZES} sizes before the flop")
    return [[read_total(w) for w in words if w != "none"] if words else None for words in groups]


def read_total(word: str) -> BetSize:
    """A bare number is the total in big blinds."""
    if re.fullmatch(r"[0-9]{0,6}\.?[0-9]{1,9}(bb)?", word):
        if (amount := amount_of("a raise", word)).value < 2:
            raise InputError(f"a raise is to 2 big blinds at least, not {word}")
        return BetSize(fixed=amount)
    if re.fullmatch(r"[0-9.]+[%x]|all-?in|a|pot", word):
        return read_size(word, "raise")
    raise InputError(
        f"{quoted(word)} is no size of raise: write the total in big blinds, like 2.5, "
        "a multiple of the bet, like 3x, a share of the pot, like 75%, or all-in"
    )


def _usual(state: PreflopState) -> list[int]:
    """Larger out of position, and by one bet for each caller."""
    table, all_in, bet, place = state.table, state.all_in, state.bet, state.table.place_after_flop
    rivals = [seat for seat in state.seats if seat != state.player]
    matched = [seat for seat in rivals if state.entered >> seat & 1 and state.bets[seat] == bet]
    is_first = all(place(state.player) < place(seat) for seat in matched or rivals)
    is_short = all_in <= _SHORT * max(*table.blinds, BLIND)
    if not state.raises and not matched:
        times = 2.25 + 0.75 * is_first - 0.25 * is_short
    elif not state.raises:
        times = 2.5 + len(matched) + is_first - is_short
    elif state.raises == 1:
        times = 2.5 + max(len(matched), 1) + 1.25 * is_first - is_short
    else:
        times = 2.3 + 0.3 * is_first
    total = round(times * bet / _STEP) * _STEP
    if total >= _COMMITTED * all_in or state.raises > 2:
        return [all_in]
    may_shove = table.betting == "no-limit" and all_in <= _LARGEST * (state.pot + state.to_call)
    return [total, all_in] if may_shove else [total]
