"""Records as PHH."""

import json
import logging
import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from cardtable.catalog.games import game_of
from cardtable.engine.events import Event
from cardtable.engine.record import AMOUNT, Record
from cardtable.engine.replay import Replay, replay_record
from cardtable.errors import BrokenGameError, InputError, printable, quoted
from cardtable.games.poker.game import Poker
from cardtable.games.poker.options import MOST_CHIPS
from cardtable.games.poker.rules.events import Board, PotWon
from cardtable.histories.phh.actions import ActionWriter
from cardtable.histories.phh.codes import code_of
from cardtable.histories.phh.origins import origin_fields
from cardtable.support.words import counted


def write_hands(records: Iterable[Record], many: bool) -> Iterator[str]:
    """A site's hand that PHH cannot hold is left out, with a notice. Any other is refused."""
    number = with_side_payments = 0
    left_out: Counter[str] = Counter()
    for record in records:
        try:
            fields = [*_HandWriter(record).fields()]
        except InputError as error:
            if not (record.origin and record.origin.site):
                raise
            left_out[str(error)] += 1
            continue
        number += 1
        with_side_payments += bool(record.side_payments)
        if number > 1 and not many:
            raise InputError("a .phh file holds one hand, and there are more: export to .phhs")
        gap = "\n" if number > 1 else ""
        header = f"{gap}[{number}]\n" if many else ""
        yield header + "".join(f"{name} = {value}\n" for name, value in fields)
    if left_out and not number:
        raise InputError(next(iter(left_out)))
    warn = logging.getLogger("cardtable").warning
    for reason, count in left_out.items():
        warn("notice: %s left out. %s", counted(count, "hand"), reason)
    if with_side_payments:
        warn(
            "notice: PHH has no field for money paid outside the pot, as in a cash-out. "
            "In %s it is written as _side_payments, which other programs ignore",
            counted(with_side_payments, "hand"),
        )


class _HandWriter:
    def __init__(self, record: Record) -> None:
        game = game_of(record)
        if not isinstance(game, Poker):
            raise InputError(f"PHH holds only poker, not {record.game}: export to .jsonl")
        if not (code := code_of(game)):
            raise InputError(
                f"PHH has no code for {game.betting} {game.name} like this: export to .jsonl"
            )
        if not re.fullmatch(AMOUNT, record.unit):
            raise InputError(f"a record's unit must be a number, not {quoted(record.unit)}")
        if game.stakes.dead_money:
            raise InputError("PHH cannot hold chips that the house adds to a pot: export to .jsonl")
        self._record = record
        self._game, self._code = game, code
        self._order = game.stakes.order

    def fields(self) -> Iterator[tuple[str, str]]:
        stakes, order, record = self._game.stakes, self._order, self._record
        posters = order[::-1] if len(order) == 2 else order
        blinds = {seat: -chips if name == "post" else chips for seat, chips, name in stakes.blinds}
        yield "variant", f'"{self._code}"'
        yield "ante_trimming_status", json.dumps(self._trims_antes())
        yield "antes", _array(self._money(stakes.antes[seat]) for seat in posters)
        if stakes.bring_in:
            yield "bring_in", self._money(stakes.bring_in)
        else:
            yield "blinds_or_straddles", _array(self._money(blinds.get(s, 0)) for s in posters)
        if stakes.betting == "fixed-limit":
            yield "small_bet", self._money(stakes.min_bet)
            yield "big_bet", self._money(stakes.big_bet)
        else:
            yield "min_bet", self._money(stakes.min_bet)
        yield "starting_stacks", self._stacks([0] * len(order))
        actions = ActionWriter(self._game.variant, order, self._money)
        replay = Replay(self._game, record)
        for step in replay.steps():
            actions.watch(step, replay.dealer)
        events = replay.events
        if any(isinstance(event, Board) and event.run for event in events):
            raise InputError("PHH cannot hold a board that is run twice: export to .jsonl")
        yield "actions", _array(map(_string, actions.finish()))
        yield "players", _array(_string(record.players[seat]) for seat in order)
        if record.currency:
            name = "currency" if record.currency.isalpha() else "currency_symbol"
            yield name, _string(record.currency)
        if record.result:
            yield "finishing_stacks", self._stacks(record.result.scores, record.rake)
            if record.rake:
                yield "winnings", self._winnings(events)
        if record.side_payments:
            yield "_side_payments", _array(record.side_payments[seat] for seat in order)
        if record.origin:
            for name, value in origin_fields(record.origin, order):
                yield name, _string(value) if isinstance(value, str) else str(value)
            if ids := record.origin.ids:
                yield "_ids", _array(_string(ids[seat]) for seat in order)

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
