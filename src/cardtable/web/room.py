"""A table in memory: those who are connected to it, what they ask, and what they are told."""

import time
from collections.abc import Iterable

from cardtable.engine.advice import advise, has_advisor
from cardtable.web import messages
from cardtable.web.deal import Deal
from cardtable.web.limits import Limits, RefusedError
from cardtable.web.pacer import Pacer
from cardtable.web.review import suffixes
from cardtable.web.seating import Sitter
from cardtable.web.sitting import Line, Sitting
from cardtable.web.threads import THINKERS, run_on
from cardtable.web.visitor import Visitor


class Room:
    def __init__(self, sitting: Sitting, limits: Limits) -> None:
        self.sitting = sitting
        self.visitors: list[Visitor] = []
        self.used_at = time.monotonic()
        self._limits = limits
        self._pacer = Pacer(sitting, self._publish, self._warn)
        self._gives_hints = sitting.setup.hints and has_advisor(sitting.game)

    def admit(self, visitor: Visitor, token: str, link: str) -> None:
        sitting, game = self.sitting, self.sitting.game
        people = sitting.seating.people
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
                runs_on=sitting.seating.table.runs_on,
                hints=self._gives_hints,
                clock=sitting.setup.clock,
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
        before = self.sitting.changes
        try:
            self._carry_out(visitor, request)
        finally:
            if self.sitting.changes != before:
                self._publish()

    def _carry_out(self, visitor: Visitor, request: messages.Request) -> None:
        sitting = self.sitting
        match request:
            case messages.Play(game, step, action):
                deal, seat = self._asked(visitor, game, step)
                sitting.answer(seat, action)
                if (sitter := deal.lineup.sitters[seat]).status == "away":
                    sitting.rest(sitter, "in")
            case messages.AskHint(game, step):
                if not self._gives_hints:
                    raise RefusedError("This table gives no hints.")
                deal, seat = self._asked(visitor, game, step)
                visitor.await_hint(lambda: self._hint(deal, seat, step))
            case messages.Sit(name):
                sitting.sit(visitor.key, name)
            case messages.Leave(chair):
                sitting.leave(self._leaver(visitor, chair))
            case messages.SitOut(out):
                sitting.rest(self._sitter(visitor), "out" if out else "in")
            case messages.BuyIn():
                sitting.buy_in(self._sitter(visitor))
            case messages.SeatBot(chair, bot):
                self._require_host(visitor)
                sitting.seat_bot(chair, bot)
            case messages.Start(game):
                self._require_host(visitor)
                if game != len(sitting.seating.lineups) + 1:
                    raise RefusedError(f"The next game is not number {game}.")
                sitting.start()
            case messages.Hello():
                raise RefusedError("You have said hello already.")

    async def _hint(self, deal: Deal, seat: int, step: int) -> messages.Hint:
        tips = []
        if deal.step == step and (choices := deal.referee.waiting.get(seat)):
            advice = await run_on(THINKERS, advise, deal.game, deal.view(seat), choices)
            tips = [messages.Tip(str(a.action), float(a.estimate), a.reason) for a in advice[:3]]
        return messages.Hint(deal.number, step, tips)

    def _sitter(self, visitor: Visitor) -> Sitter:
        if sitter := self.sitting.seating.people.get(visitor.key):
            return sitter
        raise RefusedError("You have no seat at this table.")

    def _seat(self, visitor: Visitor) -> int | None:
        """Whoever has left, or has yet to be dealt in, sees what a spectator sees."""
        deal, sitter = self.sitting.deal, self.sitting.seating.people.get(visitor.key)
        if deal and sitter in deal.lineup.sitters:
            return deal.lineup.sitters.index(sitter)
        return None

    def _asked(self, visitor: Visitor, game: int, step: int) -> tuple[Deal, int]:
        deal, seat = self.sitting.deal, self._seat(visitor)
        if not deal or seat is None:
            raise RefusedError("You are not playing in this game.")
        if (game, step) != (deal.number, deal.step):
            raise RefusedError("That came too late: the game has moved on.")
        if seat not in deal.referee.waiting:
            raise RefusedError("It is not your turn.")
        return deal, seat

    def _online(self) -> set[str]:
        return {visitor.key for visitor in self.visitors}

    def _host(self) -> Sitter | None:
        """The longest seated of those who are here, so that no table waits for an absent host."""
        online = self._online()
        here = [sitter for key, sitter in self.sitting.seating.people.items() if key in online]
        return min(here, key=lambda sitter: sitter.status == "away", default=None)

    def _require_host(self, visitor: Visitor) -> None:
        if self._sitter(visitor) is not self._host():
            raise RefusedError("Only the host can do that.")

    def _leaver(self, visitor: Visitor, chair: int | None) -> Sitter:
        own = self._sitter(visitor)
        if chair in (None, own.chair):
            return own
        self._require_host(visitor)
        for other in self.sitting.seating.sitters():
            if other.chair == chair and (other.bot or other.status == "away"):
                return other
            if other.chair == chair and other.status == "out" and other.key not in self._online():
                return other
        raise RefusedError("Only a bot, or somebody who is away, can be sent from the table.")

    def _warn(self, message: str) -> None:
        for visitor in self.visitors:
            visitor.send(messages.Refusal(message))

    def _publish(self, newcomer: Visitor | None = None) -> None:
        sitting, online = self.sitting, self._online()
        seating, deal, host = sitting.seating, sitting.deal, self._host()
        self._pacer.review(online)
        news, sitting.unsaid = sitting.unsaid, []
        players = [self._standing(each, online) for each in (*seating.sitters(), *seating.gone)]
        clocks = self._pacer.clocks()
        for visitor in self.visitors:
            own, seat = seating.people.get(visitor.key), self._seat(visitor)
            state = messages.State(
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
                log=_heard(sitting.log if visitor is newcomer else news, visitor.key, own),
            )
            visitor.send(state)

    def _standing(self, sitter: Sitter, online: set[str]) -> messages.Standing:
        return messages.Standing(
            chair=None if sitter.has_left else sitter.chair,
            name=sitter.name,
            bot=sitter.bot,
            status=sitter.status,
            online=sitter.key is None or sitter.key in online,
            chips=self.sitting.seating.chips(sitter),
            total=sitter.total,
            wins=sitter.wins,
            games=sitter.games,
        )


def _heard(lines: Iterable[Line], key: str, own: Sitter | None) -> list[str]:
    return [line.text for line in lines if line.keys is None or (own and key in line.keys)]
