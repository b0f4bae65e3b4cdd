"""Where everybody stands on the ladder, at one moment."""

from dataclasses import dataclass, field

from threadpoolctl import ThreadpoolController

from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.arena.statistics.running import PairSums, RunningRating, running_ratings
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.versions import Version

_LIBRARIES = ThreadpoolController()


@dataclass(frozen=True)
class Rung:
    """A version that counts, or with a `player` below zero a baseline."""

    player: int
    alias: str
    version: Version | None
    rated: RunningRating | None


@dataclass(frozen=True)
class LadderStandings:
    """The best come first, and those who have yet to play come last."""

    unit: str = ""
    rungs: list[Rung] = field(default_factory=list)
    sums: list[PairSums] = field(default_factory=list)

    def of_entry(self, entry: int) -> Rung | None:
        return next((r for r in self.rungs if r.version and r.version.entry == entry), None)

    def leads_of(self, player: int) -> list[tuple[str, float, int]]:
        """Each rival's alias, the player's mean lead over it, and their games. The worst first."""
        aliases = {rung.player: rung.alias for rung in self.rungs}
        own = [s if s.one == player else s.reversed() for s in self.sums if player in s[:2]]
        leads = [(aliases[s.other], s.total / s.deals, s.games) for s in own]
        return sorted(leads, key=lambda each: each[1])

    def as_json(self) -> dict[str, object]:
        players = [
            {"alias": rung.alias, **rung.rated._asdict(), "baseline": not rung.version}
            for rung in self.rungs
            if rung.rated
        ]
        return {"unit": self.unit, "players": players}


def on_the_ladder(course: Course) -> dict[int, Rung]:
    """By player, and unrated. An entry that all its students have left is not among them."""
    aliases = {member.entry: member.alias for member in course.people.members()}
    rungs = [Rung(-n, bot.name, None, None) for n, bot in enumerate(course.baselines, 1)]
    for entry, version in course.versions.counting().items():
        if entry in aliases:
            rungs.append(Rung(version.id, aliases[entry], version, None))
    return {rung.player: rung for rung in rungs}


def ladder_standings(course: Course) -> LadderStandings:
    players = on_the_ladder(course)
    sums = course.bouts.sums_among(players)
    with _LIBRARIES.limit(limits=1):  # The cores are busy, and threads would only wait for them.
        ratings = running_ratings(course.game, list(players), [p for p in players if p < 0], sums)
    rungs = [Rung(p, each.alias, each.version, ratings.get(p)) for p, each in players.items()]
    rungs.sort(key=lambda rung: (-rung.rated.rating if rung.rated else float("inf"), rung.alias))
    unit = ranking_unit(course.game)
    return LadderStandings(unit[1] if unit else "Elo", rungs, sums)
