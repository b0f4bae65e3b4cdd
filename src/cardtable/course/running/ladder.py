"""Playing bouts, challenges first, each on deals of its own whose seed is then forgotten."""

import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from cardtable.arena.leagues.results import LOG_IN_A_PAGE
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.playing.pairings import orders, places_in
from cardtable.arena.statistics.running import PairSums, lead_in
from cardtable.catalog.bots import Bot
from cardtable.course.keeping.bouts import BoutReport
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.versions import Version
from cardtable.course.running.copies import Copies
from cardtable.course.running.standings import LadderStandings
from cardtable.course.running.turns import Turns
from cardtable.isolation.logs import numbered
from cardtable.support.seeds import seed_or_secret

_NICENESS = 10


class _TimedResult(PlayedBlock, frozen=True):
    seconds: float


@dataclass(frozen=True)
class _TimedBlock(Block):
    server: int  # Its process.

    def __call__(self) -> PlayedBlock:
        if sys.platform != "win32" and os.getppid() == self.server:
            os.nice(max(0, _NICENESS - os.nice(0)))  # Pages and verdicts come before the ladder.
        began = time.monotonic()
        played = super().__call__()
        return _TimedResult(played.outcomes, played.records, played.logs, time.monotonic() - began)


@dataclass
class _BoutInPlay:
    players: tuple[int, int]
    versions: list[Version | None]
    bots: list[Bot]
    blocks: Sequence[Block]
    challenge: int | None
    played: list[_TimedResult] = field(default_factory=list)


class Ladder:
    def __init__(
        self, course: Course, arena: Arena, copies: Copies, standings: Callable[[], LadderStandings]
    ) -> None:
        self._course, self._arena, self._copies = course, arena, copies
        self._standings = standings
        self._turns = Turns(random.Random())

    def play(self, goes_on: Callable[[], bool], only_new: Callable[[], bool]) -> None:
        """For as long as it `goes_on` and has something to play."""
        ahead: deque[_BoutInPlay] = deque()

        def blocks() -> Iterator[Block]:
            seen = None
            while goes_on():
                if (standings := self._standings()) is not seen:
                    self._turns.update({rung.player: rung for rung in standings.rungs})
                    seen = standings
                if not (bout := self._next_bout(ahead, only_new())):
                    return
                ahead.append(bout)
                yield from bout.blocks

        with closing(self._arena.play(blocks())) as finished:
            for played in finished:
                assert isinstance(played, _TimedResult)
                ahead[0].played.append(played)
                if len(ahead[0].played) == len(ahead[0].blocks):
                    self._store(ahead.popleft())

    def _next_bout(self, ahead: Sequence[_BoutInPlay], only_new: bool) -> _BoutInPlay | None:
        begun = {bout.challenge for bout in ahead}
        for each in self._course.bouts.challenges_to_play():
            if each.id not in begun:
                return self._bout(each.version, each.rival, each.id)
        pair = self._turns.next_pair(only_new)
        return self._bout(*pair, None) if pair else None

    def _bout(self, one: int, other: int, challenge: int | None) -> _BoutInPlay:
        course, copies, limits = self._course, self._copies, self._arena.limits
        versions = [course.versions.get(player) if player > 0 else None for player in (one, other)]
        bots = [copies.of(v).bot if v else copies.baselines[other] for v in versions]
        places, seed = places_in(course.game), seed_or_secret(None)
        ways = orders(course.game, bots, places)
        deals = range(min(limits.block, self._turns.deals_for(one, other, places * len(ways))))
        blocks = [
            _TimedBlock(course.game, order, seed, deals, turn, limits, True, os.getpid())
            for order in ways
            for turn in range(places)
        ]
        return _BoutInPlay((one, other), versions, bots, blocks, challenge)

    def _store(self, bout: _BoutInPlay) -> None:
        course, sums = self._course, self._sums(bout)
        self._turns.note_pace(*bout.players, sum(p.seconds for p in bout.played) / sums.games)
        if bout.challenge:  # It is not rated, since its rival was picked.
            course.bouts.finish(bout.challenge, _report(bout, 0)[0])
            return
        reports = [_report(bout, side) for side in (0, 1)]
        with course.database.transaction():
            course.bouts.add_sums(sums)
            for side, version in enumerate(bout.versions):
                if version:
                    report, first_fault = reports[side]
                    rival = bout.players[1 - side], bout.bots[1 - side].name
                    course.bouts.keep_sample(version, *rival, report)
                    if report.faults:
                        course.versions.add_faults(version.id, report.faults, first_fault)

    def _sums(self, bout: _BoutInPlay) -> PairSums:
        leads = [0.0] * len(bout.blocks[0].deals)
        for block, played in zip(bout.blocks, bout.played, strict=True):
            one, other = (block.placed.index(bot) for bot in bout.bots)
            for deal, outcome in enumerate(map(block.by_place, played.outcomes)):
                leads[deal] += lead_in(block.game, outcome, one, other) / len(bout.blocks)
        games, squares = len(leads) * len(bout.blocks), sum(lead**2 for lead in leads)
        return PairSums(*bout.players, len(leads), games, sum(leads), squares)


def _report(bout: _BoutInPlay, side: int) -> tuple[BoutReport, str]:
    """What one side may know, and its first fault."""
    bot, wins, log = bout.bots[side], 0, ""
    records: list[str] = []
    faults: list[str] = []
    for block, played in zip(bout.blocks, bout.played, strict=True):
        place, first = block.placed.index(bot), len(records) + 1
        for outcome in map(block.by_place, played.outcomes):
            wins += place in outcome.result.winners
            faults += [f"{f.kind}: {f.message}" for f in outcome.faults if f.seat == place]
        records += played.records
        own = [text for each, text in zip(block.seated, played.logs, strict=True) if each is bot]
        log += numbered("".join(own), range(first, len(records) + 1))
    return BoutReport(wins, len(faults), log[-4 * LOG_IN_A_PAGE :], records), "".join(faults[:1])
