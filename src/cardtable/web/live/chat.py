"""What the people at a table say to each other."""

import re
from collections import deque

from cardtable.web.journal import Journal
from cardtable.web.limits import CHAT_KEPT, LONGEST_CHAT, Allowance, RefusedError, ServerLimits
from cardtable.web.messages import Chat, ChatLine
from cardtable.web.stored.occupants import Occupant

# Control characters, and those that would turn the text round.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class ChatRoom:
    def __init__(self, table: str, journal: Journal, limits: ServerLimits) -> None:
        rows = journal.chat(table)
        self._lines = deque((ChatLine(name, text) for _, name, text in rows), maxlen=CHAT_KEPT)
        self._total = rows[-1][0] if rows else 0
        self._table = table
        self._journal = journal
        self._limits = limits
        self._allowances: dict[Occupant, Allowance] = {}

    def so_far(self) -> Chat:
        return Chat(list(self._lines), self._total)

    def say(self, occupant: Occupant, text: str) -> Chat:
        text = " ".join(_UNWANTED.sub(" ", text).split())
        if occupant.is_muted:
            raise RefusedError("The host has muted you.", field="chat")
        if not 0 < len(text) <= LONGEST_CHAT:
            raise RefusedError(f"A message needs 1 to {LONGEST_CHAT} characters.", field="chat")
        fresh = Allowance(self._limits.chats_a_second, self._limits.chat_burst)
        if not self._allowances.setdefault(occupant, fresh).take():
            raise RefusedError("You are writing too fast: wait a moment.", field="chat")
        self._journal.add_chat(self._table, self._total + 1, occupant.name, text, CHAT_KEPT)
        self._total += 1
        self._lines.append(line := ChatLine(occupant.name, text))
        return Chat([line], self._total)
