"""What would this bot do at that move of a stored game?"""

import random
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any, Self

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat
from cardtable.catalog.bots import BotSpec
from cardtable.catalog.games import game_of
from cardtable.engine.player import Player, check_written_for, make_player, sit_at
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.errors import BrokenGameError, InputError, quoted, whole_number
from cardtable.isolation.limits import BotLimits
from cardtable.kit.describing import describe
from cardtable.kit.game import Game


def ask_bot(
    bot: Player | BotSpec, record: Record, action: int | None = None, *, seed: int = 0
) -> Any:
    """What `bot` would choose in place of a record's `action`, counted from 1 as `replay` does.

    Without an `action`, it is asked for the next move of an unfinished game. The bot first
    observes all that the seat had been told. It is given as to `play`, and its exception or
    illegal move is raised to the caller.
    """
    with Arena(BotLimits(), workers=1) as arena:
        return OpenTurn.at(record, action).put_to(bot, seed, arena)


@dataclass(frozen=True)
class OpenTurn:
    """A recorded game, stopped where a `seat` is to move."""

    game: Game
    replay: Replay
    seat: int

    @classmethod
    def at(cls, record: Record, action: int | None) -> Self:
        if not isinstance(record, Record):
            raise InputError(
                f"ask_bot needs a record from read_records or play, not {quoted(record)}"
            )
        game, made = game_of(record), len(record.actions)
        try:
            (whole := Replay(game, record)).finish()
        except BrokenGameError as error:
            raise InputError(f"the record is broken: {error}") from None
        waiting = whole.referee.waiting
        if not (made or waiting):
            raise InputError("nobody made a move in this game")
        if action is None and not waiting:
            raise InputError(
                f"nobody is to move at the end of this game: name an action, 1 to {made}"
            )
        if action is None or whole_number("action", action, 1, made + bool(waiting)) > made:
            return cls(game, whole, min(waiting))
        replay = Replay(game, record)
        asked = next(turn for turn in replay.turns() if turn.number == action)
        return cls(game, replay, asked.move.seat)

    def in_words(self) -> str:
        referee = self.replay.referee
        return describe(self.game, referee.view(self.seat), referee.waiting[self.seat])

    def put_to(self, bot: Player | BotSpec, seed: int, arena: Arena) -> Any:
        """What the bot prints goes to the arena's logs."""
        referee, seat = self.replay.referee, self.seat
        with ExitStack() as stay:
            player = _seated(bot, self.game, whole_number("seed", seed, 0), arena, stay)
            sit_at(player, self.game)
            for event in (*referee.opening(), *self.replay.events):
                if event.reaches(seat):
                    player.observe(event)
            return referee.check(seat, player.choose(referee.view(seat), referee.waiting[seat]))


def _seated(bot: Player | BotSpec, game: Game, seed: int, arena: Arena, stay: ExitStack) -> Player:
    if isinstance(bot, Player):
        check_written_for(type(bot), game.name)
        vars(bot)["rng"] = random.Random(seed)
        return bot
    if isinstance(bot, type):
        return make_player(bot, game.name, bot.__name__, seed)
    (invited,) = arena.invite(game, [bot])
    seat = Seat(invited, game, arena.limits)
    stay.callback(lambda: arena.log_of(invited.name).add(seat.log.text().encode()))
    return stay.enter_context(closing(seat)).start(seed)
