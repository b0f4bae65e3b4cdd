"""Doing what is due when its time comes: the dealer, the bots, the clocks, the next hand."""

import asyncio
import logging
import time
from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple, Protocol

from cardtable.web.entries import Finished, NextLevel, Timed, UsedBank
from cardtable.web.limits import RefusedError
from cardtable.web.live.agenda import Due, agenda, bank_left
from cardtable.web.live.threads import BOT_THREADS, run_on
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.table import StoredTable
from cardtable.web.stored.tournament import TournamentSeating

_RETRY_SECONDS = 5


class Audience(Protocol):
    def publish(self, table: int | None = None) -> None: ...

    def warn(self, message: str) -> None: ...

    def fail(self) -> None: ...


class _Timer(NamedTuple):
    task: asyncio.Task[None]
    deadline: float


class Timers:
    def __init__(self, stored: StoredTable, audience: Audience) -> None:
        self._stored = stored
        self._audience = audience
        self._timers: dict[Due, _Timer] = {}

    def review(self, online: Set[str]) -> None:
        """Start what has fallen due, and drop what has lapsed."""
        wanted = list(agenda(self._stored, online, self._timers))
        for due in [due for due in self._timers if due not in wanted]:
            if due.what == "tick":
                self._stop_the_level(due)
            self._timers.pop(due).task.cancel()
        for due in wanted:
            if due not in self._timers:
                deadline = time.monotonic() + due.wait
                self._timers[due] = _Timer(asyncio.create_task(self._run(due, deadline)), deadline)

    def clocks(self, table: int) -> dict[int, float]:
        """The seconds left to each seat whose clock is running, with its time bank."""
        return {
            due.seat: round(max(0, timer.deadline - time.monotonic()), 1)
            for due, timer in self._timers.items()
            if due.what == "clock" and due.table == table and due.seat is not None
        }

    def countdown(self, table: int) -> float | None:
        """The seconds until this table's next game, or until a tournament's winner is declared."""
        for due in self._timers:
            if due.what == "finish" or (due.what, due.table) == ("next game", table):
                return round(due.wait - self._waited(due), 1)
        return None

    def since_tick(self) -> float:
        """The seconds of a tournament's level that have gone and are not yet stored."""
        ticks = (self._waited(due) for due in self._timers if due.what == "tick")
        return next(ticks, 0)

    def charge_bank(self, deal: Deal, seat: int) -> None:
        """Take from a seat's time bank whatever it has used beyond the clock."""
        stored, occupant = self._stored, deal.lineup.occupants[seat]
        for due in self._timers:
            if (due.what, due.table, due.seat) == ("clock", deal.lineup.table, seat):
                used = min(self._waited(due) - stored.setup.clock, bank_left(stored, occupant))
                if (used := round(used, 1)) > 0:
                    stored.enter([UsedBank(occupant.chair, used)])

    def _stop_the_level(self, tick: Due) -> None:
        """At a pause, or as the last person goes or the server stops, its time stays used."""
        seating, gone = self._stored.seating, round(self._waited(tick), 1)
        assert isinstance(seating, TournamentSeating)
        if gone and tick.moment == seating.moment() and not seating.is_over:
            with suppress(RefusedError):  # A few seconds are not worth a complaint.
                self._stored.enter([Timed(seating.seconds + min(gone, tick.wait))])

    def _waited(self, due: Due) -> float:
        return due.wait - max(0, self._timers[due].deadline - time.monotonic())

    async def _run(self, due: Due, deadline: float) -> None:
        try:
            action = await self._think(due) if due.what == "bot" else None
            await asyncio.sleep(deadline - time.monotonic())
            self._do(due, action)
        except RefusedError as error:
            logging.getLogger("cardtable").warning("%s", error)
            self._audience.warn(str(error))
            await asyncio.sleep(_RETRY_SECONDS)
        except Exception:  # A game's own code may be anybody's. Trying again would not help.
            self._audience.fail()
            return
        del self._timers[due]
        self._audience.publish(due.table)

    async def _think(self, due: Due) -> object:
        deal, seat = self._stored.deals[due.table], due.seat
        assert seat is not None
        bot, choices = self._stored.bot(deal, seat), deal.referee.waiting[seat]
        return await run_on(BOT_THREADS, bot.choose, deal.game, deal.view(seat), choices)

    def _do(self, due: Due, action: object) -> None:
        stored, seating = self._stored, self._stored.seating
        if due.seat is not None:
            self._move(due, stored.deals[due.table], due.seat, action)
        elif due.what == "deal":
            stored.play(stored.deals[due.table], (None, None))
        elif due.what == "settle":
            stored.settle(stored.deals[due.table])
        elif due.what == "next game":
            stored.enter(seating.dealing(due.table))
        elif isinstance(seating, TournamentSeating):
            self._direct(due, seating)

    def _move(self, due: Due, deal: Deal, seat: int, action: object) -> None:
        if due.what == "clock":
            self.charge_bank(deal, seat)
            if (occupant := deal.lineup.occupants[seat]).status == "in":
                self._stored.rest(occupant, "away")
        if due.what != "bot":
            action = deal.planned_move(seat) or deal.referee.waiting[seat].fallback()
        self._stored.answer(deal, seat, action)

    def _direct(self, due: Due, seating: TournamentSeating) -> None:
        enter = self._stored.enter
        if due.what == "finish":
            enter([Finished()])
        elif due.what == "tick":
            is_up = due.wait == seating.seconds_left()
            enter([NextLevel() if is_up else Timed(seating.seconds + due.wait)])
        else:
            for occupant in seating.occupants():
                if occupant.bot and seating.may_rebuy(occupant):
                    enter(seating.buying_in(occupant))
