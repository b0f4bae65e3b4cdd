"""The kinds of file that hold games."""

from collections.abc import Iterator
from functools import cache

from cardtable.histories.format import Format
from cardtable.histories.phh import Phh
from cardtable.kit.game import Game
from cardtable.records.lines import Records
from cardtable.records.runs import RunFiles

SITE_SUFFIXES = (".txt", ".csv", ".tsv", ".log", ".xml")


@cache
def formats_by_suffix() -> dict[str, Format]:
    formats = [Records(), RunFiles(), Phh()]
    return {suffix: each for each in formats for suffix in each.suffixes}


def site_formats() -> Iterator[Format]:
    """They have no suffix of their own, and are loaded only when a file is nothing else."""
    from cardtable.histories.acpc.logs import AcpcLogs
    from cardtable.histories.sites.logs import PokerNowLogs
    from cardtable.histories.sites.texts import SiteTexts
    from cardtable.records.summaries import Summaries

    yield from (SiteTexts(), PokerNowLogs(), AcpcLogs(), Summaries())


def formats_for(game: Game) -> list[Format]:
    """Those in which one game of this kind can be saved, our own records first."""
    return [each for each in (Records(), Phh()) if each.holds(game)]
