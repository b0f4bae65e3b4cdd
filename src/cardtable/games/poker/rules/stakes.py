"""A hand's options, laid out seat by seat."""

from msgspec import Struct


class Stakes(Struct, frozen=True):
    betting: str
    order: tuple[int, ...]  # The seats from the button's left round to the button.
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    ante_trimming: bool
    blinds: tuple[tuple[int, int, str], ...]  # Seat, amount and name, in the order posted.
    last_blind: int  # The seat to the right of the first to act.
    big_blind: int
    min_bet: int
    big_bet: int
    cap: int | None
    mucking: bool
    bomb_pot: bool
    bring_in: int
    runs: int
    dead_money: int = 0
    ties_by_suit: bool = False
