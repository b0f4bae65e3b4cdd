"""What tournaments cost and paid, from the sites' summaries."""

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from operator import attrgetter

from msgspec import Struct

from cardtable.display.money import currency_code
from cardtable.errors import InputError, printable
from cardtable.histories.summaries import TournamentSummary, read_summaries
from cardtable.support.intervals import Interval, proportion
from cardtable.tracker.tally import plain


class PlayedTournament(Struct, frozen=True):
    """`id` is its site and its number, as `--in-tournament` takes them."""

    id: str
    name: str
    time: str
    entries: int
    place: int | None
    entrants: int | None
    cost: float
    winnings: float
    profit: float


class TournamentFigures(Struct, frozen=True, omit_defaults=True):
    """`cost` has all entries, rebuys and `fees`. `roi` is `None` if nothing was paid.

    `by_tournament` is in the order of play, if it was asked for.
    """

    name: str
    money: str
    tournaments: int
    entries: int
    cost: float
    fees: float
    prizes: float
    bounties: float
    tickets: float
    profit: float
    roi: float | None
    in_the_money: float
    in_the_money_interval: Interval
    by_tournament: list[PlayedTournament] | None = None


def summaries_in(
    text: str, heroes: Collection[tuple[str, str]]
) -> Iterator[TournamentSummary | str]:
    """Then why any others cannot be read. `heroes` are the user's sites and names there."""
    try:
        yield from read_summaries(text, players=[name for site, name in heroes if site in text])
    except InputError as error:
        yield str(error)


def key_of(summary: TournamentSummary) -> tuple[str, str, str]:
    return summary.site, summary.id, summary.player


def outdates(new: TournamentSummary, old: TournamentSummary) -> bool:
    """A summary is written again after a re-entry, and a copy may have been cut short."""
    return (new.entries, new.cost, new.winnings) > (old.entries, old.cost, old.winnings)


def money_of(summary: TournamentSummary) -> str:
    return currency_code(summary.currency) or f"{summary.site} chips"


def tournament_figures(
    summaries: Iterable[TournamentSummary], lists: bool = False
) -> list[TournamentFigures]:
    """For each player and kind of money."""
    groups: dict[tuple[str, str], list[TournamentSummary]] = {}
    for each in summaries:
        groups.setdefault((printable(each.player), money_of(each)), []).append(each)
    return [_figures(*key, groups[key], lists) for key in sorted(groups)]


def _figures(
    name: str, money: str, played: list[TournamentSummary], lists: bool
) -> TournamentFigures:
    def total(field: str) -> float:
        return plain(sum((getattr(each, field) for each in played), Decimal(0)))

    cashes = sum(each.is_in_the_money for each in played)
    return TournamentFigures(
        name=name,
        money=money,
        tournaments=len(played),
        entries=sum(each.entries for each in played),
        cost=total("cost"),
        fees=total("fees"),
        prizes=total("prize"),
        bounties=total("bounties"),
        tickets=total("tickets"),
        profit=total("profit"),
        roi=total("profit") / total("cost") if total("cost") else None,
        in_the_money=cashes / len(played),
        in_the_money_interval=proportion(cashes, len(played)),
        by_tournament=[*map(_played, sorted(played, key=attrgetter("time")))] if lists else None,
    )


def _played(summary: TournamentSummary) -> PlayedTournament:
    names = printable(f"{summary.site} {summary.id}"), printable(summary.name, 80)
    money = map(plain, (summary.cost, summary.winnings, summary.profit))
    return PlayedTournament(
        *names, summary.time, summary.entries, summary.place, summary.entrants, *money
    )
