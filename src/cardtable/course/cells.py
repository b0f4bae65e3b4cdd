"""What CSV files and workbooks share: limits on their cells, and changing only a few of them."""

from collections.abc import Iterable, Iterator
from typing import AnyStr

from cardtable.errors import InputError

MOST_ROWS = 20_000
MOST_COLUMNS = 1000
MOST_CELLS = 3_000_000


def limited_rows(rows: Iterable[list[str]]) -> list[list[str]]:
    """Each cell on one line, and without the empty cells and rows at the end."""
    kept: list[list[str]] = []
    cells = 0
    for number, row in enumerate(rows):
        cells += len(row) + 1
        if cells > MOST_CELLS:
            raise InputError(f"it passes the limit of {MOST_CELLS:,} cells")
        texts = [" ".join(cell.split()) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MOST_COLUMNS or (texts and number > MOST_ROWS):
            raise InputError(
                f"it passes the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns"
            )
        if texts:
            kept += [[] for _ in range(number - len(kept))]
            kept.append(texts)
    return kept


def spliced(text: AnyStr, changes: Iterable[tuple[int, int, AnyStr]]) -> Iterator[AnyStr]:
    """The pieces of `text`, with something new between each start and end."""
    done = 0
    for start, end, new in sorted(changes):
        yield text[done:start]
        yield new
        done = end
    yield text[done:]
