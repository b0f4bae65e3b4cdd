"""A few games before the real ones, in which a bot's code is compiled once for all its starts."""

import os
import re
import shutil
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from cardtable.catalog.sources import BOT_MEGABYTES, Source, source_text
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player, RandomPlayer, make_player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import game_turns
from cardtable.errors import FaultError, MoveError, NoBotError
from cardtable.isolation.child import COMPILED
from cardtable.isolation.limits import LOG_BYTES, BotLimits, TimeBank
from cardtable.isolation.logs import Log
from cardtable.isolation.sandboxes import launch
from cardtable.kit.game import Game
from cardtable.support.files.text import MEGABYTE

MOVES = 40

_MAY_COMPILE = re.compile(r"numba|advi[sc]|equity|evaluate|expert|solve|simulate", re.IGNORECASE)


def practise(source: Source, game: Game, limits: BotLimits) -> None:
    """`source` is an installed copy. The deals have nothing to do with those of the run."""
    code = (source_text(source.folder / name) for name in source.files if name.endswith(".py"))
    if source.sandbox == "portable" or not (
        source.is_python and any(map(_MAY_COMPILE.search, code))
    ):
        return
    kept = source.folder / COMPILED
    if source.sandbox != "off":  # Elsewhere Numba finds a place for itself.
        kept.mkdir(exist_ok=True)
    patient = replace(limits, move_time=limits.start_time, match_time=None)
    bot = launch(source, "", game, patient, TimeBank(patient), Log(LOG_BYTES), practises=True)
    # A fault here is not charged. The real games will show it.
    with (
        closing(bot),
        suppress(FaultError, MoveError, NoBotError),
    ):
        bot.greet(game, "practice", 0)
        _play(bot, game, time.monotonic() + limits.start_time)
    if _size_of(kept) > BOT_MEGABYTES * MEGABYTE:
        shutil.rmtree(kept, ignore_errors=True)


def _play(bot: Player, game: Game, deadline: float) -> None:
    # Random players go all in so soon that a poker bot would hardly meet the later streets.
    rival, moves = game.bots().get("heuristic", RandomPlayer), 0
    for deal in range(2 * MOVES):
        seated = [make_player(rival, game.name, "rival", deal) for _ in range(game.players)]
        seated[seat := deal % game.players] = bot
        turns, answer = game_turns(Referee(game, SeededDealer(0, deal)), seated, apart=[seat]), None
        with suppress(StopIteration):
            while moves < MOVES and time.monotonic() < deadline:
                turn = turns.send(answer)
                answer, moves = bot.choose(turn.view, turn.choices), moves + 1
            return


def _size_of(folder: Path) -> int:
    files = (Path(place, name) for place, _, names in os.walk(folder) for name in names)
    return sum(file.lstat().st_size for file in files)
