"""Everyone's results and habits, gathered hand by hand."""

import heapq
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from cardtable.display.money import Money
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.tracker.facts import (
    FILTERED,
    HOME_GAME,
    TOURNAMENT_CHIPS,
    HandFacts,
    HandFilter,
    SeatFacts,
)
from cardtable.tracker.habits import POSITIONS, WENT_TO_SHOWDOWN
from cardtable.tracker.tally import Tally

Split = Literal["position", "stake", "hand", "tournament"]

TOURNAMENT_BLINDS = "tournament big blinds"
BIGGEST_POTS = 10
MOST_IN_DETAIL = 100  # Of players who are neither a hero nor asked for.

_MOST_MET = 1000
_DIGITS = str.maketrans("", "", "-T:")


class BigPot(NamedTuple):
    size: Decimal  # Of the player's gain or loss.
    order: int
    seat: SeatFacts
    time: str
    where: str
    record: str


class Detail:
    """What only a report needs. It grows by 17 bytes for each hand."""

    def __init__(self) -> None:
        self.times, self.nets, self.lucks = array("q"), array("f"), array("f")
        self.showdowns = array("b")
        self.biggest: list[BigPot] = []

    def add(self, hand: HandFacts, seat: SeatFacts, luck: float, where: str) -> None:
        self.times.append(int(hand.time.translate(_DIGITS) or 0))
        self.nets.append(float(seat.net))
        self.lucks.append(luck)
        self.showdowns.append(bool(seat.did & WENT_TO_SHOWDOWN))
        if seat.net:
            pot = BigPot(abs(seat.net), -len(self.times), seat, hand.time, where, hand.record)
            is_full = len(self.biggest) == BIGGEST_POTS
            (heapq.heappushpop if is_full else heapq.heappush)(self.biggest, pot)


@dataclass(slots=True, eq=False)
class PlayerStats:
    """`money` is a currency or a kind of chips, since no two are ever added together.

    Several tournaments are added up in big blinds, and only the split by tournament has chips.
    """

    own_name: str  # The latest.
    money: str
    id: str = ""
    total: Tally = field(default_factory=Tally)
    is_hero: bool = False
    has_namesake: bool = False
    has_cents: bool = False
    first: str = ""
    last: str = ""
    detail: Detail | None = None
    _splits: dict[tuple[Split, object], Tally] = field(default_factory=lambda: defaultdict(Tally))

    @property
    def name(self) -> str:
        return f"{self.own_name} @ {self.id}" if self.has_namesake else self.own_name

    @property
    def currency(self) -> str:
        return "" if self.money.endswith(("chips", "blinds")) else self.money

    def in_words(self, amount: Decimal | float, sign: str = "+") -> str:
        """An amount that is not exact is rounded as the others are written."""
        places = 2 if self.has_cents or self.currency else 0
        if self.money == TOURNAMENT_BLINDS:  # These have fractions without end, and chips none.
            places, amount = 2 if amount % 1 else 0, float(amount)
        exact = amount if isinstance(amount, Decimal) else round(Decimal(amount), places)
        money = Money(Decimal(10) ** -places, self.currency)
        text = money.text(exact * 10**places, sign if exact else "")
        return re.sub("[0-9]+", lambda whole: f"{int(whole[0]):,}", text, count=1)

    def split(self, by: Split) -> dict[str, Tally]:
        groups: dict[Any, Tally] = {
            key: t for (kind, key), t in self._splits.items() if kind == by and key
        }
        if by == "stake":
            return {
                f"{self.in_words(blind, '-')} {game}": groups[game, blind]
                for game, blind in sorted(groups)
            }
        if by == "tournament":
            return groups
        return {
            key: groups[key] for key in (POSITIONS if by == "position" else CHART) if key in groups
        }

    def add(self, hand: HandFacts, seat: SeatFacts, splits: Collection[Split], where: str) -> None:
        luck = 0.0
        if hand.all_in and seat.seat in hand.all_in.hands:
            luck = float(seat.net) - hand.all_in.expected(seat.seat, hand.rake) * float(hand.unit)
        big_blinds = float(seat.net / hand.big_blind)
        if hand.tournament and (self.detail or "tournament" in splits):
            self._splits["tournament", hand.tournament].add(seat, big_blinds, luck)
        if self.money == TOURNAMENT_BLINDS:
            seat, luck = seat._replace(net=seat.net / hand.big_blind), luck / float(hand.big_blind)
        self.total.add(seat, big_blinds, luck)
        if hand.time >= self.last:
            self.own_name = seat.name.removesuffix(f" @ {seat.id}")
        self.is_hero |= seat.seat == hand.hero
        self.has_cents |= hand.unit < 1
        if hand.time:
            self.first, self.last = (
                min(self.first or hand.time, hand.time),
                max(self.last, hand.time),
            )
        if self.detail:
            self.detail.add(hand, seat, luck, where)
        groups: dict[Split, object] = {
            "position": seat.position,
            "stake": (hand.game, hand.big_blind),
            "hand": seat.starting_hand,
        }
        for by in groups if self.detail else groups.keys() & splits:
            self._splits[by, groups[by]].add(seat, big_blinds, luck)


