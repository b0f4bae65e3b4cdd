"""partypoker, in its older form and in the one since 2020.

In the older, every amount is what the player adds, and the rake is not stated. The newer names no
currency in its heading, and tells who won only in a summary.
"""

import re

from cardtable.errors import InputError
from cardtable.games.poker.game import StudPoker
from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.lines import Meaning, Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, currency_in, hundredths, moment
from cardtable.histories.sites.transcript import SitePlayer, Transcript

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_STAKES = re.compile(rf"({AMOUNT})(?:/({AMOUNT}))?")
_CHIPS = r"[\[(]<amount>[\])]\.?"
_HEADING = r"(.+) - \w+,? (\w{3})\w* ([0-9]{1,2}),? <clock>(?: \S+)? ([0-9]{4})"


def play(told: Transcript, title: str, stakes: str) -> None:
    told.play(title, stakes)
    if told.game and issubclass(told.game.kind, StudPoker):
        raise NotPlayedError(f"{told.site} leaves out the up cards that set the turns in stud")


def _read_heading(
    told: Transcript, title: str, month: str, day: str, clock: str, year: str
) -> None:
    """Its title opens with the blinds or a buy-in of 100 of them, or ends with a level."""
    if month.lower() not in _MONTHS:
        raise InputError("its date is not in English")
    told.time = moment(year, _MONTHS.index(month.lower()) + 1, day, clock)
    level = title.rfind("(") + 1 if "Trny:" in title else 0
    if not (stakes := _STAKES.search(title, level)):
        raise InputError("its heading does not give the stakes")
    play(told, title, stakes[0])
    if stakes[2]:
        told.set_stakes(stakes[1], stakes[2], names_bets=True)
    elif told.currency:
        told.big_blind = hundredths(stakes[1]) // 100
    if tournament := re.search(r"(?:Trny: ?|Tournament #)([0-9]+)", title):
        told.enter_tournament(tournament[1])


def _read_number(told: Transcript, hand: str) -> None:
    told.hand = hand


def _read_table(told: Transcript, name: str, button: str | None) -> None:
    if re.search(r"\((?:Play Money|Practice Play)\)", name):
        told.use_play_money()
    if button:
        told.set_button(button)


def _read_seat(told: Transcript, seat: str, name: str, stack: str) -> None:
    told.sit(seat, name, stack)
    if not (told.currency or told.tournament or told.is_for_fun):
        told.currency = currency_in(stack)


def _read_pots(told: Transcript, pots: str, rake: str | None) -> None:
    """They are stated after the rake."""
    told.fees = told.money(rake) if rake else 0
    told.pot = told.fees + sum(map(told.money, re.findall(f": ({AMOUNT})", pots)))


def _read_balance(told: Transcript, player: SitePlayer, cashed_out: str | None, rest: str) -> None:
    if cards := re.search(r"\[ ((?:\w\w, ){1,5}\w\w) \]", rest):
        told.show(player, cards[1])
    if not cashed_out and (won := re.search(f"collected ({AMOUNT})", rest)):
        told.collect(player, won[1])


OF_PLAYERS: dict[str, Meaning] = {
    r" folds\.?": Transcript.fold,
    r" checks\.?": Transcript.check,
    rf" calls {_CHIPS}": Transcript.call,
    rf" (?:bets|raises|is all-In) +{_CHIPS}": Transcript.add,
    rf" posts small blind {_CHIPS}": Transcript.post_live,
    rf" posts big blind {_CHIPS}": Transcript.post_big_blind,
    rf" posts ante {_CHIPS}": Transcript.post_ante,
    rf" posts straddle {_CHIPS}": Transcript.straddle,
    r" shows <cards>.*": Transcript.show,
    r" (?:mucks|doesn't show) <cards>.*": Transcript.muck,
    r" has left the table\.": Transcript.leave,
    r" (?:does not show cards\.|did not show his hand|is all-In\.?)|: .*": None,
}
OF_THE_TABLE: dict[str, Meaning] = {
    r"Seat <seat>: (.+) \( ?<amount> ?\)": _read_seat,
    r"Seat <seat> is the button": Transcript.set_button,
    r"(?i)\*\* Dealing (?:(first|second) )?(?:flop|turn|river) \*\*[ :]+<cards>": (
        Transcript.deal_board
    ),
    r"Dealt to (.+) <cards>": Transcript.deal,
    r"\*{5}.* Hand History [Ff]or Game (\w{1,40}) \*{5}.*": _read_number,
    r"Table (.*?)(?: -- Seat <seat> is the button)?": _read_table,
    r"\*\* (?:Dealing down cards|Summary) \*\*|Total number of players.*": None,
    r"#Game No.*|Game #\w+ starts\.": None,
}

PARTYPOKER = Site(
    "partypoker",
    r"\*{5} Hand History [Ff]or Game ",
    Patterns(
        OF_PLAYERS
        | {
            r" raises <any amount> to <amount>": Transcript.raise_to,
            r" wins (?:Lo \()?<amount>\)?(?: chips)?(?: from the .*|\.)?": Transcript.collect,
            r" (Cashed out +)?balance <any amount>(,.*)": _read_balance,
            rf" posts big blind \+ dead {_CHIPS}": Transcript.post_both_blinds,
            r" Cashout Amount is <amount>": Transcript.sell,
            r" (?:Cash-out Premium|opted for cash-out|probabili?ty is).*": None,
            r" shows ?[0-9A,]+ +for low\.": None,
            r" (?:will be using|did not respond|could not respond) .*": None,
        }
    ),
    Patterns(
        OF_THE_TABLE
        | {
            _HEADING: _read_heading,
            r"(Main Pot: .*?)(?: Rake: <amount>)?": _read_pots,
            r"(?:Trny:|Blinds(?:-Antes)? ?\(|Your time bank ).*": None,
            r"(?:Creating (?:Main|Side) Pot |Board: ).*": None,
            r".* (?:has (?:joined|left) the table\.|is sitting out\.?|finished in .*)": None,
        }
    ),
    Transcript.take_unmatched_from_winnings,
)
