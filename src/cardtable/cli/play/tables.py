"""People at the keyboard and bots, playing game after game or a poker tournament."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import closing

from msgspec.structs import replace

from cardtable.arena.playing.arena import Arena
from cardtable.arena.playing.seating import Seat, player_seed
from cardtable.cards import Card
from cardtable.cli.common.hosting import show_logs
from cardtable.cli.common.output import notice, table
from cardtable.cli.play.terminal import Person, ScenePresenter, Terminal
from cardtable.display.sentences import distinct
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player
from cardtable.engine.record import Origin
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result
from cardtable.engine.runner import run_game
from cardtable.kit.game import Game
from cardtable.kit.presenter import Quit
from cardtable.support.words import counted, ordinal
from cardtable.tables.director import run_tournament
from cardtable.tables.schedule import TournamentOptions
from cardtable.tables.tournament import Entrant, Tournament, origin_of

_YES, _NO = ("", "y", "yes"), ("n", "no", "q", "quit", "exit", "leave")


class Company:
    """The people and bots by chair. They play the seed's deals, the first with cards on `top`."""

    def __init__(
        self,
        game: Game,
        specs: Sequence[str],
        seed: int,
        top: Sequence[Card],
        terminal: Terminal,
        arena: Arena,
    ) -> None:
        self.terminal = terminal
        self.seed = seed
        self.finished = 0
        self.keep: Callable[[str], None] | None = None
        self.origin: Origin | None = None  # For the records.
        self._presenter = game.presenter() or ScenePresenter
        self._top = top
        bots = iter(arena.invite(game, [spec for spec in specs if spec != "human"]))
        self._by_chair = [
            Person()
            if spec == "human"
            else arena.enter_context(closing(Seat(next(bots), game, arena.limits)))
            for spec in specs
        ]
        self.names = distinct(
            [p.bot.name if isinstance(p, Seat) else "human" for p in self._by_chair]
        )
        self.people = {chair for chair, spec in enumerate(specs) if spec == "human"}
        if self.people and terminal.interactive:
            terminal.notice(self._presenter.help)

    def play(self, game: Game, chairs: Sequence[int], is_shown: bool = True) -> Result:
        deal = self.finished
        referee = Referee(game, SeededDealer(self.seed, deal, () if deal else self._top))
        seated = [self._by_chair[chair] for chair in chairs]
        names = [self.names[chair] for chair in chairs]
        bots = {seat: each for seat, each in enumerate(seated) if isinstance(each, Seat)}
        people = [seat for seat in range(len(seated)) if seat not in bots]
        presenter = self._presenter(self.terminal, game, referee, names, people)
        players: list[Player] = []
        for seat, each in enumerate(seated):
            if isinstance(each, Person):
                each.presenter = presenter
                players.append(each)
            else:
                players.append(each.join(referee, seat, player_seed(self.seed, deal, 0, seat)))

        def forgive(seat: int, error: BaseException) -> None:
            if seat not in bots:
                raise error
            bots[seat].note(error)

        try:
            watch = presenter.show if is_shown else None
            result = run_game(referee, players, forgive=forgive, watch=watch)
        finally:
            for seat, fault in referee.faults.items():
                bots[seat].after(fault)
                notice(f"The referee played for {names[seat]} ({fault.kind}): {fault.message}")
            if self.keep:
                self.keep(replace(referee.record(names), origin=self.origin).to_json())
        self.finished += 1
        return result

    def buys_in(self, chair: int, question: str) -> bool:
        """Bots always do."""
        if chair not in self.people:
            return True
        answer = self.terminal.ask(f"{question} [Y/n] ")
        while self.terminal.interactive and answer.strip().lower() not in _YES + _NO:
            answer = self.terminal.ask("Type yes or no. ")
        return answer.strip().lower() not in _NO

    def wait_for_people(self) -> None:
        if self.terminal.interactive:
            answer = self.terminal.ask("Press Enter for the next game, or type quit. ")
            if answer.strip().lower() in _NO:
                raise Quit

    def show_logs(self) -> None:
        """Only at the end, since a bot may print its cards."""
        show_logs((p.bot.name, p.log.text()) for p in self._by_chair if isinstance(p, Seat))


