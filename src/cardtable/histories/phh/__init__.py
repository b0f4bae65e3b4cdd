"""PHH, the Poker Hand History format."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardtable.engine.record import Record
from cardtable.engine.rules import Rules
from cardtable.errors import BrokenGameError, InputError, quoted
from cardtable.games.poker.game import Poker
from cardtable.histories.phh.codes import code_of
from cardtable.histories.phh.document import FILE_MEGABYTES, hand_texts, read_fields
from cardtable.histories.phh.export import write_hands
from cardtable.histories.phh.history import History, is_other_variant
from cardtable.histories.phh.judge import judge
from cardtable.kit.formats import Format, Verdict
from cardtable.support.files import read_text


class Phh(Format):
    suffixes = (".phh", ".phhs")

    def holds(self, game: Rules) -> bool:
        return isinstance(game, Poker) and code_of(game) is not None

    def recognises(self, head: str) -> bool:
        return bool(re.search(r"^[ \t]*(variant|starting_stacks)[ \t]*=", head, re.MULTILINE))

    def judge(self, path: Path) -> Iterator[Verdict]:
        for place, lines_before, text in hand_texts(read_text(path, FILE_MEGABYTES)):
            try:
                fields = read_fields(text, lines_before)
            except InputError as error:
                yield Verdict("unreadable", place, str(error))
                continue
            variant = fields.get("variant")
            if not place and not fields.keys() & {"variant", "actions", "starting_stacks"}:
                continue  # Comments or a title, and no hand.
            if is_other_variant(variant):
                yield Verdict(
                    "skipped", place, f"variant {quoted(variant)} is not one of PHH's eleven"
                )
                continue
            try:
                yield judge(History(fields), place)
            except InputError as error:
                yield Verdict("broken", place, str(error))
            except BrokenGameError as error:
                yield Verdict("broken", place, error.message, error.action)

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        return write_hands(records, many=suffix == ".phhs")
