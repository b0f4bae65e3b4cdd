"""What the seats are called."""

from functools import lru_cache

from cardtable.games.poker.rules.stakes import Stakes

POSITIONS = ("UTG", "MP", "HJ", "CO", "BTN", "SB", "BB")


def positions(stakes: Stakes) -> tuple[str, ...]:
    """By seat. Stud has none."""
    return ("",) * len(stakes.order) if stakes.bring_in else _named(stakes.order, stakes.blinds)


@lru_cache(maxsize=1024)
def _named(order: tuple[int, ...], blinds: tuple[tuple[int, int, str], ...]) -> tuple[str, ...]:
    names = [""] * len(order)
    usual = order[0 if len(order) == 2 else 1]
    big = next((seat for seat, _, name in blinds if name == "big blind"), usual)
    is_button_blind = big == order[-1] and (len(order) > 2 or len(blinds) == 1)
    first = 0 if is_button_blind else order.index(big) + 1
    for place, seat in enumerate(order):
        if place < first:
            names[seat] = "BB" if seat == big else "SB"
        elif (behind := len(order) - 1 - place) < 3:
            names[seat] = ("BTN", "CO", "HJ")[behind]
        else:
            names[seat] = "UTG" if place == first else "MP"
    if len(order) == 2 and first == 1:
        names[order[1]] = "SB"  # Heads-up the button is the small blind.
    return tuple(names)
