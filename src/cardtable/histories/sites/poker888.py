"""888poker and its other brands, which write much as partypoker does."""

from cardtable.histories.sites import partypoker, winnings
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import moment
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_HEADING = r"<amount> ?/ ?<amount> Blinds (.+) - \*\*\*"
_TIME = r"(?: ([0-9]{2}) ([0-9]{2}) ([0-9]{4}) <clock>)?"


def _read_heading(
    told: Transcript, small: str, big: str, title: str, day: str, month: str, year: str, clock: str
) -> None:
    told.time = moment(year, month, day, clock) if clock else ""
    partypoker.play(told, title, big)
    told.set_stakes(small, big, names_bets=False)


def _post_dead_and_live(told: Transcript, player: SitePlayer, dead: str, live: str) -> None:
    told.post_dead(player, dead)
    told.post_live(player, live)


def _finish(told: Transcript) -> None:
    """An unmatched bet counts as won when everyone folds to the blind, and once always did."""
    if all(entry.kind in ("fold", "leave") for entry in told.entries):
        winnings.take_unmatched(told)
    else:
        winnings.take_unmatched_if_counted(told)


POKER888 = Site(
    "888poker",
    r"\*{5} [^*\n]{1,40} Hand History for Game ",
    Patterns(
        partypoker.OF_PLAYERS
        | {
            r" collected \[ ?<amount> ?\]": Transcript.collect,
            r" posts dead blind \[<amount> \+ <amount>\]": _post_dead_and_live,
        }
    ),
    Patterns(
        partypoker.OF_THE_TABLE
        | {
            _HEADING + _TIME: _read_heading,
            r"Tournament #([0-9]+)(?: .*)?": Transcript.enter_tournament,
            r"\((?:Hi|Lo): .*\)": None,
        }
    ),
    _finish,
)
