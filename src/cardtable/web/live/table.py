"""A table in memory: those who are connected to it, what they ask, and what they are told."""

import time
from collections.abc import Iterable

from cardtable.search.advice import advise, has_advisor
from cardtable.web import messages
from cardtable.web.limits import RefusedError, ServerLimits
from cardtable.web.live.threads import BOT_THREADS, run_on
from cardtable.web.live.timers import Timers
from cardtable.web.live.visitor import Visitor
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.review import suffixes
from cardtable.web.stored.seating import Occupant
from cardtable.web.stored.table import Line, StoredTable


class LiveTable:
    def __init__(self, stored: StoredTable, limits: ServerLimits) -> None:
        self.stored = stored
        self.visitors: list[Visitor] = []
        self.used_at = time.monotonic()
        self._limits = limits
        self._timers = Timers(stored, self._publish, self._warn)
        self._gives_hints = stored.setup.hints and has_advisor(stored.game)

    def admit(self, visitor: Visitor, token: str, link: str) -> None:
        stored, game = self.stored, self.stored.game
        people = stored.seating.people
        if visitor.key in people:
            same = [other for other in self.visitors if other.key == visitor.key]
            if len(same) >= self._limits.connections_a_seat:  # The oldest may well be dead.
                same[0].dismiss("This seat is open in too many windows.")
                self.visitors.remove(same[0])
        elif sum(other.key not in people for other in self.visitors) >= self._limits.spectators:
            raise RefusedError("Too many people are watching this table: try again later.", 503)
        visitor.send(
            messages.Welcome(
                token=token,
                title=game.title or game.name.capitalize(),
                rules=game.rules(),
                unit=game.score_unit,
                bots=list(game.bots()),
                suffixes=suffixes(game),
                runs_on=stored.seating.table.runs_on,
                hints=self._gives_hints,
                clock=stored.setup.clock,
                chance=game.chance_of_winning(),
                link=link,
            )
        )
        self.visitors.append(visitor)
        self._publish(newcomer=visitor)

    def release(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self.used_at = time.monotonic()
            self._publish()

    def handle(self, visitor: Visitor, request: messages.Request) -> None:
        """Carry out a request, or refuse it. Everyone is told of whatever was stored."""
        before = self.stored.changes
        try:
            self._carry_out(visitor, request)
        finally:
            if self.stored.changes != before:
                self._publish()

    def _carry_out(self, visitor: Visitor, request: messages.Request) -> None:
        stored = self.stored
        match request:
            case messages.Play(game, step, action):
                deal, seat = self._asked(visitor, game, step)
                stored.answer(seat, action)
                if (occupant := deal.lineup.occupants[seat]).status == "away":
                    stored.rest(occupant, "in")
            case messages.AskHint(game, step):
                if not self._gives_hints:
                    raise RefusedError("This table gives no hints.")
                deal, seat = self._asked(visitor, game, step)
                visitor.await_hint(lambda: self._hint(deal, seat, step))
            case messages.Sit(name):
                stored.sit(visitor.key, name)
            case messages.Leave(chair):
                stored.leave(self._leaver(visitor, chair))
            case messages.SitOut(out):
                stored.rest(self._occupant(visitor), "out" if out else "in")
            case messages.BuyIn():
                stored.buy_in(self._occupant(visitor))
            case messages.SeatBot(chair, bot):
                self._require_host(visitor)
                stored.seat_bot(chair, bot)
            case messages.StartGame(game):
                self._require_host(visitor)
                if game != len(stored.seating.lineups) + 1:
                    raise RefusedError(f"The next game is not number {game}.")
                stored.start()
            case messages.PageHello():
                raise RefusedError("You have said hello already.")

    async def _hint(self, deal: Deal, seat: int, step: int) -> messages.Hint:
        tips = []
        if deal.step == step and (choices := deal.referee.waiting.get(seat)):
            advice = await run_on(BOT_THREADS, advise, deal.game, deal.view(seat), choices)
            tips = [messages.Tip(str(a.action), float(a.estimate), a.reason) for a in advice[:3]]
        return messages.Hint(deal.number, step, tips)

    def _occupant(self, visitor: Visitor) -> Occupant:
        if occupant := self.stored.seating.people.get(visitor.key):
            return occupant
        raise RefusedError("You have no seat at this table.")

    def _seat(self, visitor: Visitor) -> int | None:
        """Whoever has left, or has yet to be dealt in, sees what a spectator sees."""
        deal, occupant = self.stored.deal, self.stored.seating.people.get(visitor.key)
        if deal and occupant in deal.lineup.occupants:
            return deal.lineup.occupants.index(occupant)
        return None

    def _asked(self, visitor: Visitor, game: int, step: int) -> tuple[Deal, int]:
        deal, seat = self.stored.deal, self._seat(visitor)
        if not deal or seat is None:
            raise RefusedError("You are not playing in this game.")
        if (game, step) != (deal.number, deal.step):
            raise RefusedError("That came too late: the game has moved on.")
        if seat not in deal.referee.waiting:
            raise RefusedError("It is not your turn.")
        return deal, seat

    def _online(self) -> set[str]:
        return {visitor.key for visitor in self.visitors}

    def _host(self) -> Occupant | None:
        """The longest seated of those who are here, so that no table waits for an absent host."""
        online = self._online()
        here = [occupant for key, occupant in self.stored.seating.people.items() if key in online]
        return min(here, key=lambda occupant: occupant.status == "away", default=None)

    def _require_host(self, visitor: Visitor) -> None:
        if self._occupant(visitor) is not self._host():
            raise RefusedError("Only the host can do that.")

    def _leaver(self, visitor: Visitor, chair: int | None) -> Occupant:
        own = self._occupant(visitor)
        if chair in (None, own.chair):
            return own
        self._require_host(visitor)
        for other in self.stored.seating.occupants():
            if other.chair == chair and (other.bot or other.status == "away"):
                return other
            if other.chair == chair and other.status == "out" and other.key not in self._online():
                return other
        raise RefusedError("Only a bot, or somebody who is away, can be sent from the table.")

    def _warn(self, message: str) -> None:
        for visitor in self.visitors:
            visitor.send(messages.Refusal(message))

    def _publish(self, newcomer: Visitor | None = None) -> None:
        stored, online = self.stored, self._online()
        seating, deal, host = stored.seating, stored.deal, self._host()
        self._timers.review(online)
        news, stored.unsaid = stored.unsaid, []
        players = [self._standing(each, online) for each in (*seating.occupants(), *seating.gone)]
        clocks = self._timers.clocks()
        for visitor in self.visitors:
            own, seat = seating.people.get(visitor.key), self._seat(visitor)
            state = messages.TableState(
                chairs=len(seating.chairs),
                players=players,
                you=own.chair if own else None,
                host=host.chair if host else None,
                game=deal.number if deal else 0,
                step=deal.step if deal else 0,
                picture=deal.picture(seat) if deal else None,
                turn=deal.turn(seat) if deal else None,
                chosen=deal.chosen(seat) if deal else None,
                clocks=clocks,
                log=_heard(stored.log if visitor is newcomer else news, visitor.key, own),
            )
            visitor.send(state)

    def _standing(self, occupant: Occupant, online: set[str]) -> messages.PlayerRow:
        return messages.PlayerRow(
            chair=None if occupant.has_left else occupant.chair,
            name=occupant.name,
            bot=occupant.bot,
            status=occupant.status,
            online=occupant.key is None or occupant.key in online,
            chips=self.stored.seating.chips(occupant),
            total=occupant.total,
            wins=occupant.wins,
            games=occupant.games,
        )


def _heard(lines: Iterable[Line], key: str, own: Occupant | None) -> list[str]:
    return [line.text for line in lines if line.keys is None or (own and key in line.keys)]
