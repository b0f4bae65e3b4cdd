"""Statistics as plain data, under the names that `stats --json` gives them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from cardtable.records.findings import Problem
from cardtable.support.intervals import Interval, proportion
from cardtable.tracker.habits import MAIN_HABITS, PLACES
from cardtable.tracker.listing import ListedHand
from cardtable.tracker.players import PlayerStats
from cardtable.tracker.splits import Split
from cardtable.tracker.tally import Share, Tally, plain
from cardtable.tracker.tournaments import TournamentFigures


class HabitFigures(Struct, frozen=True):
    times: int
    chances: int
    share: float | None
    interval: Interval | None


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
    adjusted_bb_per_100: float
    adjusted_interval: Interval | None
    rake: float
    habits: dict[str, HabitFigures]


class GroupFigures(Figures, frozen=True):
    """`filters` pick the group's hands from among the player's."""

    filters: dict[str, str]


class PlayerFigures(Figures, frozen=True, omit_defaults=True):
    """A split is `None` unless it was asked for."""

    money: str
    sessions: int
    hours: float
    by_position: list[GroupFigures] | None = None
    by_stake: list[GroupFigures] | None = None
    by_hand: list[GroupFigures] | None = None
    by_tournament: list[GroupFigures] | None = None
    by_session: list[GroupFigures] | None = None
    by_against: list[GroupFigures] | None = None
    by_pot_type: list[GroupFigures] | None = None
    by_site: list[GroupFigures] | None = None


class Leak(Struct, kw_only=True):
    """One action in one situation. Of so many `decisions` there, `mistakes` lost by taking it.

    Its `source` is the charts or the reviews. `costliest` are the ids of its worst hands.
    """

    key: str
    title: str
    street: str
    better: str
    bb_per_100: float
    interval: Interval
    mistakes: int
    decisions: int
    source: str
    costliest: list[str] = []


class PlayerLeaks(Struct, frozen=True, kw_only=True):
    """Of a player's `hands` of hold'em. Of the `decisions` before the flop, some were `compared`.

    Of the `flops` on which they acted, some are `reviewed`, and of those the `sampled` count.
    """

    name: str
    money: str
    hands: int
    decisions: int
    compared: int
    flops: int
    reviewed: int
    sampled: int
    ranked: list[Leak]


class Stats(Struct, frozen=True, omit_defaults=True):
    hands: int
    players: list[PlayerFigures]
    problems: list[Problem]
    tournaments: list[TournamentFigures]
    listed: list[ListedHand] | None = None
    leaks: list[PlayerLeaks] | None = None


def player_figures(player: PlayerStats, splits: Sequence[Split]) -> PlayerFigures:
    groups: dict[str, Any] = {
        f"by_{by}": [
            GroupFigures(name, **figures_of(tally), filters=terms)
            for name, tally, terms in player.groups(by)
        ]
        for by in splits
    }
    sessions = player.sessions()
    return PlayerFigures(
        player.name,
        money=player.money,
        sessions=len(sessions),
        hours=round(sum(end - start for start, end in sessions) / 3600, 4),
        **figures_of(player.total) | groups,
    )


def figures_of(tally: Tally) -> dict[str, Any]:
    habits = dict(zip(PLACES, map(habit_figures, *tally.counts()), strict=True))
    adjusted = tally.adjusted_rate
    return {
        "hands": tally.hands,
        "net": plain(tally.net),
        "all_in_adjusted": round(tally.all_in_adjusted, 6),
        "bb_per_100": tally.bb_per_100,
        "interval": tally.interval,
        **{habit.key: habits[habit.key].share for habit in MAIN_HABITS},
        "adjusted_bb_per_100": adjusted.per_100,
        "adjusted_interval": adjusted.interval,
        "rake": plain(tally.rake),
        "habits": habits,
    }


@lru_cache(maxsize=4096)  # Thousands of sessions have the same small counts.
def habit_figures(times: int, chances: int) -> HabitFigures:
    interval = proportion(times, chances) if chances else None
    return HabitFigures(times, chances, Share(times, chances).value, interval)
