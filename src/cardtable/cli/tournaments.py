"""`cardtable league` and `cardtable knockout`"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from cardtable.arena.contests.pairings import HOUSE
from cardtable.catalog.bots import Bot, find_bots, house_bot, told_apart
from cardtable.catalog.entries import COLLECTED, Entries, find_entries
from cardtable.catalog.experts import use_of_expert
from cardtable.catalog.sources import Source
from cardtable.cli import shared
from cardtable.cli.bots import Hosting, hosting_flags
from cardtable.cli.output import notice, print_json, progress_bar, table
from cardtable.engine.options import option_text
from cardtable.errors import InputError, printable
from cardtable.kit.game import Game
from cardtable.support.files import explained
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.arena.contests.tournament import Tournament
    from cardtable.arena.reports.results import Flagged, Summary

folder_argument = click.argument("folder", type=shared.FILE)
out_flag = click.option(
    "--out",
    type=shared.FILE,
    metavar="DIR",
    required=True,
    help="The folder for the results. Giving the same one again resumes.",
)
expert_flag = click.option(
    "--expert",
    type=click.Choice(["flag", "allow", "refuse"]),
    default="flag",
    show_default=True,
    help="What to do with an entry that calls on cardtable's own expert.",
)


@click.command()
@shared.game_argument
@folder_argument
@out_flag
@click.option("--games", type=shared.Count(), default=100, help="At each table; by default 100.")
@click.option("--seats", type=shared.Count(), help="Entries at each table; by default a pair.")
@click.option(
    "--baseline",
    "baselines",
    multiple=True,
    metavar="BOT",
    help="A bot to rank with the entries, which anchors the ratings.",
)
@click.option(
    "--update", is_flag=True, help="Take in new and changed entries, and play only theirs."
)
@click.option(
    "--pairing",
    type=click.Choice(["auto", "all", "adaptive"]),
    default="auto",
    show_default=True,
    help="Whether every pair meets. By default they do, up to 50 entries.",
)
@expert_flag
@shared.options_flag
@shared.seed_flag
@shared.json_flag
@hosting_flags()
def league(
    name: str,
    folder: Path,
    out: Path,
    games: int,
    seats: int | None,
    baselines: Sequence[str],
    update: bool,
    pairing: str,
    expert: str,
    options: Sequence[str],
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Rank every entry in a folder.

    An entry is FOLDER/name.py, FOLDER/name/, or each bot in FOLDER/entrant/. All play the same
    deals.

    \b
    Example: cardtable league tricks submissions --out results
    """
    from cardtable.arena.contests.league import MOST_FOR_ALL_PAIRS, League
    from cardtable.arena.reports.results import Summary

    if seats == 1:
        raise InputError("--seats must be 2 or more")
    game, entries = shared.smallest_game(name, options, seats or 2), _entries(folder, out)
    flagged = _flag_experts(entries, expert)
    anchors = _baselines(game, baselines, entries, out)
    with _tournament(hosting, folder, out) as tournament:
        _check_starts(tournament, game, baselines, "baseline")
        if pairing == "auto":
            by_size = "adaptive" if len(entries.bots) > MOST_FOR_ALL_PAIRS else "all"
            pairing = tournament.settings().get("pairing", by_size)
        settings = {"command": "league", "games": games, "seats": seats or 2, "pairing": pairing}
        bots = tournament.enter(game, [*entries.bots, *anchors], seed, settings, update)
        names = [bot.name for bot in anchors]
        contest = League(game, bots, seats or 2, games, names, pairing == "adaptive")
        if contest.games_a_table != games:
            notice(
                f"Rounded up to {contest.games_a_table:,} games a table, so that seats are fair."
            )
        with _playing(tournament, contest.expected_games()):
            results = contest.play(tournament)
        has_house = game.players > min(seats or 2, sum(not bot.problem for bot in bots))
        summary = Summary(
            title=f"League of {game.name}",
            setup=_setup(game.options(), house_bot(game).name if has_house else "", hosting),
            league=results,
            warnings=contest.warnings(results),
            flagged=flagged,
        )
        if pairing == "adaptive":
            summary.setup.append("Each entry met only some of the others.")
        _write(tournament, summary, entries, folder)
    rows = [["Rank", "Entry", "Rating", "95% interval", "Faults"]]
    for player in results.players:
        rating = ["-", "could not start"]
        if player.interval:
            rating = [f"{player.rating:.0f}", "{:.0f} to {:.0f}".format(*player.interval)]
        entry = player.name + " (baseline)" * player.baseline
        rows.append([str(player.rank), entry, *rating, _faults(player)])
    new_games = tournament.new_games if update else None
    _print(summary, entries, out, as_json, table(rows, "><>><"), new_games)


