"""PHH, the Poker Hand History format."""

import re
from collections.abc import Iterable, Iterator

from cardtable.engine.record import Record
from cardtable.engine.rules import Rules
from cardtable.errors import BrokenGameError, InputError, quoted
from cardtable.games.poker.game import Poker
from cardtable.histories.format import Format, Parcel, Verdict, in_batches
from cardtable.histories.hands.judge import judge
from cardtable.histories.phh.codes import code_of
from cardtable.histories.phh.document import FILE_MEGABYTES, hand_texts, read_fields
from cardtable.histories.phh.export import write_hands
from cardtable.histories.phh.fields import is_other_variant, read_history
from cardtable.support.files.text import File, read_text


class Phh(Format):
    suffixes = (".phh", ".phhs")

    def holds(self, game: Rules) -> bool:
        return isinstance(game, Poker) and code_of(game) is not None

    def recognises(self, head: str) -> bool:
        return bool(re.search(r"^[ \t]*(variant|starting_stacks)[ \t]*=", head, re.MULTILINE))

    def batches(self, file: File) -> Iterator[Parcel]:
        hands = hand_texts(read_text(file, FILE_MEGABYTES))
        return in_batches(hands, lambda hand: len(hand[2]) + 1, _judge_hands)

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        return write_hands(records, many=suffix == ".phhs")


def _judge_hands(hands: list[tuple[str, int, str]]) -> Iterator[Verdict]:
    for place, lines_before, text in hands:
        try:
            fields = read_fields(text, lines_before)
        except InputError as error:
            yield Verdict("unreadable", place, str(error))
            continue
        variant = fields.get("variant")
        if not place and not fields.keys() & {"variant", "actions", "starting_stacks"}:
            continue  # Comments or a title, and no hand.
        if is_other_variant(variant):
            yield Verdict("skipped", place, f"variant {quoted(variant)} is not one of PHH's eleven")
            continue
        try:
            yield judge(read_history(fields), place)
        except InputError as error:
            yield Verdict("broken", place, str(error))
        except BrokenGameError as error:
            yield Verdict("broken", place, error.message, error.action)
