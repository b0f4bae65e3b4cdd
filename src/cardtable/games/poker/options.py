"""The options of poker games, and the stakes that they come to."""

import dataclasses
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from msgspec.structs import replace

from cardtable.display.controls import SeatNumber
from cardtable.engine.options import option
from cardtable.engine.rules import Rules
from cardtable.errors import InputError, whole_number
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.poker.hands.variants import Variant

MOST_CHIPS = 10**14  # Ten such stacks still add up exactly in any reader of JSON.

BySeat = int | tuple[int, ...]
Limit = Literal["no-limit", "pot-limit", "fixed-limit"]


def betting_option(usual: Limit) -> Limit:
    return option(usual, "no-limit, pot-limit or fixed-limit")


class DerivedInt(int):
    """An option that was left out. After `dataclasses.replace` it follows the others again."""


class DerivedText(str):
    """The same, for a word."""


@dataclass(frozen=True, kw_only=True)
class PokerOptions(Rules[PokerView, Action]):
    """What every poker game has. Subclasses declare the options, in the order that suits them."""

    score_unit = "chips"
    seats = range(2, 11)
    rules_version = 2

    if TYPE_CHECKING:
        betting: Limit
        stack: BySeat
        ante: BySeat
        cap: int | None
        ante_trimming: bool
        min_bet: int | None
        big_bet: int | None
        mucking: bool

    @property
    @abstractmethod
    def variant(self) -> Variant: ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.players > self.variant.most_players:
            most = self.variant.most_players
            raise InputError(f"the deck has cards for {most} players of this {self.name}")
        if self.cap is not None:
            whole_number("cap", self.cap, 1)
        _ = self.stakes  # This checks the other options, and fills in those left out.

    @property
    def variant_name(self) -> str:
        """Such as omaha-hi-lo, whether that was asked for by its name or by an option."""
        is_split = len(self.variant.rankings) > 1
        return f"{self.name.removesuffix('-hi-lo')}-hi-lo" if is_split else self.name

    @cached_property
    def stakes(self) -> Stakes:
        return self._stakes()

    def options(self) -> dict[str, Any]:
        return self._plain_options.copy()

    @cached_property
    def _plain_options(self) -> dict[str, Any]:
        plain: dict[type, type] = {DerivedInt: int, DerivedText: str}
        values = super().options().items()
        return {k: plain[type(v)](v) if type(v) in plain else v for k, v in values}

    def restacked(self, stack: BySeat) -> Self:
        """As `dataclasses.replace`, but much quicker. Only an ante for the table needs more."""
        if getattr(self, "big_blind_ante", 0):
            return dataclasses.replace(self, stack=stack)
        game = object.__new__(type(self))
        vars(game).update(vars(self), stack=stack, _plain_options=self.options() | {"stack": stack})
        vars(game)["stakes"] = replace(self.stakes, stacks=game._by_seat("stack", 1))
        return game

    def big_blind_seat(self) -> int | None:
        return None

    def has_small_blind(self) -> bool:
        return False

    def has_button_blind(self) -> bool:
        return False

    @abstractmethod
    def _stakes(self) -> Stakes: ...

    def _common_stakes(self, min_bet: int, button: int) -> Stakes:
        """Without blinds or a bring-in."""
        big_bet = self._settle("big_bet", 2 * min_bet, 1, 2 * MOST_CHIPS)
        is_fixed = self.betting == "fixed-limit"
        return Stakes(
            betting=str(self.betting),
            order=(*range(button + 1, self.players), *range(button + 1)),
            stacks=self._by_seat("stack", 1),
            antes=self._by_seat("ante", 0),
            ante_trimming=self.ante_trimming,
            blinds=(),
            last_blind=button,
            big_blind=min_bet,
            min_bet=min_bet,
            big_bet=big_bet if is_fixed else min_bet,
            cap=self.cap if is_fixed else None,
            mucking=self.mucking,
            bomb_pot=False,
            bring_in=0,
            runs=1,
        )

    def _settle(self, name: str, default: int, least: int, most: int | None = None) -> int:
        """Fill in an option that follows from others, so that a record states it outright."""
        given = getattr(self, name)
        is_derived = given is None or type(given) is DerivedInt
        most = MOST_CHIPS if most is None else most
        value = whole_number(name, default if is_derived else given, least, most)
        object.__setattr__(self, name, DerivedInt(value) if is_derived else value)
        return value

    def _by_seat(self, name: str, least: int) -> tuple[int, ...]:
        value = getattr(self, name)
        if not isinstance(value, tuple):
            return (whole_number(name, value, least, MOST_CHIPS),) * self.players
        if len(value) != self.players:
            raise InputError(f"{name} has {len(value)} values for {self.players} players")
        return tuple([whole_number(name, each, least, MOST_CHIPS) for each in value])