class TerminalTable:
    """The same players at one table, for so many `games` or else as long as is usual."""

    def __init__(self, game: Game, players: Company, games: int | None) -> None:
        self._table = game.open_table()
        self._unit = game.score_unit
        self._players = players
        self._games = 1 if games is None and not (players.people and self._table.runs_on) else games

    def run(self) -> None:
        players, table = self._players, self._table
        for deal in range(self._games) if self._games else itertools.count():
            if deal:
                self._between_games()
                if len(table.chairs) < 2 <= len(players.names):
                    return
                if players.people and players.people.isdisjoint(table.chairs):
                    return
            if self._games != 1:
                players.terminal.say(f"== Game {deal + 1}")
            table.settle(players.play(table.next_game(), table.chairs))

    def sum_up(self) -> None:
        players = self._players
        if players.finished > 1:
            rows = [
                [name, str(n)] for name, n in zip(players.names, self._table.totals, strict=True)
            ]
            players.terminal.say(f"\nTotal {self._unit} after {counted(players.finished, 'game')}:")
            players.terminal.say(table(rows, "<>"))

    def _between_games(self) -> None:
        players, say = self._players, self._players.terminal.say
        for chair in self._table.broke():
            name = players.names[chair]
            if players.buys_in(chair, f"{name} has no {self._unit} left. Buy in again?"):
                say(f"{name} buys in again for {self._table.buy_in(chair)}.")
            else:
                self._table.leave(chair)
                say(f"{name} leaves the table.")
        if players.people.intersection(self._table.chairs):
            players.wait_for_people()
        say()


class TerminalTournament:
    """People see the hands that they play, and only the news of the others."""

    def __init__(self, game: Game, players: Company, options: TournamentOptions) -> None:
        self._players = players
        players.origin = origin_of(players.seed)
        self._tournament = Tournament(game, options, players.seed)
        self._chairs = {self._tournament.enter(name): n for n, name in enumerate(players.names)}
        self._has_shown_a_hand = False

    def run(self) -> None:
        say = self._players.terminal.say
        run_tournament(self._tournament, self._play, rebuys=self._rebuys, tell=say)

    def sum_up(self) -> None:
        tournament, say = self._tournament, self._players.terminal.say
        if not tournament.is_over:
            standing = sorted(tournament.still_in(), key=lambda entrant: -entrant.chips)
            say(f"\nStill in after {counted(self._players.finished, 'hand')}:")
            say(table([[entrant.name, f"{entrant.chips:,}"] for entrant in standing], "<>"))
            return
        rows, prizes = [["Place", "Player", "Paid", "Prize"]], tournament.prizes()
        for entrant, place in tournament.places().items():
            money = [f"{tournament.paid(entrant):,}", f"{prizes[entrant]:,}"]
            rows.append([ordinal(place), entrant.name, *money])
        say(f"\nThe places after {counted(self._players.finished, 'hand')}:")
        say(table(rows, "><>>"))

    def _play(self, number: int, entrants: Sequence[Entrant], game: Game) -> Result:
        players, tournament = self._players, self._tournament
        chairs = [self._chairs[entrant] for entrant in entrants]
        is_shown = not players.people or not players.people.isdisjoint(chairs)
        if is_shown:
            if players.people and self._has_shown_a_hand:
                players.wait_for_people()
            level = f"level {tournament.level} ({tournament.blinds_in_words(tournament.level)})"
            left = f"{len(tournament.still_in())} of {len(self._chairs)} left"
            heading = f"== Hand {players.finished + 1}, table {number + 1}, {level}, {left}"
            players.terminal.say(f"\n{heading}" if self._has_shown_a_hand else heading)
            self._has_shown_a_hand = True
        return players.play(game, chairs, is_shown)

    def _rebuys(self, entrant: Entrant) -> bool:
        cost = self._tournament.options.buy_in
        return self._players.buys_in(self._chairs[entrant], f"Buy in again for {cost:,}?")