@click.command()
@folder_argument
@out_flag
@click.option(
    "--house", default="heuristic", metavar="BOT", show_default=True, help="The house bot."
)
@click.option(
    "--later-rounds",
    type=click.Choice(["three-player", "two-player"]),
    default="three-player",
    show_default=True,
    help="Whether the house bot plays after the first round.",
)
@expert_flag
@shared.options_flag
@shared.seed_flag
@shared.json_flag
@hosting_flags()
def knockout(
    folder: Path,
    out: Path,
    house: str,
    later_rounds: str,
    expert: str,
    options: Sequence[str],
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Run the tricks competition on a folder of entries.

    Entries qualify against the house bot, then meet in pairs until one is left.
    """
    from cardtable.arena.contests.knockout import GAMES, Knockout, within_quota
    from cardtable.arena.reports.results import Summary

    if "players" in shared.option_values(options):
        raise InputError("the knockout chooses the number of players: leave out that option")
    game, entries = shared.chosen_game("tricks", options, 2), _entries(folder, out)
    flagged = _flag_experts(entries, expert)
    bots = within_quota(entries.by_entrant)
    (chosen,) = find_bots(game, [house], [out])
    with _tournament(hosting, folder, out) as tournament:
        _check_starts(tournament, game, [house], "house bot")
        settings = {"command": "knockout", "later-rounds": later_rounds}
        bots.append(replace(chosen, name=HOUSE))
        *bots, admitted = tournament.enter(game, bots, seed, settings)
        contest = Knockout(
            game, bots, admitted, 3 if later_rounds == "three-player" else 2, tournament
        )
        with _playing(tournament, 2 * GAMES * len(bots)):
            results = contest.play()
        fixed = {name: value for name, value in game.options().items() if name != "players"}
        setup = _setup(fixed, chosen.name, hosting)
        summary = Summary(
            title="Knockout of tricks", setup=setup, knockout=results, flagged=flagged
        )
        _write(tournament, summary, entries, folder)
    rows = [["Rank", "Entry", "Result", "Qualifying", "Faults"]]
    for player in results.players:
        qualifying = "-" if player.qualifying is None else f"{player.qualifying} of {GAMES}"
        rows.append([str(player.rank), player.name, player.result, qualifying, _faults(player)])
    ending = f"Champion: {results.champion}" if results.champion else "No entry qualified."
    _print(summary, entries, out, as_json, f"{table(rows, '><<><')}\n\n{ending}")


def _entries(folder: Path, out: Path) -> Entries:
    if folder.resolve() == out.resolve():
        raise InputError("--out must be a folder of its own, not the folder of entries")
    from cardtable.histories.tournaments import FILE_NAME

    theirs = ["results.csv", "for-marking.json", "report.html", "logs"] + ["*"] * (
        folder.resolve() in out.resolve().parents
    )
    in_the_way = [path for pattern in theirs for path in out.glob(pattern) if path.name != ".lock"]
    if in_the_way and not (out / FILE_NAME).exists():
        raise InputError(
            f"{in_the_way[0]} is there already, and from no run of ours: give a new --out"
        )
    entries = find_entries(folder, out)
    for line in entries.ignored:
        notice(f"Ignored {line}.")
    return entries


def _flag_experts(entries: Entries, policy: str) -> list["Flagged"]:
    from cardtable.arena.reports.results import Flagged

    flagged = []
    for bots in entries.by_entrant.values() if policy != "allow" else ():
        for place, bot in enumerate(bots):
            if isinstance(bot.source, Source) and (use := use_of_expert(bot.source)):
                flagged.append(Flagged(bot.name, use))
                if policy == "refuse":
                    problem = f"not entered: it calls on cardtable's expert ({use})"
                    bots[place] = replace(bot, problem=problem)
    return flagged


def _baselines(game: Game, specs: Sequence[str], entries: Entries, out: Path) -> list[Bot]:
    bots = told_apart(find_bots(game, list(dict.fromkeys(specs)), [out]))
    for name in {bot.name for bot in bots} & {bot.name for bot in entries.bots}:
        raise InputError(f"{name} is both a baseline and an entry: rename or move one of them")
    return bots


def _check_starts(tournament: "Tournament", game: Game, specs: Sequence[str], role: str) -> None:
    """A bad bot of the teacher's own is refused before anything is stored."""
    for bot in tournament.arena.invite(game, specs):
        if bot.problem:
            raise InputError(f"the {role} cannot start: {bot.problem} ({bot.spec})")


def _setup(options: Mapping[str, object], house: str, hosting: Hosting) -> list[str]:
    chosen = ", ".join(f"{name}={option_text(value)}" for name, value in options.items())
    return [
        f"The game's options are {chosen or 'fixed'}.",
        f"The house bot is {house}." if house else "No house bot played.",
        *[f"A move may take {hosting.limits.move_time:g} s."] * (not hosting.limits.in_process),
        "Wins include ties for first place.",
    ]


@contextmanager
def _playing(tournament: "Tournament", games: int) -> Iterator[None]:
    from cardtable.arena.reports.results import SUMMARY

    with explained(tournament.folder, "write"):  # Nobody is to be marked on an unfinished run.
        (tournament.folder / SUMMARY).unlink(missing_ok=True)
    with progress_bar(games, "Playing") as tournament.progress:
        yield


@contextmanager
def _tournament(hosting: Hosting, folder: Path, out: Path) -> Iterator["Tournament"]:
    from cardtable.arena.contests.tournament import Tournament

    with hosting.arena(folder, out) as arena, Tournament(out, arena) as tournament:
        tournament.open()
        if games := tournament.games_so_far():
            notice(f"Found {counted(games, 'game')} already played.")
        try:
            yield tournament
        except KeyboardInterrupt:
            notice("Give the same command again to resume.")
            raise


def _write(tournament: "Tournament", summary: "Summary", entries: Entries, folder: Path) -> None:
    from cardtable.arena.reports.results import write_results

    with explained(tournament.folder / COLLECTED, "write"):
        (tournament.folder / COLLECTED).unlink(missing_ok=True)
        if (folder / COLLECTED).exists():
            shutil.copyfile(folder / COLLECTED, tournament.folder / COLLECTED)
    summary.entrants = {name: [b.name for b in bots] for name, bots in entries.by_entrant.items()}
    logs = {name: log.text() for name, log in tournament.arena.logs.items()}
    write_results(tournament.folder, summary, logs, entries)


def _faults(player: Any) -> str:
    return ", ".join(
        printable(faults.message, 70)
        if faults.kind == "start"
        else f"{faults.count:,} {faults.kind}"
        for faults in player.faults
    )


def _print(
    summary: "Summary",
    entries: Entries,
    out: Path,
    as_json: bool,
    text: str,
    new_games: int | None = None,
) -> None:
    results, report = summary.results, f"Report: {printable(str(out / 'report.html'))}"
    for warning in summary.warnings:
        notice(warning)
    for flag in summary.flagged:
        notice(f"{flag.name} calls on cardtable's expert ({flag.use}).")
    if as_json:
        more = {"ignored": entries.ignored, "flagged": msgspec.to_builtins(summary.flagged)}
        print_json(asdict(results) | more | ({} if new_games is None else {"games": new_games}))
        notice(report)
    else:
        games = counted(results.games, "game")
        games += "" if new_games is None else f", {new_games:,} of them new"
        print(f"{games}, seed {results.seed}\n\n{text}\n\n{report}")
