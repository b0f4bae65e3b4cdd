"""Does a bot play a legal game?"""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.catalog.bots import Bot, house_bot
from cardtable.engine.options import configure
from cardtable.engine.record import Fault, FaultKind
from cardtable.errors import InputError
from cardtable.isolation.logs import numbered
from cardtable.kit.game import Game

DEALS_AT_A_TABLE = 20


@dataclass(frozen=True)
class Finding:
    """All the faults of one kind, and where the first was: in game `number` of a match."""

    kind: FaultKind
    message: str
    count: int
    log: str
    table: Game
    bots: Sequence[Bot]
    number: int


@runtime_checkable
class HasOptionsToCheck(Protocol):
    """A game that knows which tables bring out a bot's mistakes."""

    options_to_check: Sequence[dict[str, object]]


def tables_to_check(game: Game, chosen: dict[str, object]) -> list[Game]:
    """The `chosen` options hold at all of them."""
    sizes: Sequence[dict[str, object]] = [{"players": count} for count in range(2, 8)]
    tables = [configure(type(game), chosen)]
    for options in game.options_to_check if isinstance(game, HasOptionsToCheck) else sizes:
        with suppress(InputError):  # The game has no such table, or not with the chosen options.
            tables.append(configure(type(game), options | chosen))
    return list(dict.fromkeys(tables))


def check(
    bot: Bot, tables: Sequence[Game], seed: int, arena: Arena, progress: Callable[[int], None]
) -> tuple[int, list[Finding]]:
    """The number of games played, and what went wrong in them."""
    if bot.problem:
        bots = [bot, *_rivals(tables[0])]
        log = arena.log_of(bot.name).text()
        return 0, [Finding("start", bot.problem, 1, log, tables[0], bots, 1)]
    blocks = [
        Block(
            table, [bot, *_rivals(table)], seed, range(DEALS_AT_A_TABLE), turn, arena.limits, False
        )
        for table in tables
        for turn in sorted({0, table.players - 1})
    ]
    findings: dict[FaultKind, Finding] = {}
    games = 0
    with closing(arena.play(blocks)) as finished:
        for block, played in zip(blocks, finished, strict=True):
            games += len(played.outcomes)
            seats = block.game.players
            numbers = [deal * seats + block.rotation + 1 for deal in block.deals]  # As in a match.
            for deal, fault in _own_faults(block, played):
                log = numbered(played.logs[fault.seat], numbers)
                first = Finding(
                    fault.kind, fault.message, 0, log, block.game, block.bots, numbers[deal]
                )
                so_far = findings.get(fault.kind, first)
                findings[fault.kind] = replace(so_far, count=so_far.count + 1)
            progress(1)
            if "timeout" in findings:  # More of them would only keep the author waiting.
                break
    return games, list(findings.values())


def _rivals(table: Game) -> list[Bot]:
    """Random play brings about the odd positions that good play avoids."""
    bots = [Bot("random", "random", table.bots()["random"]), house_bot(table)]
    return [bots[place % 2] for place in range(table.players - 1)]


def _own_faults(block: Block, played: PlayedBlock) -> list[tuple[int, Fault]]:
    faults = [(deal, fault) for deal, each in enumerate(played.outcomes) for fault in each.faults]
    return [(deal, fault) for deal, fault in faults if fault.seat == block.rotation]
