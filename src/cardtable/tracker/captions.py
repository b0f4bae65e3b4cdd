"""The words for a recorded hand's seats and stakes."""

from cardtable.catalog.games import game_of
from cardtable.engine.record import Record
from cardtable.games.poker.game import Poker
from cardtable.records.wording import money_in
from cardtable.tracker.positions import positions


def positions_in(record: Record) -> tuple[str, ...]:
    return positions(_poker(record).stakes)


def stakes_in(record: Record) -> str:
    """Such as "$0.02/$0.05 no-limit hold'em"."""
    game, money = _poker(record), money_in(record)
    blinds = {name: money.text(chips) for _, chips, name in reversed(game.stakes.blinds)}
    stakes = "/".join(blinds[name] for name in ("small blind", "big blind") if name in blinds)
    name = game.variant_name.replace("holdem", "hold'em").replace("omaha", "Omaha")
    return f"{stakes} {game.betting} {name}".strip()


def _poker(record: Record) -> Poker:
    game = game_of(record)
    assert isinstance(game, Poker)
    return game
