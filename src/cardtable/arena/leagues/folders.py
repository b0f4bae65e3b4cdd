"""From a folder of entries to a folder of results, by a league or by a knockout."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from cardtable.arena.leagues.knockout import GAMES, Knockout, within_quota
from cardtable.arena.leagues.league import MOST_FOR_ALL_PAIRS, League, LeagueTable
from cardtable.arena.leagues.results import (
    Flagged,
    Summary,
    check_results_folder,
    withdraw_results,
    write_results,
)
from cardtable.arena.leagues.run import Run
from cardtable.arena.leagues.run_file import RunFile, open_run_file
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.pairings import HOUSE, places_in
from cardtable.catalog.bots import find_bots, house_bot, told_apart
from cardtable.catalog.entries import Entries, find_entries
from cardtable.catalog.games import checked_game
from cardtable.catalog.sources import Source
from cardtable.catalog.uses import use_of_expert
from cardtable.engine.options import option_text
from cardtable.errors import InputError, one_of, whole_number
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.support.progress import Progress, counting, no_progress
from cardtable.support.words import counted

PAIRINGS = "auto", "all", "adaptive"
EXPERT_POLICIES = "flag", "allow", "refuse"

_log = logging.getLogger("cardtable")


@dataclass(frozen=True)
class LeagueResults(LeagueTable):
    """After an update, `games` counts only those that it played."""

    ignored: list[str]
    flagged: list[Flagged]


@dataclass(frozen=True)
class FinishedRun:
    summary: Summary
    ignored: list[str]
    new_games: int


def league(
    game: Game,
    folder: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    games: int = 100,
    seats: int | None = None,
    baselines: Sequence[str | os.PathLike[str]] = (),
    update: bool = False,
    mix_partners: bool = False,
    pairing: str = "auto",
    expert: str = "flag",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    move_time: float | None = None,
    match_time: float | None = None,
    block: int = BotLimits.block,
    start_time: float = BotLimits.start_time,
    memory: int = BotLimits.memory,
    sandbox: str = BotLimits.sandbox,
    in_process: bool = False,
) -> LeagueResults:
    """Rank every entry in `folder`, and write the results into `out`. The same `out` resumes."""
    hidden = Path(folder).absolute(), Path(out).absolute()
    limits = BotLimits(
        move_time, start_time, memory, sandbox, in_process, hidden, match_time, block
    )
    anchors = [os.fspath(bot) for bot in baselines]
    plan = LeaguePlan(games, seats, anchors, update, pairing, expert, seed, mix_partners)
    with Arena(limits, workers, scheduler) as arena:
        return plan.results(hold_league(checked_game(game), Path(folder), Path(out), plan, arena))


@dataclass(frozen=True)
class LeaguePlan:
    games: int
    seats: int | None
    baselines: Sequence[str]
    update: bool
    pairing: str
    expert: str
    seed: int | None
    mixes_partners: bool

    def results(self, finished: FinishedRun) -> LeagueResults:
        table, flagged = finished.summary.league, finished.summary.flagged
        assert table
        games = finished.new_games if self.update else table.games
        return LeagueResults(
            table.seed, games, table.unit, table.players, finished.ignored, flagged
        )


def hold_league(
    game: Game,
    folder: Path,
    out: Path,
    plan: LeaguePlan,
    arena: Arena,
    progress: Progress = no_progress,
) -> FinishedRun:
    places = places_in(game, plan.mixes_partners)
    usual = places if plan.mixes_partners else 2
    if game.teams and (plan.seats or usual) > places:
        raise InputError(
            f"an entry takes a whole side, of which there are {places}: "
            "leave out --seats, or add --mix-partners"
        )
    seats = whole_number("seats", plan.seats or usual, 2, max(2, places))
    games = whole_number("games", plan.games, 1)
    pairing = one_of("pairing", plan.pairing, PAIRINGS)
    entries, flagged = _entries(folder, out, plan.expert)
    arena.limits = replace(arena.limits, are_strangers=True)
    anchors = told_apart(find_bots(game, list(dict.fromkeys(plan.baselines)), [out]))
    for name in {bot.name for bot in anchors} & {bot.name for bot in entries.bots}:
        raise InputError(f"{name} is both a baseline and an entry: rename or move one of them")
    _check_starts(arena, game, plan.baselines, "baseline")
    with _resumable(out) as file:
        if pairing == "auto":
            by_size = "adaptive" if len(entries.bots) > MOST_FOR_ALL_PAIRS else "all"
            pairing = file.settings().get("pairing", by_size)
        settings = {"command": "league", "games": games, "seats": seats, "pairing": pairing}
        if game.teams:
            settings["mix-partners"] = plan.mixes_partners
        run = Run(file, arena, game, plan.seed, settings)
        bots = (run.update if plan.update else run.enter)([*entries.bots, *anchors])
        names = [bot.name for bot in anchors]
        contest = League(run, bots, seats, games, names, pairing == "adaptive", plan.mixes_partners)
        if (fair := contest.games_a_table) != games:
            _log.info(f"Rounded up to {fair:,} games a table, so that seats are fair.")
        withdraw_results(out)
        run.progress = counting(progress, contest.expected_games())
        table = contest.play()
        has_house = places > min(seats, sum(not bot.problem for bot in bots))
        setup = _setup(game.options(), house_bot(game).name if has_house else "", arena.limits)
        if pairing == "adaptive":
            setup.append("Each entry met only some of the others.")
        title, warnings = f"League of {game.name}", contest.warnings(table)
        summary = Summary(
            title=title, setup=setup, league=table, warnings=warnings, flagged=flagged
        )
        return _finished(run, summary, entries, folder)


def hold_knockout(
    game: Game,
    folder: Path,
    out: Path,
    house: str,
    later_rounds: str,
    expert: str,
    seed: int | None,
    arena: Arena,
    progress: Progress = no_progress,
) -> FinishedRun:
    entries, flagged = _entries(folder, out, expert)
    arena.limits = replace(arena.limits, are_strangers=True)
    (chosen,) = find_bots(game, [house], [out])
    _check_starts(arena, game, [house], "house bot")
    with _resumable(out) as file:
        run = Run(file, arena, game, seed, {"command": "knockout", "later-rounds": later_rounds})
        *bots, admitted = run.enter(
            [*within_quota(entries.by_entrant), replace(chosen, name=HOUSE)]
        )
        withdraw_results(out)
        run.progress = counting(progress, 2 * GAMES * len(bots))
        bracket = Knockout(run, bots, admitted, 3 if later_rounds == "three-player" else 2).play()
        fixed = {name: value for name, value in game.options().items() if name != "players"}
        title, setup = f"Knockout of {game.name}", _setup(fixed, chosen.name, arena.limits)
        summary = Summary(title=title, setup=setup, knockout=bracket, flagged=flagged)
        return _finished(run, summary, entries, folder)


def _entries(folder: Path, out: Path, expert: str) -> tuple[Entries, list[Flagged]]:
    one_of("expert", expert, EXPERT_POLICIES)
    check_results_folder(out, folder)
    entries, flagged = find_entries(folder, out), []
    for line in entries.ignored:
        _log.info(f"Ignored {line}.")
    for bots in entries.by_entrant.values() if expert != "allow" else ():
        for place, bot in enumerate(bots):
            if isinstance(bot.source, Source) and (use := use_of_expert(bot.source)):
                flagged.append(Flagged(bot.name, use))
                if expert == "refuse":
                    problem = f"not entered: it calls on cardtable's expert ({use})"
                    bots[place] = replace(bot, problem=problem)
    return entries, flagged


def _check_starts(arena: Arena, game: Game, specs: Sequence[str], role: str) -> None:
    """A bad bot of the teacher's own is refused before anything is stored."""
    for bot in arena.invite(game, specs):
        if bot.problem:
            raise InputError(f"the {role} cannot start: {bot.problem} ({bot.spec})")


