"""A bot at the table of an ACPC dealer."""

import re
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from functools import partial
from typing import TextIO

from cardtable.arena.playing.seating import Seat, player_seed
from cardtable.catalog.bots import Bot
from cardtable.engine.player import Player, sit_at
from cardtable.engine.record import Fault
from cardtable.engine.runner import as_fault
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.histories.acpc.games import AcpcGame
from cardtable.histories.acpc.hands import BETTING, CARDS, LONGEST_LINE, AcpcHand
from cardtable.isolation.limits import BotLimits
from cardtable.support.crashes import BOT_ERRORS

CONNECT_SECONDS = 10

_STATE = re.compile(rf"MATCHSTATE:([0-9]):([0-9]{{1,10}}):({BETTING}):({CARDS})")


@contextmanager
def line_to(host: str, port: int) -> Iterator[TextIO]:
    try:
        with socket.create_connection((host, port), CONNECT_SECONDS) as line:
            line.settimeout(None)  # The dealer waits for the other players, and times them itself.
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with line.makefile("rw", encoding="ascii", errors="replace", newline="") as text:
                yield text
    except (ConnectionError, TimeoutError, socket.gaierror, UnicodeError) as error:
        where = printable(f"{host}:{port}", 80)
        raise InputError(f"no connection to a dealer at {where}: {error}") from None


class Visit:
    """One match. The dealer tells each hand from its start, every time that it has moved on.

    In hold'em the bot keeps seat 0 and the button moves, as in our own matches.
    """

    def __init__(self, game: AcpcGame, bot: Bot, limits: BotLimits, seed: int) -> None:
        self.games, self.score = 0, Fraction(0)
        self.faults: list[Fault] = []
        self.seat = Seat(bot, game, limits)
        self._game, self._seed = game, seed
        self._player = Player()
        self._told: int | None = None  # Events of this hand, or `None` between hands.
        self._fault: Fault | None = None

    def play(self, line: TextIO, keep: Callable[[str], None] | None) -> None:
        with closing(self.seat):
            self.seat.launch()
            print("VERSION:2.0.0", end="\r\n", file=line, flush=True)
            for message in map(str.strip, iter(partial(line.readline, LONGEST_LINE), "")):
                if message[:1] not in "#;" and (reply := self._hear(message, keep)):
                    print(f"{message}:{reply}", end="\r\n", file=line, flush=True)
        if self._told is not None:
            raise InputError("the dealer hung up in the middle of a hand: its own log says why")
        if not self.games:
            raise InputError("the dealer hung up before the first hand")

    def _hear(self, message: str, keep: Callable[[str], None] | None) -> str | None:
        if not (state := _STATE.fullmatch(message)):
            raise InputError(f"this is not an ACPC dealer: it said '{printable(message, 80)}'")
        position = int(state[1])
        try:
            hand = AcpcHand(self._game, state[3], state[4], -position)
        except (InputError, BrokenGameError) as error:
            raise InputError(
                f"the dealer is playing another game: {error}, in {printable(message, 200)}. "
                "Give its .game file as --game"
            ) from None
        own, referee = hand.seat_of(position), hand.referee
        if self._told is None:
            seed = player_seed(self._seed, self.games, 0, 0)
            self._player, self._told = self.seat.join(referee, own, seed), 0
            self._fault = referee.faults.get(own)
            hand = AcpcHand(self._game, state[3], state[4], -position)  # The referee moved for it.
            sit_at(self._player, hand.game)
        action = self._put_to_the_bot(hand, own)
        if hand.referee.result:
            self._finish(hand, own, keep)
        return None if action is None else hand.text_of(action)

    def _put_to_the_bot(self, hand: AcpcHand, own: int) -> object:
        referee = hand.referee
        events = [event for event in (*referee.opening(), *hand.events) if event.reaches(own)]
        news, self._told = events[self._told :], len(events)
        choices = referee.waiting.get(own)
        if not self._fault:
            try:
                for event in news:
                    self._player.observe(event)
                if choices:
                    return referee.check(own, self._player.choose(referee.view(own), choices))
            except BOT_ERRORS as error:
                self.seat.note(error)
                self._fault = Fault(own, *as_fault(error), len(referee.actions) + 1)
        return choices.fallback() if choices else None

    def _finish(self, hand: AcpcHand, own: int, keep: Callable[[str], None] | None) -> None:
        if fault := self._fault:
            hand.referee.faults[own] = fault
            hand.referee.charge(own, fault.kind, fault.message)
            self.faults.append(fault)
            self.seat.after(fault)
        self.games, self.score, self._told = self.games + 1, self.score + hand.winnings()[own], None
        if keep:
            players = self._game.players
            names = [f"opponent {(seat - own) % players}" for seat in range(players)]
            names[own] = self.seat.bot.name
            keep(hand.record(names, hero=own).to_json())
