"""`cardtable match` and `cardtable compare`"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

import click

from cardtable.arena.matches.comparing import Comparison, Judgement
from cardtable.arena.matches.match import Match
from cardtable.arena.matches.tournaments import TournamentMatch
from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import check_seats
from cardtable.arena.statistics.ranking import FAULTS_COST, ranking_unit
from cardtable.arena.statistics.standings import Standings
from cardtable.cli.common import flags
from cardtable.cli.common.hosting import (
    BLOCK,
    OWN_BOTS,
    SHARING_OUT,
    Hosting,
    hosting_flags,
    print_faults,
    show_logs,
)
from cardtable.cli.common.output import notice, print_json, progress_bar, table
from cardtable.cli.common.telling import told
from cardtable.engine.record import read_record
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.progress import counting
from cardtable.support.words import counted


@click.command()
@flags.game_argument
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--games", type=flags.COUNT, default=1000, help="How many; by default 1,000.")
@flags.tournament_flag
@flags.mix_partners_flag
@click.option("--show", type=flags.COUNT, metavar="N", help="Also tell game N, move by move.")
@click.option("--luck-adjusted", is_flag=True, help="In hold'em, also take out the luck.")
@flags.options_flag
@flags.seed_flag
@flags.record_flag
@flags.json_flag
@hosting_flags(*SHARING_OUT, *BLOCK, *OWN_BOTS)
def match(
    name: str,
    players: Sequence[str],
    games: int,
    tournament: bool,
    mix_partners: bool,
    show: int | None,
    luck_adjusted: bool,
    options: Sequence[str],
    seed: int | None,
    record: Path | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Measure bots against each other.

    A PLAYER is a built-in bot (such as random or expert), bot.py, bots.py:Class, or a folder
    with one such file or a bot.toml. Each deal is played from every seat, so that luck cancels.
    In a game of teams, each PLAYER takes a whole side, unless there is one for every seat.
    With --tournament, each game is a whole poker tournament.

    \b
    Example: cardtable match tricks my_bot.py heuristic random --games 3000
    """
    if show and (tournament or show > games):
        raise InputError("--show tells one of the --games, and cannot go with --tournament")
    if tournament and luck_adjusted:
        raise InputError("a tournament cannot be adjusted for luck: only single hands can")
    if tournament:
        game, schedule = flags.chosen_tournament(name, options, len(players))
    else:
        game, schedule = flags.chosen_game(name, options, len(players), by_team=True), None
        check_seats(game, players)
    contest: Match | None = None
    try:
        with hosting.arena(record) as arena:
            bots = arena.invite(game, players)
            if schedule:
                contest = TournamentMatch(game, schedule, bots, games, seed, arena)
            else:
                contest = Match(game, bots, games, seed, arena, luck_adjusted, mix_partners)
            if contest.games != games:
                notice(f"Rounded up to {contest.games:,} games, for whole rotations of seats.")
            _run(contest, arena, record, show)
    finally:
        if contest and contest.played and as_json:
            print_json(contest.standings())
        elif contest and contest.played:
            _print_standings(game, contest.standings(), tournament)


@click.command()
@flags.game_argument
@click.argument("new")
@click.argument("old")
@click.option("--games", type=flags.COUNT, default=20_000, help="The most; by default 20,000.")
@click.option(
    "--margin",
    type=flags.MEASURE,
    help="The lead below which they are equal: 0.05 of win share, or in hold'em 25 big blinds "
    "per 100 hands, and more with deep stacks or over two players.",
)
@flags.options_flag
@flags.seed_flag
@flags.record_flag
@flags.json_flag
@hosting_flags(*SHARING_OUT, *BLOCK, *OWN_BOTS)
def compare(
    name: str,
    new: str,
    old: str,
    games: int,
    margin: float | None,
    options: Sequence[str],
    seed: int | None,
    record: Path | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Find out if one bot is stronger than another.

    They play paired deals until NEW is known to be better, worse or equal. Heuristic bots fill
    any other seats.
    """
    game, contest = flags.smallest_game(name, options), None
    try:
        with hosting.arena(record) as arena:
            contest = Comparison(game, arena.invite(game, [new, old]), games, margin, seed, arena)
            _run(contest, arena, record)
    finally:
        if contest and contest.played:
            judgement = contest.judgement()
            (print_json if as_json else _print_judgement)(judgement)
            if ranking_unit(game) and any(player.faults for player in judgement.players):
                notice(FAULTS_COST)


def _run(
    contest: Match | Comparison, arena: Arena, record: Path | None, show: int | None = None
) -> None:
    numbers, shown = count(1), []

    def take(line: str) -> None:
        if next(numbers) == show:
            shown.append(line)
        if keep:
            keep(line)

    with flags.recording(record) as keep:
        try:
            with progress_bar("Playing") as progress:
                contest.run(counting(progress, contest.games), take if show else keep)
        finally:
            show_logs((name, log.text()) for name, log in arena.logs.items())
            for line in shown:
                notice(told(f"Game {show}", read_record(line)))
            if not contest.played:
                notice(f"Seed: {contest.seed}")


def _print_standings(game: Game, standings: Standings, are_tournaments: bool) -> None:
    noun, unit = ("tournament", "profit") if are_tournaments else ("game", game.score_unit)
    rows = [["Player", "Wins", "Win share", f"Mean {unit}", "95% interval", "Faults"]]
    for player in standings.players:
        wins = [f"{player.wins:,}", f"{player.win_share:.3f}"]
        scores = [f"{player.mean_score:.3f}", "{:.3f} to {:.3f}".format(*player.interval)]
        rows.append([player.name, *wins, *scores, f"{sum(f.count for f in player.faults):,}"])
    print(f"{counted(standings.games, noun)} of {game.name}, seed {standings.seed}\n")
    print(table(rows, "<>>>>>"))
    rows = [["Player", f"Luck-adjusted {unit}", "95% interval"]]
    for player in standings.players:
        if adjusted := player.luck_adjusted:
            interval = "{:.3f} to {:.3f}".format(*adjusted.interval)
            rows.append([player.name, f"{adjusted.mean_score:.3f}", interval])
    if rows[1:]:
        print("\n" + table(rows, "<>>"))
    print_faults(standings.players)
    if ranking_unit(game) and any(player.faults for player in standings.players):
        notice("After a fault the referee gives up for the bot, which can cost less than bad play.")


def _print_judgement(judgement: Judgement) -> None:
    new, old = (player.name for player in judgement.players)
    verdicts = {
        "better": f"{new} is better than {old}.",
        "worse": f"{new} is worse than {old}.",
        "equal": f"{new} and {old} are equal, to within {judgement.margin:g} ({judgement.unit}).",
        "undecided": "It is undecided: allow more --games, or a wider --margin.",
    }
    low, high = judgement.interval
    print(verdicts[judgement.verdict])
    print(
        f"Lead in {judgement.unit}: {judgement.difference:+.3f}, "
        f"95% interval {low:+.3f} to {high:+.3f}."
    )
    print(f"{counted(judgement.games, 'game')}, seed {judgement.seed}")
    print_faults(judgement.players)
