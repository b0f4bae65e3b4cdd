"""A bot in its seat for one block: starting it, starting it again, and giving up on it."""

import errno
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, TypeGuard

from cardtable.catalog.bot_files import player_in_this_process
from cardtable.catalog.bots import Bot
from cardtable.catalog.sources import Source
from cardtable.engine.player import Player, make_player
from cardtable.engine.record import Fault
from cardtable.engine.referee import Referee
from cardtable.engine.runner import as_fault
from cardtable.errors import FaultError, InputError, MoveError, NoBotError, quoted
from cardtable.isolation.errors import MachineError
from cardtable.isolation.limits import LOG_BYTES, BotLimits, TimeBank
from cardtable.isolation.logs import Log
from cardtable.isolation.machine import check_files
from cardtable.isolation.sandboxes import launch
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS, bot_traceback
from cardtable.support.seeds import derive

STRIKES = 3


def player_seed(seed: int, deal: int, rotation: int, seat: int) -> int:
    """For a player who starts at this deal. It tells nothing of the seed."""
    return derive(seed, "player", deal, rotation, seat) % 2**63


def is_isolated(source: object, limits: BotLimits) -> TypeGuard[Source]:
    return isinstance(source, Source) and not (source.is_python and limits.in_process)


class Seat:
    def __init__(self, bot: Bot, game: Game, limits: BotLimits) -> None:
        self.bot = bot
        self.log = Log(LOG_BYTES)
        self._game = game
        self._limits = limits
        self._bank = TimeBank(limits)
        self._stay = ExitStack()
        self._player: Player | None = None
        self._remote: Any = None
        self._last_traceback = ""
        self._strikes: list[Fault] = []

    def launch(self) -> None:
        """Set the bot's process going, if it has one, so that all at a table load at once."""
        source = self.bot.source
        if is_isolated(source, self._limits) and not (self._remote or self.bot.problem):
            remote = launch(source, self.bot.name, self._game, self._limits, self._bank, self.log)
            self._remote = self._stay.enter_context(closing(remote))

    def start(self, seed: int) -> Player:
        """A new player. A `NoBotError` means that there is no usable bot in its file."""
        source, name = self.bot.source, self.bot.name
        if source is None or self.bot.problem:
            raise FaultError("start", self.bot.problem)
        if not isinstance(source, Source):
            return make_player(source, self._game.name, name, seed)
        if not is_isolated(source, self._limits):
            return player_in_this_process(source, self._game.name, name, seed, self._stay)
        self.launch()
        self._remote.greet(self._game, name, seed)
        player: Player = self._remote
        return player

    def join(self, referee: Referee, seat: int, seed: int) -> Player:
        """The player for this game. If there is none, the referee is told to play for the seat."""
        if len(self._strikes) >= STRIKES:
            last = self._strikes[-1]
            referee.charge(seat, last.kind, f"forfeited after {STRIKES} faults: {last.message}")
        elif self._bank.left <= 0:
            referee.charge(seat, "timeout", "forfeited, since its match time was used up")
        elif not self._player:
            try:
                self._player = self.start(seed)
            except BOT_ERRORS as error:
                self.note(error)
                referee.charge(seat, "start", as_fault(error)[1])
        return self._player or Player()

    @property
    def player(self) -> Player | None:
        return self._player

    @property
    def is_seated(self) -> bool:
        return self._player is not None

    def note(self, error: BaseException) -> None:
        """Put an error's traceback in the bot's log, or raise it if it is not the bot's fault."""
        if isinstance(error, MachineError):
            raise error
        cause = error.__cause__ if isinstance(error, NoBotError | MoveError) else error
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            raise MachineError(f"a disk was full when {self.bot.name} wrote to it")  # In-process.
        if isinstance(cause, MemoryError) or "MemoryError" in as_fault(error)[1]:
            from cardtable.isolation.memory import check_had_memory  # It loads psutil.

            check_had_memory(self._limits)
        text = error.traceback if isinstance(error, FaultError) else cause and bot_traceback(cause)
        if text and text != self._last_traceback:
            self._last_traceback = text
            self.log.add(text.encode())

    def after(self, fault: Fault) -> None:
        """A player that has had a fault missed the rest of its game, so the next one is new."""
        if len(self._strikes) >= STRIKES:
            return
        self._player = None
        if fault.kind != "illegal":
            self._strikes.append(fault)
        source = self.bot.source
        is_sound = fault.kind == "illegal" and isinstance(source, Source) and source.is_python
        if not (is_sound and self._remote):  # Our own host can start afresh without a new process.
            self.close()

    def close(self) -> None:
        self._player = self._remote = None
        self._stay.close()
        if isinstance(self.bot.source, Source) and not self.bot.problem:
            check_files(self.bot.source, self.bot.name)


def check_seats(game: Game, players: object) -> None:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(f"players must be a list, one for each seat, not {quoted(players)}")
    if game.teams and len(players) not in (game.players, len(game.teams)):
        raise InputError(
            f"{game.name} takes a player for each of its {len(game.teams)} teams, "
            f"or for each of its {game.players} seats, not {len(players)}"
        )
    if not game.teams and len(players) != game.players:
        raise InputError(
            f"this game has {game.players} seats, not {len(players)}: give a player for each, "
            f'or use load_game("{game.name}", players={len(players)})'
        )
