"""What is due to happen at a table by itself, given who is connected."""

from collections.abc import Container, Iterator, Set
from functools import partial
from typing import Literal, NamedTuple

from cardtable.web.stored.deal import Deal
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.single import SingleSeating
from cardtable.web.stored.table import StoredTable
from cardtable.web.stored.tournament import TournamentSeating

_AWAY_SECONDS = 5  # The clock of somebody who has already let one run out.
_CONSENT_SECONDS = 12
_CHOICE_SECONDS = 30  # For a dealer, who may deal sooner.
_REBUY_SECONDS = 30  # For the last loser, before the winner is declared.
_TICK_SECONDS = 5  # The most of a level's time that a crash gives back.
_PACES_BETWEEN_GAMES = 7
_PACES_AN_AWARD = 2
_PACES_AFTER_NEWS = 1.6

_AtATable = Literal["next game", "settle", "deal", "bot", "plan", "stand in", "clock"]
_InATournament = Literal["tick", "rebuy", "finish"]


class Due(NamedTuple):
    """Something to be done `wait` seconds after it first fell due. An equal one is the same."""

    what: _AtATable | _InATournament
    wait: float
    table: int = 0
    moment: tuple[float, ...] = ()
    seat: int | None = None


def agenda(stored: StoredTable, online: Set[str], running: Container[Due]) -> Iterator[Due]:
    """An empty table stands still."""
    seating = stored.seating
    if not online or seating.is_paused or seating.is_over:
        return
    for deal in stored.deals.values():
        if not deal.lineup.is_finished:
            yield from _in_a_game(stored, deal, online, running)
    if isinstance(seating, TournamentSeating):
        yield from _in_a_tournament(stored, seating, online)
    elif isinstance(seating, SingleSeating) and seating.runs_on and stored.deals:
        ready = seating.ready()
        is_wanted = any(each.key in online for each in ready) and not seating.is_playing(0)
        if is_wanted and len(ready) >= seating.table.fewest:
            yield _next_game(stored, 0, online)


def bank_left(stored: StoredTable, occupant: Occupant) -> float:
    return 0 if occupant.bot else max(0, round(stored.setup.bank - occupant.bank_used, 1))


def _next_game(stored: StoredTable, table: int, online: Set[str]) -> Due:
    """Cards that are shown start the pause again. Split pots and a dealer's choice take longer."""
    seating, pace = stored.seating, stored.pace
    if not (last := seating.latest.get(table)):
        return Due("next game", pace, table)
    dealer = seating.next_dealer() if isinstance(seating, SingleSeating) else None
    wait = pace * (_PACES_BETWEEN_GAMES + _PACES_AN_AWARD * stored.deals[table].award_count)
    if dealer and dealer.key in online:
        wait += min(stored.setup.clock, _CHOICE_SECONDS)
    return Due("next game", wait, table, (last.number, len(last.shown)))


def _in_a_game(
    stored: StoredTable, deal: Deal, online: Set[str], running: Container[Due]
) -> Iterator[Due]:
    due = partial(Due, table=deal.lineup.table, moment=(deal.number, deal.step))
    pace = stored.pace
    pause = pace * (_PACES_AFTER_NEWS if deal.was_eventful else 1)
    if deal.referee.result:
        yield due("settle", 0)
    elif not deal.referee.waiting:
        yield due("deal", _CONSENT_SECONDS if stored.asked_to_run_twice(deal) else pause)
    is_tournament = isinstance(stored.seating, TournamentSeating)
    for seat in deal.referee.waiting:
        occupant = deal.lineup.occupants[seat]
        is_absent = occupant.status != "in" and occupant.key not in online
        if occupant.bot:
            yield due("bot", pause, seat=seat)
        elif deal.planned_move(seat):
            yield due("plan", pace / 2, seat=seat)
        elif occupant.has_left or (is_tournament and (is_absent or occupant.status == "out")):
            yield due("stand in", pace, seat=seat)
        elif others := online - {occupant.key}:
            clock = due("clock", _time_to_move(stored, occupant, is_absent), seat=seat)
            # A clock that has started runs on, or the first of two slow people would stop it.
            if clock in running or is_tournament or _is_anyone_waiting(stored, others):
                yield clock


def _is_anyone_waiting(stored: StoredTable, keys: Set[str]) -> bool:
    people = stored.seating.people
    return any(key in people and people[key].status != "away" for key in keys)


def _time_to_move(stored: StoredTable, occupant: Occupant, is_absent: bool) -> float:
    if occupant.status == "away" or is_absent:
        return min(stored.setup.clock, _AWAY_SECONDS)
    return stored.setup.clock + bank_left(stored, occupant)


def _in_a_tournament(
    stored: StoredTable, seating: TournamentSeating, online: Set[str]
) -> Iterator[Due]:
    tournament = seating.tournament
    if not tournament.has_begun:
        return
    if (left := seating.seconds_left()) is not None:
        yield Due("tick", min(left, _TICK_SECONDS), moment=seating.moment())
    broke = [each for each in seating.occupants() if not each.chips and seating.may_rebuy(each)]
    if any(each.bot for each in broke):
        yield Due("rebuy", 0)
    elif len(tournament.still_in()) == 1:
        yield Due("finish", _REBUY_SECONDS if any(each.key in online for each in broke) else 0)
    else:
        yield from (
            _next_game(stored, n, online) for n in filter(seating.can_go_on, tournament.tables())
        )
