"""Hold'em's options, and the stakes that they come to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from cardtable.engine.options import option
from cardtable.engine.rules import Rules
from cardtable.errors import InputError, whole_number
from cardtable.games.holdem.actions import Action
from cardtable.games.holdem.events import HoldemView
from cardtable.games.holdem.stakes import Stakes

MOST_CHIPS = 10**14  # Ten such stacks still add up exactly in any reader of JSON.

BySeat = int | tuple[int, ...]


class _Derived(int):
    """An option that was left out. After `dataclasses.replace` it follows the others again."""


@dataclass(frozen=True, kw_only=True)
class HoldemOptions(Rules[HoldemView, Action]):
    players: int = option(6, "2 to 10")
    betting: Literal["no-limit", "pot-limit", "fixed-limit"] = option(
        "no-limit", "no-limit, pot-limit or fixed-limit"
    )
    big_blind: int = option(2, "in chips")
    small_blind: int | None = option(None, "none: half the big blind, rounded down")
    stack: BySeat = option(200, "one for all, or seat by seat: 200,150,80")
    ante: BySeat = option(0, "one for all, or seat by seat")
    cap: int | None = option(4, "the most bets on a street in fixed-limit, or none")
    button: int | None = option(None, "its seat; none: the last")
    straddles: tuple[int, ...] = option((), "more blinds, from the big blind's left: 4,8")
    posts: BySeat = option(0, "live blinds out of turn, seat by seat")
    big_blind_ante: int = option(0, "an ante that the big blind pays for the table")
    ante_trimming: bool = option(True, "a short ante wins only that much of each other ante")
    min_bet: int | None = option(None, "the least bet, and the small bet; none: the big blind")
    big_bet: int | None = option(None, "the bet on turn and river in fixed-limit; none: twice that")
    mucking: bool = option(False, "ask at the showdown whether to show or muck")
    bomb_pot: bool = option(False, "antes, no blinds, and no betting before the flop")

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number("big_blind", self.big_blind, 0 if self.min_bet else 1, MOST_CHIPS)
        whole_number("big_blind_ante", self.big_blind_ante, 0, MOST_CHIPS)
        if self.cap is not None:
            whole_number("cap", self.cap, 1)
        # Some real hands have a small blind alone; they come with a minimum bet of their own.
        self._settle(
            "small_blind", self.big_blind // 2, 0, None if self.min_bet else self.big_blind
        )
        self._settle("big_bet", 2 * self._settle("min_bet", self.big_blind, 1), 1, 2 * MOST_CHIPS)
        self._settle("button", self.players - 1, 0, self.players - 1)
        if len(self.straddles) > self.players - 2:
            raise InputError(f"straddles: only {self.players - 2} seats follow the big blind")
        for straddle in self.straddles:
            whole_number("a straddle", straddle, 0, MOST_CHIPS)
        _ = self.stakes  # This checks the options that go seat by seat.

    @cached_property
    def stakes(self) -> Stakes:
        assert self.button is not None
        assert self.small_blind is not None
        assert self.min_bet is not None
        assert self.big_bet is not None
        order = tuple((self.button + 1 + place) % self.players for place in range(self.players))
        posters = order[::-1] if self.players == 2 else order
        amounts = [int(self.small_blind), self.big_blind, *self.straddles]
        names = ["small blind", "big blind", *["straddle"] * len(self.straddles)]
        blinds = list(zip(posters, amounts, names, strict=False))
        last_blind = max(reversed(blinds), key=lambda blind: blind[1])
        blinds += [(seat, post, "post") for seat, post in enumerate(self._by_seat("posts", 0))]
        antes = list(self._by_seat("ante", 0))
        antes[posters[1]] += self.big_blind_ante
        if self.bomb_pot:
            if not any(antes):
                raise InputError("a bomb pot is made of antes: give the option ante too")
            if any(amount for _, amount, _ in blinds[2:]):
                raise InputError("a bomb pot has no blinds, so it takes no straddles or posts")
            blinds = []
        is_fixed = self.betting == "fixed-limit"
        return Stakes(
            betting=self.betting,
            order=order,
            stacks=self._by_seat("stack", 1),
            antes=tuple(antes),
            ante_trimming=self.ante_trimming,
            blinds=_one_each([blind for blind in blinds if blind[1]]),
            last_blind=last_blind[0] if last_blind[1] else order[-1],
            big_blind=self.big_blind,
            min_bet=int(self.min_bet),
            big_bet=int(self.big_bet if is_fixed else self.min_bet),
            cap=self.cap if is_fixed else None,
            mucking=self.mucking,
            bomb_pot=self.bomb_pot,
        )

    def options(self) -> dict[str, Any]:
        return {k: int(v) if type(v) is _Derived else v for k, v in super().options().items()}

    def _settle(self, name: str, default: int, least: int, most: int | None = None) -> int:
        """Fill in an option that follows from others, so that a record states it outright."""
        given = getattr(self, name)
        is_derived = given is None or type(given) is _Derived
        most = MOST_CHIPS if most is None else most
        value = whole_number(name, default if is_derived else given, least, most)
        object.__setattr__(self, name, _Derived(value) if is_derived else value)
        return value

    def _by_seat(self, name: str, least: int) -> tuple[int, ...]:
        value = getattr(self, name)
        values = value if isinstance(value, tuple) else (value,) * self.players
        if len(values) != self.players:
            raise InputError(f"{name} has {len(values)} values for {self.players} players")
        return tuple(whole_number(name, value, least, MOST_CHIPS) for value in values)


def _one_each(blinds: list[tuple[int, int, str]]) -> tuple[tuple[int, int, str], ...]:
    seats = [seat for seat, _, _ in blinds]
    for seat in seats:
        if seats.count(seat) > 1:
            raise InputError(f"posts: seat {seat} has a blind to pay already, so give it 0")
    return tuple(blinds)
