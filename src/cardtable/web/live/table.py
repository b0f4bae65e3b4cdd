"""A table in memory: those who are connected to it, and what they are told."""

import logging
import time

from cardtable.web import messages
from cardtable.web.limits import FAILED, RefusedError, ServerLimits
from cardtable.web.live import bulletins as news
from cardtable.web.live.chat import ChatRoom
from cardtable.web.live.timers import Timers
from cardtable.web.live.visitor import Visitor
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.table import StoredTable


class LiveTable:
    def __init__(self, stored: StoredTable, chat: ChatRoom, limits: ServerLimits) -> None:
        self.stored = stored
        self.chat = chat
        self.timers = Timers(stored, self)
        self.visitors: list[Visitor] = []
        self.used_at = time.monotonic()
        self.has_failed = False
        self._limits = limits
        self._entries_told = stored.seating.entries

    def admit(self, visitor: Visitor, token: str, link: str) -> None:
        people = self.stored.seating.people
        if visitor.key in people:
            same = [other for other in self.visitors if other.key == visitor.key]
            if len(same) >= self._limits.connections_a_seat:  # The oldest may well be dead.
                same[0].dismiss("This seat is open in too many windows.")
                self.visitors.remove(same[0])
        elif sum(other.key not in people for other in self.visitors) >= self._limits.spectators:
            raise RefusedError("Too many people are watching this table: try again later.", 503)
        visitor.send(news.welcome(self.stored, token, link))
        if (chat := self.chat.so_far()).lines:
            visitor.send(chat)
        self.visitors.append(visitor)
        self.publish()

    def release(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self.used_at = time.monotonic()
            self.publish()

    def online(self) -> set[str]:
        return {visitor.key for visitor in self.visitors}

    def host(self) -> Occupant | None:
        """The longest seated of those who are here, so that no table waits for an absent host."""
        online = self.online()
        here = [occupant for key, occupant in self.stored.seating.people.items() if key in online]
        return min(here, key=lambda each: (each.is_muted, each.status == "away"), default=None)

    def table_of(self, visitor: Visitor) -> int:
        seating = self.stored.seating
        return seating.table_for(seating.people.get(visitor.key), visitor.watching)

    def publish(self, table: int | None = None) -> None:
        """Send the state to everyone, or only to those at a `table` where a move was made."""
        entries = self.stored.seating.entries
        if table is None or entries != self._entries_told:
            self._send_states(self.visitors)
        else:
            self._send_states([each for each in self.visitors if self.table_of(each) == table])
        self._entries_told = entries

    def publish_to(self, key: str) -> None:
        """For a change of which nobody else should learn, even by getting a message."""
        self._send_states([visitor for visitor in self.visitors if visitor.key == key])

    def tell(self, message: messages.Chat | messages.Refusal) -> None:
        for visitor in self.visitors:
            visitor.send(message)

    def warn(self, message: str) -> None:
        self.tell(messages.Refusal(message))

    def fail(self) -> None:
        """Tell everyone of the exception in hand, and stop. The next visit loads the table anew."""
        logging.getLogger("cardtable").exception("A table has failed")
        for visitor in self.visitors:
            visitor.dismiss(FAILED)
        self.visitors, self.has_failed = [], True
        self.timers.review(set())

    def _send_states(self, visitors: list[Visitor]) -> None:
        stored, online = self.stored, self.online()
        try:
            self.timers.review(online)
            fresh = stored.log.take_fresh()
            bulletin = news.Bulletin(stored, self.timers, online, self.host())
            for visitor in visitors:
                log = fresh if visitor.has_log else stored.log.lines
                visitor.has_log = True
                visitor.send(bulletin.state(visitor.key, self.table_of(visitor), log))
        except Exception:  # A game's own code may be anybody's.
            self.fail()
