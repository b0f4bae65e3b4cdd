"""The kinds of file that hold games."""

from functools import cache

from cardtable.catalog.games import game_classes
from cardtable.histories.phh import Phh
from cardtable.histories.records import Records
from cardtable.histories.sites import SITE_FORMATS
from cardtable.histories.tournaments import TournamentFiles
from cardtable.kit.formats import Format
from cardtable.kit.game import Game


@cache
def formats_by_suffix() -> dict[str, Format]:
    own = [each for game in game_classes() for each in game.formats()]
    formats = [Records(), TournamentFiles(), Phh(), *own]
    return {suffix: each for each in formats for suffix in each.suffixes}


def formats_by_content() -> list[Format]:
    """Sites' files have no suffix of their own."""
    return [*formats_by_suffix().values(), *SITE_FORMATS]


def formats_for(game: Game) -> list[Format]:
    """Those in which one game of this kind can be saved, our own records first."""
    return [each for each in (Records(), Phh(), *game.formats()) if each.holds(game)]
