"""One game, in the caller's process."""

from collections.abc import Sequence
from contextlib import ExitStack

from cardtable.arena.seating import check_seats, player_rng
from cardtable.catalog.bots import BotSpec, check_written_for, find_bot, name_of
from cardtable.catalog.games import checked_game
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.game import Game
from cardtable.engine.player import Player
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.runner import listens, run_game
from cardtable.errors import InputError
from cardtable.seeds import seed_or_secret


def play(game: Game, players: Sequence[Player | BotSpec], *, seed: int | None = None) -> Record:
    """Play one game. A player's exception or illegal move is raised to the caller."""
    check_seats(checked_game(game), players)
    seed = seed_or_secret(seed)
    seated: list[Player] = []
    names = []
    with ExitStack() as stay:
        for seat, player in enumerate(players):
            rng = player_rng(seed, 0, 0, seat)
            if isinstance(player, Player):
                name = type(player).__name__
                check_written_for(game, type(player), name)
                if listens(player) and any(player is other for other in seated):
                    raise InputError(f"one {name} cannot follow two seats: make one for each")
                player.rng = rng
            else:
                bot = find_bot(game, player)
                name, player = bot.name, stay.enter_context(bot.player(rng))
            seated.append(player)
            names.append(name_of(player, name))
        referee = Referee(game, SeededDealer(seed))
        run_game(referee, seated, forgiving=False)
    return referee.record(names)
