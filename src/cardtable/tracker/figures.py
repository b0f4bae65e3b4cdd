"""Statistics as plain data, under the names that `stats --json` gives them."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from cardtable.records.findings import Problem
from cardtable.support.intervals import Interval
from cardtable.tracker.players import PlayerStats, Split
from cardtable.tracker.tally import Tally


class Figures(Struct, frozen=True):
    """Of a player, or of some of their hands. A habit is `None` if there was no chance for it."""

    name: str
    hands: int
    net: float
    all_in_adjusted: float
    bb_per_100: float
    interval: Interval | None
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    fold_to_three_bet: float | None
    steal: float | None
    fold_to_steal: float | None
    continuation_bet: float | None
    fold_to_continuation_bet: float | None
    went_to_showdown: float | None
    won_at_showdown: float | None


class PlayerFigures(Figures, frozen=True, omit_defaults=True):
    """A split is `None` unless it was asked for."""

    money: str
    by_position: list[Figures] | None = None
    by_stake: list[Figures] | None = None
    by_hand: list[Figures] | None = None
    by_tournament: list[Figures] | None = None


class Stats(Struct, frozen=True):
    hands: int
    players: list[PlayerFigures]
    problems: list[Problem]


def player_figures(player: PlayerStats, splits: Sequence[Split]) -> PlayerFigures:
    groups: dict[str, Any] = {
        f"by_{by}": [Figures(name, **figures_of(tally)) for name, tally in player.split(by).items()]
        for by in splits
    }
    return PlayerFigures(player.name, money=player.money, **figures_of(player.total) | groups)


def figures_of(tally: Tally) -> dict[str, Any]:
    shares = {key: share.value for key, share in tally.habits().items()}
    return {
        "hands": tally.hands,
        "net": float(tally.net) if tally.net % 1 else int(tally.net),
        "all_in_adjusted": round(tally.all_in_adjusted, 6),
        "bb_per_100": tally.bb_per_100,
        "interval": tally.interval,
    } | shares
