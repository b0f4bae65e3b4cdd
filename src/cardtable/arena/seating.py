"""Putting bots in their seats."""

import random
from collections.abc import Sequence
from contextlib import ExitStack

from cardtable.catalog.bots import Bot
from cardtable.engine.game import Game
from cardtable.engine.player import Player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import BOT_ERRORS, describe_crash
from cardtable.errors import InputError, quoted
from cardtable.seeds import derive


class Absent(Player):
    """Holds the seat of a bot that could not start. The referee plays for it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


def player_rng(seed: int, first_deal: int, rotation: int, seat: int) -> random.Random:
    return random.Random(derive(seed, "player", first_deal, rotation, seat))


def start(bot: Bot, rng: random.Random, stay: ExitStack) -> Player:
    """A new player, who lives until `stay` closes."""
    try:
        return stay.enter_context(bot.player(rng))
    except BOT_ERRORS as error:
        return Absent(describe_crash(error))


def charge_absent(referee: Referee, players: Sequence[Player]) -> None:
    for seat, player in enumerate(players):
        if isinstance(player, Absent):
            referee.charge(seat, "start", player.reason)


def check_seats(game: Game, players: object) -> None:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(f"players must be a list, one for each seat, not {quoted(players)}")
    if len(players) != game.players:
        raise InputError(
            f"this game has {game.players} seats, not {len(players)}: give a player for each, "
            f'or use load_game("{game.name}", players={len(players)})'
        )
