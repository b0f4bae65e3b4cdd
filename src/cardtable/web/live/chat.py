"""What the people at a table say to each other."""

import re
from collections import deque

from cardtable.web.journal import Journal
from cardtable.web.limits import CHAT_KEPT, LONGEST_CHAT, Allowance, RefusedError, ServerLimits
from cardtable.web.messages import ChatLine
from cardtable.web.stored.occupants import Occupant

# Control characters, and those that would turn the text round.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class ChatRoom:
    def __init__(self, table: str, journal: Journal, limits: ServerLimits) -> None:
        self.lines = deque((ChatLine(*row) for row in journal.chat(table)), maxlen=CHAT_KEPT)
        self._table = table
        self._journal = journal
        self._limits = limits
        self._allowances: dict[Occupant, Allowance] = {}

    def say(self, occupant: Occupant, text: str) -> ChatLine:
        text = " ".join(_UNWANTED.sub(" ", text).split())
        if occupant.is_muted:
            raise RefusedError("The host has muted you.", field="chat")
        if not 0 < len(text) <= LONGEST_CHAT:
            raise RefusedError(f"A message needs 1 to {LONGEST_CHAT} characters.", field="chat")
        fresh = Allowance(self._limits.chats_a_second, self._limits.chat_burst)
        if not self._allowances.setdefault(occupant, fresh).take():
            raise RefusedError("You are writing too fast: wait a moment.", field="chat")
        self._journal.add_chat(self._table, occupant.name, text, CHAT_KEPT)
        self.lines.append(ChatLine(occupant.name, text))
        return self.lines[-1]
