"""One game, for a program that wants its record."""

import random
from collections.abc import Sequence
from contextlib import closing

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat, check_seats, player_seed
from cardtable.catalog.bots import BotSpec
from cardtable.catalog.games import checked_game
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player, check_written_for, make_player, name_of
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.runner import listens, run_game
from cardtable.errors import InputError
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.support.seeds import seed_or_secret


def play(game: Game, players: Sequence[Player | BotSpec], *, seed: int | None = None) -> Record:
    """Play one game. A player's exception or illegal move is raised to the caller."""
    check_seats(checked_game(game), players)
    if len(players) != game.players:
        raise InputError(f"one game takes a player for each of its {game.players} seats")
    seed = seed_or_secret(seed)
    seated: list[Player] = []
    names = []
    with Arena(BotLimits(), workers=1) as arena:
        named = [each for each in players if not isinstance(each, Player | type)]
        bots = iter(arena.invite(game, named))
        for place, player in enumerate(players):
            own_seed = player_seed(seed, 0, 0, place)
            if isinstance(player, Player):
                name = type(player).__name__
                check_written_for(type(player), game.name)
                if listens(player) and any(player is other for other in seated):
                    raise InputError(f"one {name} cannot follow two seats: make one for each")
                vars(player)["rng"] = random.Random(own_seed)
            elif isinstance(player, type):
                name = player.__name__
                player = make_player(player, game.name, name, own_seed)
            else:
                seat = arena.enter_context(closing(Seat(next(bots), game, arena.limits)))
                name, player = seat.bot.name, seat.start(own_seed)
            seated.append(player)
            names.append(name_of(player, name))
        referee = Referee(game, SeededDealer(seed))
        run_game(referee, seated)
    return referee.record(names)
