"""Records as PHH."""

import json
import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from cardtable.cards import spell
from cardtable.engine.events import Event, Shown
from cardtable.engine.options import configure
from cardtable.engine.record import AMOUNT, Record
from cardtable.engine.replay import replay_record
from cardtable.errors import BrokenGameError, InputError, printable, quoted
from cardtable.games.holdem.events import Acted, Board, PotWon
from cardtable.games.holdem.game import Holdem
from cardtable.games.holdem.options import MOST_CHIPS
from cardtable.histories.phh.history import VARIANTS

_CODES = {betting: code for code, betting in VARIANTS.items()}
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "muck": "sm"}


def write_hands(records: Iterable[Record], many: bool) -> Iterator[str]:
    for number, record in enumerate(records, 1):
        if many:
            yield "[1]\n" if number == 1 else f"\n[{number}]\n"
        elif number > 1:
            raise InputError("a .phh file holds one hand, and there are more: export to .phhs")
        yield from (f"{name} = {value}\n" for name, value in _HandWriter(record).fields())


class _HandWriter:
    def __init__(self, record: Record) -> None:
        if record.game != Holdem.name:
            raise InputError(f"PHH holds only poker, not {record.game}: export to .jsonl")
        game = configure(Holdem, record.options)
        if game.betting not in _CODES:
            raise InputError(f"PHH has no code for {game.betting} hold'em: export to .jsonl")
        if not re.fullmatch(AMOUNT, record.unit):
            raise InputError(f"a record's unit must be a number, not {quoted(record.unit)}")
        self._record = record
        self._game = game
        self._order = game.stakes.order

    def fields(self) -> Iterator[tuple[str, str]]:
        stakes, order, record = self._game.stakes, self._order, self._record
        posters = order[::-1] if len(order) == 2 else order
        blinds = {seat: -chips if name == "post" else chips for seat, chips, name in stakes.blinds}
        yield "variant", f'"{_CODES[stakes.betting]}"'
        yield "ante_trimming_status", json.dumps(self._trims_antes())
        yield "antes", _array(self._money(stakes.antes[seat]) for seat in posters)
        yield "blinds_or_straddles", _array(self._money(blinds.get(seat, 0)) for seat in posters)
        if stakes.betting == "fixed-limit":
            yield "small_bet", self._money(stakes.min_bet)
            yield "big_bet", self._money(stakes.big_bet)
        else:
            yield "min_bet", self._money(stakes.min_bet)
        yield "starting_stacks", self._stacks([0] * len(order))
        events = replay_record(self._game, record)
        yield "actions", _array(map(_string, self._actions(events)))
        yield "players", _array(_string(record.players[seat]) for seat in order)
        if record.currency:
            name = "currency" if record.currency.isalpha() else "currency_symbol"
            yield name, _string(record.currency)
        if record.result:
            yield "finishing_stacks", self._stacks(record.result.scores, record.rake)
            if record.rake:
                yield "winnings", self._winnings(events)

    def _trims_antes(self) -> bool:
        """PHH trims only equal antes: it would hand a big blind's ante back as unmatched."""
        stakes = self._game.stakes
        if not stakes.ante_trimming or len(set(stakes.antes)) == 1:
            return stakes.ante_trimming
        if any(map(operator.lt, stakes.stacks, stakes.antes)):
            try:
                replay_record(replace(self._game, ante_trimming=False), self._record)
            except BrokenGameError:
                raise InputError(
                    "PHH cannot say that a player who is short of an ante wins only part of "
                    "unequal antes: export to .jsonl"
                ) from None
        return False

    def _actions(self, events: Iterable[Event]) -> Iterator[str]:
        players = len(self._order)
        names = {seat: f"p{place + 1}" for place, seat in enumerate(self._order)}
        deck = self._record.dealer.cards.split()
        holes, board = deck[: 2 * players], deck[2 * players :]
        for place, name in enumerate(names.values()):
            if cards := "".join(holes[place::players]):
                yield f"d dh {name} {cards}"
        for event in events:
            match event:
                case Acted(seat, action) if action.kind == "raise":
                    yield f"{names[seat]} cbr {self._money(action.amount)}"
                case Acted(seat, action):
                    yield f"{names[seat]} {_VERBS[action.kind]}"
                case Board(street):
                    count = 3 if street == "flop" else 1
                    yield f"d db {''.join(board[:count])}"
                    del board[:count]
                case Shown(seat, shown):
                    yield f"{names[seat]} sm {spell([*shown, None, None][:2], '')}"

    def _stacks(self, gains: Sequence[int], rake: Sequence[str] = ()) -> str:
        stacks = self._game.stakes.stacks
        return _array(
            "inf"
            if stacks[seat] == MOST_CHIPS
            else self._money(stacks[seat] + gains[seat], less=rake[seat] if rake else "0")
            for seat in self._order
        )

    def _winnings(self, events: Iterable[Event]) -> str:
        won: Counter[int] = Counter()
        for event in events:
            if isinstance(event, PotWon):
                won.update(dict(zip(event.winners, event.shares, strict=True)))
        return _array(self._money(won[seat], less=self._record.rake[seat]) for seat in self._order)

    def _money(self, chips: int, less: str = "0") -> str:
        return f"{chips * Decimal(self._record.unit) - Decimal(less):f}"


def _array(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _string(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)  # Such JSON is TOML too.
