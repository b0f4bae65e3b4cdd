"""888poker and its other brands, which write much as partypoker does."""

from cardtable.histories.sites import partypoker
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import moment
from cardtable.histories.sites.transcript import SitePlayer, Transcript

_HEADING = r"<amount> ?/ ?<amount> Blinds (.+) - \*\*\* ([0-9]{2}) ([0-9]{2}) ([0-9]{4}) <clock>"


def _read_heading(
    told: Transcript, small: str, big: str, title: str, day: str, month: str, year: str, clock: str
) -> None:
    told.time = moment(year, month, day, clock)
    partypoker.play(told, title, big)
    told.set_stakes(small, big, names_bets=False)


def _post_dead_and_live(told: Transcript, player: SitePlayer, dead: str, live: str) -> None:
    told.post_dead(player, dead)
    told.post_live(player, live)


def _finish(told: Transcript) -> None:
    """An unmatched bet counts as won only when everyone folds to the blind."""
    if all(entry.kind in ("fold", "leave") for entry in told.entries):
        told.take_unmatched_from_winnings()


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
            _HEADING: _read_heading,
            r"Tournament #([0-9]+) .*": Transcript.enter_tournament,
            r"\((?:Hi|Lo): .*\)": None,
        }
    ),
    _finish,
)
