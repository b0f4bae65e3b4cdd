"""`cardtable league` and `cardtable knockout`"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardtable.arena.contests.pairings import HOUSE
from cardtable.catalog.bots import find_bots
from cardtable.catalog.entries import Entries, find_entries
from cardtable.cli import shared
from cardtable.cli.bots import Hosting, hosting_flags
from cardtable.cli.output import notice, print_json, progress_bar, table
from cardtable.errors import InputError, printable
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.arena.contests.tournament import Tournament

folder_argument = click.argument("folder", type=shared.FILE)
out_flag = click.option(
    "--out",
    type=shared.FILE,
    metavar="DIR",
    required=True,
    help="The folder for the results. Giving the same one again resumes.",
)


@click.command()
@shared.game_argument
@folder_argument
@out_flag
@click.option("--games", type=shared.Count(), default=100, help="At each table; by default 100.")
@click.option("--seats", type=shared.Count(), help="Entries at each table; by default a pair.")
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
    options: Sequence[str],
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Rank every entry in a folder.

    An entry is FOLDER/name.py, FOLDER/name/, or each bot in FOLDER/entrant/. Every pair meets on
    the same deals.

    \b
    Example: cardtable league tricks submissions --out results
    """
    from cardtable.arena.contests.league import League

    if seats == 1:
        raise InputError("--seats must be 2 or more")
    game, entries = shared.smallest_game(name, options, seats or 2), _entries(folder, out)
    with _tournament(hosting, folder, out) as tournament:
        settings = {"command": "league", "games": games, "seats": seats or 2}
        contest = League(
            game, tournament.enter(game, entries.bots, seed, settings), seats or 2, games
        )
        if contest.games_a_table != games:
            notice(
                f"Rounded up to {contest.games_a_table:,} games a table, so that seats are fair."
            )
        with progress_bar(contest.games, "Playing") as tournament.progress:
            results = contest.play(tournament)
        warnings = contest.warnings(results)
        _write(tournament, f"League of {game.name}", results, entries, warnings)
    for warning in warnings:
        notice(warning)
    rows = [["Rank", "Entry", "Rating", "95% interval", "Faults"]]
    for player in results.players:
        rating = ["-", "could not start"]
        if player.interval:
            rating = [f"{player.rating:.0f}", "{:.0f} to {:.0f}".format(*player.interval)]
        rows.append([str(player.rank), player.name, *rating, _faults(player)])
    _print(results, entries, out, as_json, table(rows, "><>><"))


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
@shared.options_flag
@shared.seed_flag
@shared.json_flag
@hosting_flags()
def knockout(
    folder: Path,
    out: Path,
    house: str,
    later_rounds: str,
    options: Sequence[str],
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Run the tricks competition on a folder of entries.

    Entries qualify against the house bot, then meet in pairs until one is left.
    """
    from cardtable.arena.contests.knockout import GAMES, Knockout, within_quota

    if "players" in shared.option_values(options):
        raise InputError("the knockout chooses the number of players: leave out that option")
    game, entries = shared.chosen_game("tricks", options, 2), _entries(folder, out)
    bots = within_quota(entries.by_entrant)
    (house_bot,) = find_bots(game, [house], [out])
    with _tournament(hosting, folder, out) as tournament:
        # A bad house bot is refused before anything is stored.
        if problem := tournament.arena.invite(game, [house])[0].problem:
            raise InputError(f"the house bot cannot start: {problem}")
        settings = {"command": "knockout", "later-rounds": later_rounds}
        house_bot = replace(house_bot, name=HOUSE)
        *bots, house_bot = tournament.enter(game, [*bots, house_bot], seed, settings)
        contest = Knockout(
            game, bots, house_bot, 3 if later_rounds == "three-player" else 2, tournament
        )
        with progress_bar(2 * GAMES * len(bots), "Playing") as tournament.progress:
            results = contest.play()
        _write(tournament, "Knockout of tricks", results, entries)
    rows = [["Rank", "Entry", "Result", "Qualifying", "Faults"]]
    for player in results.players:
        qualifying = "-" if player.qualifying is None else f"{player.qualifying} of {GAMES}"
        rows.append([str(player.rank), player.name, player.result, qualifying, _faults(player)])
    ending = f"Champion: {results.champion}" if results.champion else "No entry qualified."
    _print(results, entries, out, as_json, f"{table(rows, '><<><')}\n\n{ending}")


def _entries(folder: Path, out: Path) -> Entries:
    if folder.resolve() == out.resolve():
        raise InputError("--out must be a folder of its own, not the folder of entries")
    from cardtable.histories.tournaments import FILE_NAME

    theirs = ["results.csv", "report.html", "logs"] + ["*"] * (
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


def _write(
    tournament: "Tournament",
    title: str,
    results: Any,
    entries: Entries,
    warnings: Sequence[str] = (),
) -> None:
    from cardtable.arena.reports.results import write_results

    logs = {name: log.text() for name, log in tournament.arena.logs.items()}
    write_results(tournament.folder, title, results, logs, entries, warnings)


def _faults(player: Any) -> str:
    return ", ".join(
        printable(faults.message, 70)
        if faults.kind == "start"
        else f"{faults.count:,} {faults.kind}"
        for faults in player.faults
    )


def _print(results: Any, entries: Entries, out: Path, as_json: bool, text: str) -> None:
    report = f"Report: {printable(str(out / 'report.html'))}"
    if as_json:
        print_json(asdict(results) | {"ignored": entries.ignored})
        notice(report)
    else:
        print(f"{counted(results.games, 'game')}, seed {results.seed}\n\n{text}\n\n{report}")
