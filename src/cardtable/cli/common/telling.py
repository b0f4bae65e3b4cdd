"""A recorded game, move by move."""

from cardtable.cli.common.output import paint
from cardtable.display.sentences import distinct
from cardtable.engine.record import Record
from cardtable.errors import printable


def told(where: str, record: Record) -> str:
    from cardtable.records.wording import wording_of  # It loads all of poker.

    wording = wording_of(record)
    names = distinct([printable(name, 60) for name in record.players])
    lines = [f"== {where}: {record.game}", *map(paint, (*wording.preface(), *wording.story(names)))]
    for fault in record.faults:
        lines.append(f"Fault in seat {fault.seat} ({fault.kind}): {printable(fault.message, 400)}")
    if not all(fault.action for fault in record.faults):
        lines.append("The record does not say from which move the referee took over.")
    return "\n".join([*lines, "" if record.result else "The game is unfinished.\n"])