@dataclass(frozen=True, kw_only=True)
class BlindOptions(PokerOptions):
    earlier_rules: ClassVar[Mapping[int, Mapping[str, object]]] = {1: {"ante_first": True}}

    players: int = option(6, "2 to 10")
    betting: Limit = betting_option("no-limit")
    big_blind: int = option(2, "in chips")
    small_blind: int | None = option(None, "none: half the big blind, rounded down")
    stack: BySeat = option(200, "one for all, or seat by seat: 200,150,80")
    ante: BySeat = option(0, "one for all, or seat by seat")
    cap: int | None = option(4, "the most bets on a street in fixed-limit, or none")
    button: SeatNumber | None = option(None, "its seat; none: the last")
    straddles: tuple[int, ...] = option((), "more blinds, from the big blind's left: 4,8")
    posts: BySeat = option(0, "live blinds out of turn, seat by seat")
    big_blind_ante: int = option(0, "an ante that the big blind pays for the table")
    ante_trimming: bool = option(True, "a short ante wins only that much of each other ante")
    min_bet: int | None = option(None, "the least bet, and the small bet; none: the big blind")
    big_bet: int | None = option(None, "the later bets in fixed-limit; none: twice the small bet")
    mucking: bool = option(False, "ask at the showdown whether to show or muck")
    big_blind_position: int | None = option(None, "seats left of the button; none: as usual")
    dead_money: int = option(0, "chips that the house puts in the pot")
    ante_first: bool = option(False, "a short big blind pays the table's ante before the blind")

    def big_blind_seat(self) -> int:
        blinds = self._blinds(self.stakes.order, 0)
        return next(seat for seat, _, name in blinds if name == "big blind")

    def has_small_blind(self) -> bool:
        return any(name == "small blind" for _, _, name in self.stakes.blinds)

    def _stakes(self) -> Stakes:
        has_own_min = bool(self.min_bet) and type(self.min_bet) is not DerivedInt
        whole_number("big_blind", self.big_blind, 0 if has_own_min else 1, MOST_CHIPS)
        whole_number("big_blind_ante", self.big_blind_ante, 0, MOST_CHIPS)
        # Some real hands have a small blind alone; they come with a minimum bet of their own.
        small = self._settle(
            "small_blind", self.big_blind // 2, 0, None if has_own_min else self.big_blind
        )
        min_bet = self._settle("min_bet", self.big_blind, 1)
        button = self._settle("button", self.players - 1, 0, self.players - 1)
        stakes = self._common_stakes(min_bet, button)

        blinds = self._blinds(stakes.order, small)
        last_blind = max(reversed(blinds), key=lambda blind: blind[1])
        payer = next(seat for seat, _, name in blinds if name == "big blind")
        antes = list(stakes.antes)
        antes[payer] += self._ante_for_the_table(stakes.stacks[payer] - antes[payer])
        blinds += [(seat, post, "post") for seat, post in enumerate(self._by_seat("posts", 0))]
        return replace(
            stakes,
            antes=tuple(antes),
            blinds=_one_each([blind for blind in blinds if blind[1]]),
            last_blind=last_blind[0] if last_blind[1] else button,
            big_blind=self.big_blind,
            dead_money=whole_number("dead_money", self.dead_money, 0, MOST_CHIPS),
        )

    def _ante_for_the_table(self, chips: int) -> int:
        """The big blind owes only as much of it as these chips leave after the blind."""
        if self.ante_first:
            return self.big_blind_ante
        return min(self.big_blind_ante, max(0, chips - self.big_blind))

    def _blinds(self, order: tuple[int, ...], small: int) -> list[tuple[int, int, str]]:
        if len(self.straddles) > self.players - 2:
            raise InputError(f"straddles: only {self.players - 2} seats follow the big blind")
        straddles = [whole_number("a straddle", each, 0, MOST_CHIPS) for each in self.straddles]
        posters = order[::-1] if self.players == 2 else order
        if self.big_blind_position is not None:
            first = whole_number("big_blind_position", self.big_blind_position, 1, 10) - 2
            posters = tuple([order[(first + n) % self.players] for n in range(self.players)])
        names = ["small blind", "big blind", *["straddle"] * len(straddles)]
        return list(zip(posters, [small, self.big_blind, *straddles], names, strict=False))