class Tracker:
    """Where a site has ids, each is a player, except that all with a `merged` name are one."""

    def __init__(
        self, question: HandFilter, splits: Collection[Split], merged: Collection[str] = ()
    ) -> None:
        self.hands = 0
        self.left_out: Counter[str] = Counter()
        self._question, self._splits = question, splits
        self._merged = {name.casefold() for name in merged}
        self._all: dict[tuple[str, str, str], PlayerStats] = {}  # By money, and id or name.
        self._tournaments: set[str] = set()  # The first two.
        self._met: Counter[str] = Counter()

    def add(self, hand: HandFacts | str, where: str) -> None:
        if isinstance(hand, str):
            self.left_out[hand] += 1
            return
        self.hands += 1
        if len(self._met) < _MOST_MET:
            self._met.update(hand.others or [seat.name for seat in hand.seats])
        if hand.tournament and hand.seats and len(self._tournaments) < 2:
            self._tournaments.add(hand.tournament)
        # Until the last hand, it is not known whether there is just one tournament.
        for money in (TOURNAMENT_CHIPS, TOURNAMENT_BLINDS) if hand.tournament else (hand.money,):
            for seat in hand.seats:
                self._player(money, seat, seat.seat == hand.hero).add(
                    hand, seat, self._splits, where
                )

    @property
    def filtered(self) -> int:
        return self.left_out[FILTERED]

    def names(self) -> list[str]:
        """Of some who played, the most frequent first, for a message."""
        return [name for name, _ in self._met.most_common()]

    def home_game(self) -> list[PlayerStats]:
        """Everyone in it, the greatest winner first."""
        players = [player for player in self._in_order() if player.money == HOME_GAME]
        return sorted(players, key=lambda player: -player.total.net)

    def named(self, name: str) -> list[PlayerStats]:
        """One for each kind of money. Capitals count only where they must."""
        alike = [
            p
            for p in self._in_order()
            if name.casefold() in (p.name.casefold(), p.own_name.casefold())
        ]
        return [player for player in alike if name in (player.name, player.own_name)] or alike

    def namesakes(self) -> list[str]:
        """The names that several ids have."""
        counts = Counter(player.own_name for player in self._all.values() if player.id)
        return [name for name, count in counts.items() if count > 1]

    def by_default(self) -> list[PlayerStats]:
        """The heroes, if there are any, but everyone in a home game."""
        players = self._in_order()
        with_hero = {player.money for player in players if player.is_hero} - {HOME_GAME}
        return [player for player in players if player.is_hero or player.money not in with_hero]

    def _player(self, money: str, seat: SeatFacts, is_hero: bool) -> PlayerStats:
        name = seat.name.removesuffix(f" @ {seat.id}")
        if seat.id and name.casefold() in self._merged:
            key = money, "", name.casefold()
        else:
            key = money, seat.id, "" if seat.id else name
        if key not in self._all:
            self._all[key] = PlayerStats(name, money, id=key[1])
            is_notable = self._question.players or is_hero or len(self._all) <= MOST_IN_DETAIL
            if self._question.with_records and is_notable:
                self._all[key].detail = Detail()
        return self._all[key]

    def _in_order(self) -> list[PlayerStats]:
        unused = TOURNAMENT_CHIPS if len(self._tournaments) > 1 else TOURNAMENT_BLINDS
        players = [player for player in self._all.values() if player.money != unused]
        namesakes = set(self.namesakes())
        for player in players:
            player.has_namesake = bool(player.id) and player.own_name in namesakes
        return sorted(players, key=lambda p: (not p.is_hero, -p.total.hands, p.name))