@contextmanager
def _resumable(out: Path) -> Iterator[RunFile]:
    with open_run_file(out) as file:
        file.check()
        if games := file.count_games():
            _log.info(f"Found {counted(games, 'game')} already played.")
        try:
            yield file
        except KeyboardInterrupt:
            _log.warning("Give the same command again to resume.")
            raise


def _setup(options: Mapping[str, object], house: str, limits: BotLimits) -> list[str]:
    chosen = ", ".join(f"{name}={option_text(value)}" for name, value in options.items())
    lines = [f"The game's options are {chosen or 'fixed'}."]
    lines.append(f"The house bot is {house}." if house else "No house bot played.")
    if not limits.in_process and limits.match_time:
        lines.append(f"A bot has {limits.match_time:g} s for up to {limits.block:,} deals.")
    if not limits.in_process and (limits.move_time or not limits.match_time):
        lines.append(f"A move may take {limits.longest_move:g} s.")
    return [*lines, "Wins include ties for first place."]


def _finished(run: Run, summary: Summary, entries: Entries, folder: Path) -> FinishedRun:
    summary.entrants = {name: [b.name for b in bots] for name, bots in entries.by_entrant.items()}
    logs = {name: log.text() for name, log in run.arena.logs.items()}
    write_results(run.file.path.parent, summary, logs, entries, folder)
    for warning in summary.warnings:
        _log.warning(warning)
    for flag in summary.flagged:
        _log.warning(f"{flag.name} calls on cardtable's expert ({flag.use}).")
    return FinishedRun(summary, entries.ignored, run.new_games)
