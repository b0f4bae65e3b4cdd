"""One player's results and habits in one kind of money."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from cardtable.display.money import Money
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.tracker.blocks import Seats
from cardtable.tracker.detail import Detail
from cardtable.tracker.facts import time_of
from cardtable.tracker.plays import POT_TYPES
from cardtable.tracker.positions import POSITIONS
from cardtable.tracker.sessions import Session, Sessions
from cardtable.tracker.splits import Split
from cardtable.tracker.tally import Tally, exact

TOURNAMENT_BLINDS = "tournament big blinds"

_ORDERS = {"position": POSITIONS, "against": POSITIONS, "hand": CHART, "pot_type": POT_TYPES}


class HandGroup(NamedTuple):
    """`terms` are the filters that pick its hands from among the player's."""

    name: str
    tally: Tally
    terms: dict[str, str]


@dataclass(slots=True, eq=False)
class PlayerStats:
    """`money` is a currency or a kind of chips, since no two are ever added together.

    Several tournaments are added up in big blinds, and only the split by tournament has chips.
    """

    own_name: str  # The latest.
    money: str
    calendar: Sessions
    id: str = ""
    total: Tally = field(default_factory=Tally)
    is_hero: bool = False
    has_namesake: bool = False
    has_cents: bool = False
    first: int = 0
    last: int = 0
    half_hours: set[int] = field(default_factory=set)
    detail: Detail | None = None
    seats: list[Seats] = field(default_factory=list)  # Only if they are to be listed.
    parts: dict[Split, dict[Hashable, Tally]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Tally))
    )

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
        return money_in_words(amount, self.currency, places, sign)

    def sessions(self) -> set[Session]:
        """Those in which the player had one of these hands."""
        return {self.calendar.of_half_hour[each] for each in self.half_hours if each}

    def split(self, by: Split) -> dict[str, Tally]:
        return {group.name: group.tally for group in self.groups(by)}

    def groups(self, by: Split) -> list[HandGroup]:
        parts: dict[Any, Tally] = {key: each for key, each in self.parts[by].items() if key}
        if by == "stake":
            return [
                HandGroup(
                    f"{self.in_words(exact(blind), '-')} {game}",
                    parts[game, blind],
                    {"stakes": f"{exact(blind):f} {game}"},
                )
                for game, blind in sorted(parts)
            ]
        if by == "session":
            return self._by_session(parts)
        term = {"hand": "holding", "tournament": "in_tournament"}.get(by, by)
        return [HandGroup(k, parts[k], {term: k}) for k in _ORDERS.get(by, parts) if k in parts]

    def count_in_big_blinds(self) -> None:
        self.money = TOURNAMENT_BLINDS
        self.total.count_in_big_blinds()
        for by in self.parts.keys() - {"tournament"}:
            for tally in self.parts[by].values():
                tally.count_in_big_blinds()
        if self.detail:
            self.detail.in_big_blinds = True

    def _by_session(self, half_hours: dict[int, Tally]) -> list[HandGroup]:
        tallies: dict[Session, Tally] = defaultdict(Tally)
        for half_hour in sorted(half_hours):
            tallies[self.calendar.of_half_hour[half_hour]].sums += half_hours[half_hour].sums
        groups = []
        for session, tally in tallies.items():
            since, until = map(time_of, session)
            name = f"{since[:10]} {since[11:16]} to {until[11:16]}"
            groups.append(HandGroup(name, tally, {"since": since, "until": until}))
        return groups


def money_in_words(amount: Decimal | float, currency: str, places: int, sign: str = "+") -> str:
    rounded = amount if isinstance(amount, Decimal) else round(Decimal(amount), places)
    text = Money(Decimal(10) ** -places, currency).text(
        rounded * 10**places, sign if rounded else ""
    )
    return re.sub("[0-9]+", lambda whole: f"{int(whole[0]):,}", text, count=1)
