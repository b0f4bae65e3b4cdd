"""All that happens at a table by itself: the dealer, the bots, the turn clock, the next hand."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Set
from functools import partial
from typing import NamedTuple

from cardtable.web.limits import FAILED, RefusedError
from cardtable.web.live.threads import BOT_THREADS, run_on
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.seating import Occupant
from cardtable.web.stored.table import StoredTable

_AWAY_SECONDS = 5  # The clock of somebody who has already let one run out.
_RETRY_SECONDS = 5
_PACES_BETWEEN_GAMES = 7


class _Due(NamedTuple):
    """Something to be done `wait` seconds after it first fell due. An equal one is the same."""

    what: str
    game: int
    step: int
    wait: float
    seat: int | None = None


class Timers:
    def __init__(
        self, stored: StoredTable, publish: Callable[[], None], warn: Callable[[str], None]
    ) -> None:
        self._stored = stored
        self._publish = publish
        self._warn = warn
        self._tasks: dict[_Due, tuple[asyncio.Task[None], float]] = {}

    def review(self, online: Set[str]) -> None:
        """Start what has fallen due, and drop what has lapsed. An empty table stands still."""
        wanted = list(self._due(online)) if online else []
        for due in [due for due in self._tasks if due not in wanted]:
            self._tasks.pop(due)[0].cancel()
        for due in wanted:
            if due not in self._tasks:
                deadline = time.monotonic() + due.wait
                self._tasks[due] = asyncio.create_task(self._run(due, deadline)), deadline

    def clocks(self) -> dict[int, float]:
        """The seconds left to each seat whose clock is running."""
        return {
            due.seat: round(max(0, deadline - time.monotonic()), 1)
            for due, (_, deadline) in self._tasks.items()
            if due.what == "clock" and due.seat is not None
        }

    def _due(self, online: Set[str]) -> Iterator[_Due]:
        stored, seating, deal = self._stored, self._stored.seating, self._stored.deal
        if not deal:
            return
        due, pace = partial(_Due, game=deal.number, step=deal.step), stored.setup.pace
        if not seating.is_playing:
            ready = seating.ready()
            is_wanted = seating.table.runs_on and any(each.key in online for each in ready)
            if is_wanted and len(ready) >= seating.table.fewest:
                yield due("start", wait=pace * _PACES_BETWEEN_GAMES)
            return
        if deal.referee.result:
            yield due("settle", wait=0)
        elif not deal.referee.waiting:
            yield due("deal", wait=pace)
        here = [each for each in seating.people.values() if each.key in online]
        for seat in deal.referee.waiting:
            occupant = deal.lineup.occupants[seat]
            if occupant.bot:
                yield due("bot", wait=pace * (1.6 if deal.was_eventful else 1), seat=seat)
            elif occupant.has_left:
                yield due("stand in", wait=pace, seat=seat)
            elif any(other is not occupant and other.status != "away" for other in here):
                yield due("clock", wait=self._clock(occupant), seat=seat)

    def _clock(self, occupant: Occupant) -> float:
        clock = self._stored.setup.clock
        return min(clock, _AWAY_SECONDS) if occupant.status == "away" else clock

    async def _run(self, due: _Due, deadline: float) -> None:
        stored, deal, action = self._stored, self._stored.deal, None
        assert deal
        if due.seat is not None:
            choices = deal.referee.waiting[due.seat]
            action = choices.fallback()
            if due.what == "bot":
                bot = stored.bots[deal.lineup.occupants[due.seat]]
                action = await run_on(
                    BOT_THREADS, bot.choose, deal.game, deal.view(due.seat), choices
                )
        await asyncio.sleep(deadline - time.monotonic())
        try:
            self._do(due, deal, action)
        except RefusedError as error:
            logging.getLogger("cardtable").warning("%s", error)
            self._warn(str(error))
            await asyncio.sleep(_RETRY_SECONDS)
        except Exception:  # A game's own code may be anybody's. Trying again would not help.
            logging.getLogger("cardtable").exception("A table has failed")
            self._warn(FAILED)
            return
        del self._tasks[due]
        self._publish()

    def _do(self, due: _Due, deal: Deal, action: object) -> None:
        stored = self._stored
        if due.seat is not None:
            if due.what == "clock":
                stored.rest(deal.lineup.occupants[due.seat], "away")
            stored.answer(due.seat, action)
        elif due.what == "deal":
            stored.play((None, None))
        elif due.what == "settle":
            stored.settle()
        else:
            stored.start()
