"""Built-in bots at a table."""

import logging
import random
import threading
from collections import deque
from collections.abc import Iterable

from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.engine.player import Player, new_player, sit_at
from cardtable.engine.rules import Rules
from cardtable.support.crashes import BOT_ERRORS, describe_crash


class TableBot:
    """Its player hears the news only when next asked, so that all its code runs on a thread."""

    def __init__(self, kind: type[Player], name: str) -> None:
        self._kind = kind
        self._name = name
        self._player: Player | None = None
        self._news: deque[Event] = deque(maxlen=100_000)
        self._busy = threading.Lock()

    def hear(self, events: Iterable[Event]) -> None:
        if self._kind.observe is not Player.observe:
            self._news.extend(events)

    def choose(self, game: Rules, view: View, choices: Choices[object]) -> object:
        """A legal action, whatever the player does."""
        with self._busy:
            try:
                self._player = self._player or new_player(self._kind, self._name, random.Random())
                sit_at(self._player, game)
                while self._news:
                    self._player.observe(self._news.popleft())
                action = choices.find(self._player.choose(view, choices))
                fault = "it chose an illegal action"
            except BOT_ERRORS as error:
                action, fault = None, describe_crash(error)
        if action is not None:
            return action
        logging.getLogger("cardtable").warning("Played for %s: %s", self._kind.__name__, fault)
        return choices.fallback()
