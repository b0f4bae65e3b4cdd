"""partypoker, in its older form and in the one since 2020.

In the older, every amount is what the player adds, and the rake is not stated. The newer names no
currency in its heading, and tells who won only in a summary.
"""

import re

from cardtable.errors import InputError
from cardtable.histories.sites import winnings
from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.lines import Meaning, Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, MONTHS, currency_in, hundredths, moment
from cardtable.histories.sites.omissions import (
    after_the_blinds,
    place_newcomers,
    post_blinds,
    seat_newcomer,
)
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_STAKES = re.compile(rf"({AMOUNT})(?:/({AMOUNT}))?")
_CHIPS = r" *[\[(] ?<amount> ?[\])]\.?"
_HEADING = r"(.+)- *\w+[, ]+(\w{3})\w* +([0-9]{1,2}),? <clock> +(?:\S+ )?([0-9]{4})"
_WON = rf" wins (?:Lo \()?({AMOUNT})(?: chips)?\)?(?: chips)?"


def play(told: Transcript, title: str, stakes: str) -> None:
    told.play(title, stakes)
    if told.is_stud:
        raise NotPlayedError(f"{told.site} leaves out the up cards that set the turns in stud")


def _read_heading(
    told: Transcript, title: str, month: str, day: str, clock: str, year: str
) -> None:
    """Its title opens with the blinds or a buy-in of 100 of them, or ends with a level."""
    if month.lower() not in MONTHS:
        raise InputError("its date is not in English")
    told.time = moment(year, MONTHS.index(month.lower()) + 1, day, clock)
    level = title.rfind("(") + 1 if "Trny:" in title else 0
    stakes = _STAKES.search(title, level)
    is_fixed = not re.search(r"(?i)\b[NPF]L\b|limit", title)
    play(told, f"{title}, limit" if is_fixed else title, stakes[0] if stakes else "")
    if stakes and stakes[2]:
        told.set_stakes(stakes[1], stakes[2], names_bets=True)
    elif stakes and told.currency and "Buy-in" not in title:
        told.big_blind = hundredths(stakes[1]) // 100
    if tournament := re.search(r"(?:Trny: ?|Tournament #)([0-9]+)|^Tourney Hand", title):
        told.enter_tournament(tournament[1] or "tournament")


def _read_level(told: Transcript, kind: str, lower: str, higher: str) -> None:
    """A fixed-limit tournament states its bets instead of its blinds."""
    small, big = told.money(lower), told.money(higher)
    told.blinds_due = (small // 200 * 100, small) if kind == "Stakes" else (small, big)
    told.big_blind = told.blinds_due[1]


def _deal_down_cards(told: Transcript) -> None:
    """To fold before this is to refuse a blind, and so to sit out."""
    for entry in told.entries:
        if entry.kind == "fold" and (player := entry.player) and not player.put_in:
            player.takes_part, player.sits_out = False, True
    told.entries = [each for each in told.entries if each.player and not each.player.sits_out]


def _deal_board(told: Transcript, run: str | None, cards: str) -> None:
    post_blinds(told)
    told.deal_board(run, cards)


def _go_all_in(told: Transcript, player: SitePlayer, amount: str | None = None) -> None:
    if amount:
        told.add(player, amount)
    player.is_all_in = True


def _collect(told: Transcript, player: SitePlayer, amount: str, rest: str | None) -> None:
    """The program for the Mac writes all the winners on one line."""
    told.collect(player, amount)
    for name, other in told.players.items() if rest and " wins " in rest else ():
        for more in re.findall(rf"\. ?{re.escape(name)}{_WON}", rest or ""):
            told.collect(other, more)


def _finish(told: Transcript) -> None:
    place_newcomers(told)
    winnings.take_unmatched(told)
    if told.tournament:
        winnings.allow_for_rounding(told)


def _read_number(told: Transcript, hand: str) -> None:
    told.hand = hand


def _read_table(told: Transcript, name: str, button: str | None) -> None:
    if re.search(r"\( ?(?:Play Money|Practice Play) ?\)", name):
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
    r" folds\.?": after_the_blinds(Transcript.fold),
    r" checks\.?": after_the_blinds(Transcript.check),
    rf" calls{_CHIPS}": after_the_blinds(Transcript.call),
    rf" (?:bets|raises){_CHIPS}": after_the_blinds(Transcript.add),
    rf" is all-In{_CHIPS}": after_the_blinds(_go_all_in),
    rf" posts small blind{_CHIPS}": Transcript.post_live,
    rf" posts (?:big|button) blind{_CHIPS}": Transcript.post_big_blind,
    rf" posts ante(?: of)?{_CHIPS}": Transcript.post_ante,
    rf" posts straddle{_CHIPS}": Transcript.straddle,
    r" shows <cards>.*": Transcript.show,
    r" (?:mucks|doesn't show) <cards>.*": Transcript.muck,
    r" has left the table\.": Transcript.leave,
    r" (?:does not show cards\.|did not show his hand)|: .*": None,
    r" is all-In\.?": _go_all_in,
}
OF_THE_TABLE: dict[str, Meaning] = {
    r"[Ss]eat ?<seat>: (.+) \( ?<amount> ?\)(?: - .*)?": _read_seat,
    r"Seat <seat> is the button": Transcript.set_button,
    r"(?i)\*\* Dealing (?:(first|second) )?(?:flop|turn|river) \*\*[ :]+<cards>": _deal_board,
    r"Dealt to (.+) <cards>": Transcript.deal,
    r"\*{5}.* Hand History [Ff]or Game (\w{1,40}) \*{5}.*": _read_number,
    r"Table (.*?)(?: -- Seat <seat> is the button)?": _read_table,
    r"\*\* Dealing down cards \*\*": _deal_down_cards,
    r"\*\* Summary \*\*|Total number of players.*": None,
    r"#Game No.*|Game #\w+ starts\.": None,
}

PARTYPOKER = Site(
    "partypoker",
    r"\*{5} Hand History [Ff]or Game ",
    Patterns(
        OF_PLAYERS
        | {
            r" raises <any amount> to <amount>": Transcript.raise_to,
            rf"{_WON}( from .*|\.)?": _collect,
            r" (Cashed out +)?balance <any amount>(,.*)": _read_balance,
            rf" posts big blind \+ dead{_CHIPS}": Transcript.post_both_blinds,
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
            r"Trny: ?([0-9]+).*": Transcript.enter_tournament,
            r"(Blinds|Stakes)(?:-Antes)? ?\(<amount>/<amount>(?: ?-.*)?\)": _read_level,
            r"(.+) has joined the table\.": seat_newcomer,
            r"(?:Your time bank |Congratulations to |>?You have options ).*": None,
            r"(?:Creating (?:Main|Side) Pot |Board: ).*": None,
            r".* (?:has left the table\.|is sitting out\.?|finished in .*)": None,
        }
    ),
    _finish,
)