@dataclass(frozen=True, kw_only=True)
class BoardOptions(BlindOptions):
    bomb_pot: bool = option(False, "antes, no blinds, and no betting before the flop")
    runs: int = option(1, "how often the rest of the board is dealt after an all-in: 1 to 3")

    def _ante_for_the_table(self, chips: int) -> int:
        return self.big_blind_ante if self.bomb_pot else super()._ante_for_the_table(chips)

    def _stakes(self) -> Stakes:
        stakes = replace(super()._stakes(), runs=whole_number("runs", self.runs, 1, 3))
        if not self.bomb_pot:
            return stakes
        if not any(stakes.antes):
            raise InputError("a bomb pot is made of antes: give the option ante too")
        if any(name in ("straddle", "post") for _, _, name in stakes.blinds):
            raise InputError("a bomb pot has no blinds, so it takes no straddles or posts")
        return replace(stakes, blinds=(), bomb_pot=True)


@dataclass(frozen=True, kw_only=True)
class StudOptions(PokerOptions):
    seats = range(2, 9)
    earlier_rules: ClassVar[Mapping[int, Mapping[str, object]]] = {1: {"ties_by_suit": False}}

    players: int = option(6, "2 to 8")
    betting: Limit = betting_option("fixed-limit")
    min_bet: int | None = option(4, "the least bet, and the small bet")
    big_bet: int | None = option(None, "the later bets in fixed-limit; none: twice the small bet")
    bring_in: int | None = option(None, "none: half the small bet, rounded down")
    stack: BySeat = option(200, "one for all, or seat by seat: 200,150,80")
    ante: BySeat = option(1, "one for all, or seat by seat")
    cap: int | None = option(4, "the most bets on a street in fixed-limit, or none")
    ante_trimming: bool = option(True, "a short ante wins only that much of each other ante")
    mucking: bool = option(False, "ask at the showdown whether to show or muck")
    ties_by_suit: bool = option(True, "suits, not seats, settle equal up cards and odd chips")

    def _stakes(self) -> Stakes:
        min_bet = self._settle("min_bet", 4, 2)
        bring_in = self._settle("bring_in", min_bet // 2, 1, min_bet - 1)
        stakes = self._common_stakes(min_bet, self.players - 1)
        return replace(stakes, bring_in=bring_in, ties_by_suit=self.ties_by_suit)


def _one_each(blinds: list[tuple[int, int, str]]) -> tuple[tuple[int, int, str], ...]:
    seats = [seat for seat, _, _ in blinds]
    for seat in seats:
        if seats.count(seat) > 1:
            raise InputError(f"posts: seat {seat} has a blind to pay already, so give it 0")
    return tuple(blinds)
