"""`cardtable play`"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from cardtable.cards import Card, parse_cards
from cardtable.cli.common import flags
from cardtable.cli.common.hosting import Hosting, hosting_flags
from cardtable.cli.common.output import notice
from cardtable.cli.play.tables import Company, TerminalTable, TerminalTournament
from cardtable.cli.play.terminal import Terminal
from cardtable.errors import InputError
from cardtable.kit.game import usual_bot
from cardtable.kit.presenter import Quit
from cardtable.support.files.text import read_text
from cardtable.support.seeds import seed_or_secret

_USUAL_ENTRANTS = 6


@click.command()
@flags.game_argument
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@flags.options_flag
@click.option(
    "--games",
    type=flags.COUNT,
    help="How many. By default one, but a hold'em table runs on until you quit.",
)
@flags.tournament_flag
@flags.seed_flag
@click.option(
    "--deck", type=flags.FILE, metavar="FILE", help="Cards for the top of the first game's deck."
)
@flags.record_flag
@hosting_flags()
def play(
    name: str,
    players: Sequence[str],
    options: Sequence[str],
    games: int | None,
    tournament: bool,
    seed: int | None,
    deck: Path | None,
    record: Path | None,
    hosting: Hosting,
) -> None:
    """Play in the terminal.

    By default you sit in seat 0 against heuristic bots. Or list a PLAYER for each seat: human, a
    built-in bot, bot.py, bots.py:Class, or a folder. Several humans share the keyboard.

    \b
    Examples: cardtable play holdem
              cardtable play tricks human human random -o trump=hearts
              cardtable play holdem --tournament -o stack=1500 -o big_blind=20 -o rebuys=1
    """
    if tournament and games:
        raise InputError("a tournament goes on until it has a winner, so it takes no --games")
    if tournament:
        count = len(players) or _USUAL_ENTRANTS
        game, schedule = flags.chosen_tournament(name, options, count)
    else:
        game, schedule = flags.chosen_game(name, options, len(players)), None
        count = game.players
    specs = players or ["human", *[usual_bot(game)] * (count - 1)]
    top = _stacked(deck) if deck else ()
    run_seed = seed_or_secret(seed)
    terminal = Terminal()
    with hosting.arena(record, deck) as arena:
        seated = Company(game, specs, run_seed, top, terminal, arena)
        seated.keep = arena.enter_context(flags.recording(record))
        table = (
            TerminalTournament(game, seated, schedule)
            if schedule
            else TerminalTable(game, seated, games)
        )
        try:
            with suppress(Quit):
                table.run()
        finally:
            with suppress(Quit):
                seated.show_logs()
                table.sum_up()
            if seed is None:
                notice(f"Seed: {run_seed}")


def _stacked(path: Path) -> tuple[Card, ...]:
    text = read_text(path, megabytes=1)
    try:
        cards = parse_cards(line.partition("#")[0] for line in text.splitlines())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not cards:
        raise InputError(f"{path} holds no cards: list them from the top, like Ah Kd 10c")
    return cards
