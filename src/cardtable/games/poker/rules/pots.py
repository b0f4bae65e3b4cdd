"""Main pot and side pots."""

from msgspec import Struct

from cardtable.games.poker.rules.betting import Betting
from cardtable.games.poker.rules.stakes import Stakes


class Pot(Struct, frozen=True):
    chips: int
    claimants: tuple[int, ...]  # From the button's left.


def make_pots(betting: Betting, stakes: Stakes) -> list[Pot]:
    """A pot for each all-in level, the main pot first."""
    antes, paid = betting.antes, betting.paid
    if not any(antes) and len({paid[seat] for seat in betting.still_in}) == 1:
        return [Pot(betting.pot, tuple(betting.still_in))] if betting.pot else []
    # A level is the most that a seat can win of each other seat's ante, and of its bets.
    levels = {
        seat: (antes[seat] if paid_short_ante(seat, betting, stakes) else max(antes), paid[seat])
        for seat in betting.still_in
    }
    *lower, top = sorted(set(levels.values()))
    reach = {
        level: stakes.dead_money
        + sum(min(ante, level[0]) for ante in antes)
        + sum(min(bet, level[1]) for bet in paid)
        for level in lower
    }
    reach[top] = betting.pot
    pots, taken = [], 0
    for level, chips in reach.items():
        if chips > taken:
            pots.append(Pot(chips - taken, tuple([s for s in levels if levels[s] >= level])))
            taken = chips
    return pots


def paid_short_ante(seat: int, betting: Betting, stakes: Stakes) -> bool:
    return stakes.ante_trimming and betting.antes[seat] < stakes.antes[seat]


def split(chips: int, ways: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first of them."""
    share, odd = divmod(chips, ways)
    return (share + 1,) * odd + (share,) * (ways - odd)
