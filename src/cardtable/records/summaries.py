"""Tournament summaries, which lie among a site's hands."""

from collections.abc import Iterator
from functools import partial

from cardtable.histories.format import Parcel, Verdict
from cardtable.histories.sites.lines import SiteFormat
from cardtable.histories.summaries import is_summary
from cardtable.support.files.text import File, read_text

FILE_MEGABYTES = 50


class SummaryText(Verdict):
    """There is nothing in it to judge. Whoever counts tournaments reads its `text`."""

    text: str = ""


class Summaries(SiteFormat):
    def recognises(self, head: str) -> bool:
        return is_summary(head)

    def batches(self, file: File) -> Iterator[Parcel]:
        text, why = text_of(file), "it is a tournament's summary, which has no hands"
        yield Parcel(len(text), partial(list, [SummaryText("skipped", message=why, text=text)]))


def text_of(file: File) -> str:
    return read_text(file, FILE_MEGABYTES)
