"""`cardtable league` and `cardtable knockout`"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from cardtable.cli.common import flags
from cardtable.cli.common.hosting import BLOCK, SHARING_OUT, Hosting, hosting_flags
from cardtable.cli.common.output import notice, print_json, progress_bar, table
from cardtable.errors import InputError, printable
from cardtable.support.words import counted

folder_argument = click.argument("folder", type=flags.FILE)
out_flag = click.option(
    "--out",
    type=flags.FILE,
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
@flags.game_argument
@folder_argument
@out_flag
@click.option("--games", type=flags.COUNT, default=100, help="At each table; by default 100.")
@click.option("--seats", type=flags.COUNT, help="Entries at each table; by default a pair.")
@flags.mix_partners_flag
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
@flags.options_flag
@flags.seed_flag
@flags.json_flag
@hosting_flags(*SHARING_OUT, *BLOCK)
def league(
    name: str,
    folder: Path,
    out: Path,
    games: int,
    seats: int | None,
    mix_partners: bool,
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
    from cardtable.arena.leagues.folders import LeaguePlan, hold_league

    if seats == 1:
        raise InputError("--seats must be 2 or more")
    game = flags.smallest_game(name, options, seats or 2)
    plan = LeaguePlan(games, seats, baselines, update, pairing, expert, seed, mix_partners)
    with hosting.arena(folder, out) as arena, progress_bar("Playing") as progress:
        finished = hold_league(game, folder, out, plan, arena, progress)
    results, played = plan.results(finished), counted(finished.summary.results.games, "game")
    if update:
        played += f", {results.games:,} of them new"
    rows = [["Rank", "Entry", "Rating", "95% interval", "Faults"]]
    for player in results.players:
        rating = ["-", "could not start"]
        if player.interval:
            rating = [f"{player.rating:.0f}", "{:.0f} to {:.0f}".format(*player.interval)]
        entry = f"{player.name} (baseline)" if player.baseline else player.name
        rows.append([str(player.rank), entry, *rating, _faults(player)])
    text = f"{played}, seed {results.seed}\n\n{table(rows, '><>><')}"
    _print(results if as_json else text, out)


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
@flags.options_flag
@flags.seed_flag
@flags.json_flag
@hosting_flags(*SHARING_OUT)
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
    from cardtable.arena.leagues.folders import hold_knockout
    from cardtable.arena.leagues.knockout import GAMES

    if "players" in flags.option_values(options):
        raise InputError("the knockout chooses the number of players: leave out that option")
    game = flags.chosen_game("tricks", options, 2)
    with hosting.arena(folder, out) as arena, progress_bar("Playing") as progress:
        done = hold_knockout(game, folder, out, house, later_rounds, expert, seed, arena, progress)
    results = done.summary.knockout
    assert results
    rows = [["Rank", "Entry", "Result", "Qualifying", "Faults"]]
    for player in results.players:
        qualifying = "-" if player.qualifying is None else f"{player.qualifying} of {GAMES}"
        rows.append([str(player.rank), player.name, player.result, qualifying, _faults(player)])
    played = f"{counted(results.games, 'game')}, seed {results.seed}"
    ending = f"Champion: {results.champion}" if results.champion else "No entry qualified."
    data = asdict(results) | {"ignored": done.ignored, "flagged": done.summary.flagged}
    _print(data if as_json else f"{played}\n\n{table(rows, '><<><')}\n\n{ending}", out)


def _faults(player: Any) -> str:
    return ", ".join(
        printable(faults.message, 70)
        if faults.kind == "start"
        else f"{faults.count:,} {faults.kind}"
        for faults in player.faults
    )


def _print(results: object, out: Path) -> None:
    report = f"Report: {printable(str(out / 'report.html'))}"
    if isinstance(results, str):
        print(f"{results}\n\n{report}")
    else:
        print_json(results)
        notice(report)
