"""Blocks played side by side, so that a bot can be asked for its moves in all of them at once.

Each block has its own players and its games in their order, just as if it were played alone.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import islice

from cardtable.arena.playing.blocks import Block, PlayedBlock
from cardtable.arena.playing.seating import is_isolated
from cardtable.catalog.bots import Bot
from cardtable.engine.player import Player, choose_many, chooses_many
from cardtable.engine.runner import Turn
from cardtable.support.crashes import BOT_ERRORS

_AT_ONCE = 256
_WITH_PROCESSES = 8  # Each block starts its own for a bot from a file.


def is_asked_together(bot: Bot) -> bool:
    source = bot.source
    return isinstance(source, type) and issubclass(source, Player) and chooses_many(source)


def played_together(blocks: Iterable[Block]) -> Generator[PlayedBlock, None, None]:
    waiting = iter(blocks)
    for first in waiting:
        has_processes = any(is_isolated(bot.source, first.limits) for bot in first.bots)
        more = (_WITH_PROCESSES if has_processes else _AT_ONCE) - 1
        yield from _played([first, *islice(waiting, more)])


def _played(blocks: Sequence[Block]) -> list[PlayedBlock]:
    played: dict[int, PlayedBlock] = {}
    with ExitStack() as stay:
        games = [
            stay.enter_context(closing(block.turns(_seats_asked_together(block))))
            for block in blocks
        ]
        answers: dict[int, object] = dict.fromkeys(range(len(blocks)))
        while answers:
            asked: defaultdict[type, dict[int, Turn]] = defaultdict(dict)
            for number, answer in answers.items():
                game = games[number]
                try:
                    turn = (
                        game.throw(answer)
                        if isinstance(answer, BaseException)
                        else game.send(answer)
                    )
                    asked[type(turn.player)][number] = turn
                except StopIteration as end:
                    played[number] = end.value
            answers = {}
            for turns in asked.values():
                answers.update(zip(turns, _answers(list(turns.values())), strict=True))
    return [played[number] for number in range(len(blocks))]


def _seats_asked_together(block: Block) -> set[int]:
    return {seat for seat, bot in enumerate(block.seated) if is_asked_together(bot)}


def _answers(turns: Sequence[Turn]) -> Sequence[object]:
    try:
        return choose_many(turns[0].player, [(turn.view, turn.choices) for turn in turns])
    except BOT_ERRORS as error:
        return [error] * len(turns)
