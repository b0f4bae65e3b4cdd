"""`cardtable play`"""

import itertools
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import click

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat, player_seed
from cardtable.cards import Card, parse_cards
from cardtable.cli import shared
from cardtable.cli.bots import Hosting, hosting_flags, show_logs
from cardtable.cli.narration import distinct
from cardtable.cli.output import notice, table
from cardtable.cli.terminal import Person, ScenePresenter, Terminal
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.errors import InputError
from cardtable.kit.game import Game, usual_bot
from cardtable.kit.presenter import Quit
from cardtable.support.files import read_text
from cardtable.support.seeds import seed_or_secret
from cardtable.support.words import counted

_YES, _NO = ("", "y", "yes"), ("n", "no", "q", "quit", "exit", "leave")


@click.command()
@shared.game_argument
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@shared.options_flag
@click.option(
    "--games",
    type=shared.Count(),
    help="How many. By default one, but a hold'em table runs on until you quit.",
)
@shared.seed_flag
@click.option(
    "--deck", type=shared.FILE, metavar="FILE", help="Cards for the top of the first game's deck."
)
@shared.record_flag
@hosting_flags(shares_out=False)
def play(
    name: str,
    players: Sequence[str],
    options: Sequence[str],
    games: int | None,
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
    """
    game = shared.chosen_game(name, options, len(players))
    players = players or ["human", *[usual_bot(game)] * (game.players - 1)]
    top = _stacked(deck) if deck else ()
    run_seed = seed_or_secret(seed)
    terminal = Terminal()
    with hosting.arena(record, deck) as arena:
        terminal_table = _TerminalTable(game, players, run_seed, terminal, arena)
        keep = arena.enter_context(shared.recording(record))
        try:
            with suppress(Quit):
                terminal_table.run(games, top, keep)
        finally:
            with suppress(Quit):
                terminal_table.sum_up()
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


class _TerminalTable:
    """The same players at one table, game after game."""

    def __init__(
        self, game: Game, specs: Sequence[str], seed: int, terminal: Terminal, arena: Arena
    ) -> None:
        self._table = game.open_table()
        self._presenter = game.presenter() or ScenePresenter
        self._unit = game.score_unit
        self._seed = seed
        self._terminal = terminal
        self._finished = 0
        bots = iter(arena.invite(game, [spec for spec in specs if spec != "human"]))
        self._players = [
            Person()
            if spec == "human"
            else arena.enter_context(closing(Seat(next(bots), game, arena.limits)))
            for spec in specs
        ]
        self._names = distinct(
            [p.bot.name if isinstance(p, Seat) else "human" for p in self._players]
        )

    def run(
        self, games: int | None, top: Sequence[Card], keep: Callable[[str], None] | None
    ) -> None:
        with_people = self._has_people()
        if games is None and not (with_people and self._table.runs_on):
            games = 1
        if with_people and self._terminal.interactive:
            self._terminal.notice(self._presenter.help)
        for deal in range(games) if games else itertools.count():
            if deal:
                self._between_games()
                if len(self._table.chairs) < 2 <= len(self._players):
                    return
                if with_people and not self._has_people():
                    return
            if games != 1:
                self._terminal.say(f"== Game {deal + 1}")
            self._play(deal, () if deal else top, keep)

    def sum_up(self) -> None:
        # Only now, since a bot may print its cards.
        show_logs((p.bot.name, p.log.text()) for p in self._players if isinstance(p, Seat))
        if self._finished > 1:
            rows = [[name, str(n)] for name, n in zip(self._names, self._table.totals, strict=True)]
            self._terminal.say(f"\nTotal {self._unit} after {counted(self._finished, 'game')}:")
            self._terminal.say(table(rows, "<>"))

    def _play(self, deal: int, top: Sequence[Card], keep: Callable[[str], None] | None) -> None:
        game = self._table.next_game()
        referee = Referee(game, SeededDealer(self._seed, deal, top))
        seated = [self._players[chair] for chair in self._table.chairs]
        names = [self._names[chair] for chair in self._table.chairs]
        bots = {seat: each for seat, each in enumerate(seated) if isinstance(each, Seat)}
        people = [seat for seat in range(len(seated)) if seat not in bots]
        presenter = self._presenter(self._terminal, game, referee, names, people)
        players: list[Player] = []
        for seat, each in enumerate(seated):
            if isinstance(each, Person):
                each.presenter = presenter
                players.append(each)
            else:
                players.append(each.join(referee, seat, player_seed(self._seed, deal, 0, seat)))

        def forgive(seat: int, error: BaseException) -> None:
            if seat not in bots:
                raise error
            bots[seat].note(error)

        try:
            self._table.settle(run_game(referee, players, forgive=forgive, watch=presenter.show))
            self._finished += 1
        finally:
            for seat, fault in referee.faults.items():
                bots[seat].after(fault)
                notice(f"The referee played for {names[seat]} ({fault.kind}): {fault.message}")
            if keep:
                keep(referee.record(names).to_json())

    def _between_games(self) -> None:
        terminal = self._terminal
        for chair in self._table.broke():
            name = self._names[chair]
            if isinstance(self._players[chair], Person):
                answer = terminal.ask(f"{name} has no {self._unit} left. Buy in again? [Y/n] ")
                while terminal.interactive and answer.strip().lower() not in _YES + _NO:
                    answer = terminal.ask("Type yes or no. ")
                if answer.strip().lower() in _NO:
                    self._table.leave(chair)
                    terminal.say(f"{name} leaves the table.")
                    continue
            terminal.say(f"{name} buys in again for {self._table.buy_in(chair)}.")
        if terminal.interactive and self._has_people():
            answer = terminal.ask("Press Enter for the next game, or type quit. ")
            if answer.strip().lower() in _NO:
                raise Quit
        terminal.say()

    def _has_people(self) -> bool:
        return any(isinstance(self._players[chair], Person) for chair in self._table.chairs)
