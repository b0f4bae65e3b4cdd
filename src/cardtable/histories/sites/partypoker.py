"""partypoker. Every amount is what the player adds, and the rake is not stated."""

import re

from cardtable.errors import InputError
from cardtable.histories.sites.lines import Meaning, Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, hundredths, moment
from cardtable.histories.sites.transcript import Transcript

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_STAKES = re.compile(rf"({AMOUNT})(?:/({AMOUNT}))?")


def _read_heading(
    told: Transcript, title: str, month: str, day: str, clock: str, year: str
) -> None:
    """Its title opens with the blinds or a buy-in of 100 of them, or ends with a level."""
    if month.lower() not in _MONTHS:
        raise InputError("its date is not in English")
    told.time = moment(year, _MONTHS.index(month.lower()) + 1, day, clock)
    tournament = re.search(r"Trny: ?([0-9]+)", title)
    if not (stakes := _STAKES.search(title, title.rfind("(") + 1 if tournament else 0)):
        raise InputError("its heading does not give the stakes")
    told.play(title, stakes[0])
    if stakes[2]:
        told.set_stakes(stakes[1], stakes[2], names_bets=True)
    elif told.currency:
        told.big_blind = hundredths(stakes[1]) // 100
    if tournament:
        told.enter_tournament(tournament[1])


def _read_number(told: Transcript, hand: str) -> None:
    told.hand = hand


OF_PLAYERS: dict[str, Meaning] = {
    r" folds\.?": Transcript.fold,
    r" checks\.?": Transcript.check,
    r" calls \[<amount>\]\.?": Transcript.call,
    r" (?:bets|raises|is all-In) +\[<amount>\]\.?": Transcript.add,
    r" posts small blind \[<amount>\]\.?": Transcript.post_live,
    r" posts big blind \[<amount>\]\.?": Transcript.post_big_blind,
    r" posts ante \[<amount>\]\.?": Transcript.post_ante,
    r" posts straddle \[<amount>\]\.?": Transcript.straddle,
    r" shows <cards>.*": Transcript.show,
    r" (?:mucks|doesn't show) <cards>.*": Transcript.muck,
    r" has left the table\.": Transcript.leave,
    r" (?:does not show cards\.|did not show his hand|is all-In\.?)|: .*": None,
}
OF_THE_TABLE: dict[str, Meaning] = {
    r"Seat <seat>: (.+) \( ?<amount> ?\)": Transcript.sit,
    r"Seat <seat> is the button": Transcript.set_button,
    r"(?i)\*\* Dealing (?:(first|second) )?(?:flop|turn|river) \*\* <cards>": Transcript.deal_board,
    r"Dealt to (.+) <cards>": Transcript.deal,
    r"\*{5}.* Hand History [Ff]or Game (\w{1,40}) \*{5}.*": _read_number,
    r"Table .*\((?:Play Money|Practice Play)\).*": Transcript.use_play_money,
    r"\*\* (?:Dealing down cards|Summary) \*\*|Table .*|Total number of players.*": None,
    r"#Game No.*|Game #\w+ starts\.": None,
}

PARTYPOKER = Site(
    "partypoker",
    r"\*{5} Hand History [Ff]or Game ",
    Patterns(
        OF_PLAYERS
        | {
            r" wins (?:Lo \()?<amount>\)?(?: chips)?(?: from the .*|\.)?": Transcript.collect,
            r" posts big blind \+ dead \[<amount>\]\.?": Transcript.post_both_blinds,
            r" shows ?[0-9A,]+ +for low\.": None,
            r" (?:will be using|did not respond|could not respond) .*": None,
        }
    ),
    Patterns(
        OF_THE_TABLE
        | {
            r"(.+) - \w+, (\w{3})\w* ([0-9]{1,2}), <clock> \S+ ([0-9]{4})": _read_heading,
            r"(?:Trny:|Blinds(?:-Antes)? ?\(|Your time bank ).*": None,
            r".* (?:has (?:joined|left) the table\.|is sitting out\.?|finished in .*)": None,
        }
    ),
    Transcript.take_unmatched_from_winnings,
)
