"""What would this bot do at that move of a stored game?"""

import random
from contextlib import closing
from typing import Any

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat
from cardtable.catalog.bots import BotSpec
from cardtable.catalog.games import game_of
from cardtable.engine.player import Player, check_written_for, make_player, sit_at
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay, replay_record
from cardtable.errors import BrokenGameError, InputError, quoted, whole_number
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game


def ask_bot(bot: Player | BotSpec, record: Record, action: int, *, seed: int = 0) -> Any:
    """What `bot` would choose in place of a record's `action`, counted from 1 as `replay` does.

    The bot first observes all that the seat had been told. It is given as to `play`, and its
    exception or illegal move is raised to the caller.
    """
    if not isinstance(record, Record):
        raise InputError(f"ask_bot needs a record from read_records or play, not {quoted(record)}")
    if not record.actions:
        raise InputError("nobody made a move in this game")
    action = whole_number("action", action, 1, len(record.actions))
    game, seat = game_of(record), record.actions[action - 1].seat
    try:
        replay_record(game, record)
    except BrokenGameError as error:
        raise InputError(f"the record is broken: {error}") from None
    replay = Replay(game, record)
    for turn in replay.turns():
        if turn.number == action:
            break
    referee = replay.referee
    with Arena(BotLimits(), workers=1) as arena:
        player = _seated(bot, game, whole_number("seed", seed, 0), arena)
        sit_at(player, game)
        for event in (*referee.opening(), *replay.events):
            if event.reaches(seat):
                player.observe(event)
        return referee.check(seat, player.choose(referee.view(seat), referee.waiting[seat]))


def _seated(bot: Player | BotSpec, game: Game, seed: int, arena: Arena) -> Player:
    if isinstance(bot, Player):
        check_written_for(type(bot), game.name)
        vars(bot)["rng"] = random.Random(seed)
        return bot
    if isinstance(bot, type):
        return make_player(bot, game.name, bot.__name__, seed)
    (invited,) = arena.invite(game, [bot])
    return arena.enter_context(closing(Seat(invited, game, arena.limits))).start(seed)
