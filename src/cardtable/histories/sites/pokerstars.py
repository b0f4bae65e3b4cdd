"""PokerStars, and the apps whose converters write as it does."""

import re
from functools import lru_cache

from cardtable.errors import InputError
from cardtable.histories.sites import winnings
from cardtable.histories.sites.lines import Meaning, Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, hundredths, moment
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_APPS = "PokerStars|PPPoker|PokerBros|PokerMaster"
_ALL_IN = r"(?: and (?:is all-in|has reached the <any amount> cap))?"
_STAKES = re.compile(rf"[(,] ?(?:Button Blind )?({AMOUNT})(?:/({AMOUNT}))?(?=[ )(/])")
_SEAT = re.compile(rf"(.+) \(({AMOUNT})(?i: in chips)?(?:, [^()]*)?\)( .+)?")
_BOARD = r"(?:FLOP|TURN|RIVER) \*\*\*:? +(?:<any cards> ?){0,2}<cards>"
_FEE = re.compile(rf"\| [A-Za-z ]+ ({AMOUNT})")


def read_heading(told: Transcript, hand: str, title: str, *time: str) -> None:
    """The title is like "Tournament #7, $1+$0.10 USD Razz Limit - Level IV (40/80)"."""
    told.hand, told.time = hand, moment(*time)
    game, stakes, lower, higher = _parts_of(title)
    told.play(game, stakes)
    told.set_stakes(lower, higher, names_bets=True)
    if tournament := "#" in title and re.search(r"Tournament #(\w+)", title):
        told.enter_tournament(tournament[1])
    elif cap := "Cap" in title and re.search(f"({AMOUNT}) Cap", title):
        told.cap = told.money(cap[1])


@lru_cache(maxsize=256)
def _parts_of(title: str) -> tuple[str, str, str, str]:
    """The game, all that follows it, and the two stakes."""
    game, is_level, level = title.rpartition("Level")
    start = len(game) if is_level and "(" in level else 0
    if not (stakes := _STAKES.search(title, start)):
        raise InputError("its first line does not give the stakes")
    game = title[: start or stakes.start()].rstrip(" -")
    return game, title[stakes.start() :], stakes[1], stakes[2] or stakes[1]


def _read_first_line(told: Transcript, app: str, *heading: str) -> None:
    told.site = app
    read_heading(told, *heading)


def read_seat(told: Transcript, seat: str, text: str) -> None:
    """At first a seat has a name and a stack. In the summary it may have cards."""
    if not told.has_begun:
        if found := _SEAT.fullmatch(text):
            told.sit(seat, *found.groups())
        elif not text.endswith(" ()"):  # As Winamax has one who has yet to buy in.
            raise InputError(f"seat {seat} has no stack that can be read")
    elif "[" in text:
        for player in told.players.values():
            if player.seat == int(seat) and text.startswith(player.name):
                _read_summary(told, player, text[len(player.name) :])


def _read_summary(told: Transcript, player: SitePlayer, text: str) -> None:
    if cards := re.search(r"(showed|mucked) \[([^\[\]]+)\]", text):
        told.show(player, cards[2])
        player.has_mucked = cards[1] == "mucked"
    if "pot not awarded" in text:  # The house takes the winnings of one who has cashed out.
        for amount in re.findall(rf"won \(({AMOUNT})\)", text):
            told.collect(player, amount)
            told.pay(player, amount)


def _read_total(told: Transcript, pot: str, fees: str) -> None:
    each = [*map(told.money, _fees_in(fees))]
    told.pot, told.fees, told.rounding = told.money(pot), sum(each), len(each) // 2


@lru_cache(maxsize=1024)
def _fees_in(text: str) -> tuple[str, ...]:
    return tuple(filter(hundredths, _FEE.findall(text)))


OF_PLAYERS: dict[str, Meaning] = {
    r": folds(?: <cards>)?": Transcript.fold,
    r": checks": Transcript.check,
    rf": calls <amount>{_ALL_IN}": Transcript.call,
    rf": bets <amount>{_ALL_IN}": Transcript.add,
    rf": (?:raises <any amount>|raises|completes it) to <amount>{_ALL_IN}": Transcript.raise_to,
    r" collected <amount> from (?:main |side )?pot(?:-[0-9]+)?": Transcript.collect,
    r": shows <cards>.*": Transcript.show,
    r": mucks hand": Transcript.muck,
    rf": posts small blind <amount>{_ALL_IN}": Transcript.post_small_blind,
    rf": posts (?:big|button) blind <amount>{_ALL_IN}": Transcript.post_big_blind,
    rf": posts small & big blinds <amount>{_ALL_IN}": Transcript.post_both_blinds,
    rf": posts (?:the |bomb pot )?ante <amount>{_ALL_IN}": Transcript.post_ante,
    rf": (?:posts )?straddles? <amount>{_ALL_IN}": Transcript.straddle,
    rf": brings[ -]in (?:for|low) <amount>{_ALL_IN}": Transcript.bring_in,
    r": discards ([1-5]) cards?(?: <cards>)?": Transcript.discard,
    r": stands pat.*": Transcript.discard,
    r" cashed out the hand for <amount>(?: \|.*)?": Transcript.receive,
    r" leaves the table": Transcript.leave,
    r": doesn't show hand| said, .*": None,
}
OF_THE_TABLE: dict[str, Meaning] = {
    r"Seat <seat>: (.+)": read_seat,
    r"Dealt to ([^\[]+)()": Transcript.deal,  # The commonest, which the next reads slowly.
    r"Dealt to (.+?)(?:(?: \[[0-9TJQKAXcdhs ]*\])? <cards>)?": Transcript.deal,
    r"\*\*\* (?:HOLE CARDS|SHOW ?DOWN|SUMMARY) \*\*\*": None,
    rf"\*\*\* (?:(FIRST|SECOND|THIRD) )?{_BOARD}(?: {{.*)?": Transcript.deal_board,
    r"\*\*\* (?:[4-7]th STREET|RIVER) \*\*\*": Transcript.deal_street,
    r"\*\*\* [A-Za-z0-9 /-]+ \*\*\*|\*+ # [0-9]+ \*+": None,
    r"Table:? '.*Seat #<seat> is the button": Transcript.set_button,
    r"Total pot <amount>[^|]*(.*)": _read_total,
    r"Uncalled bet .*|(?:[A-Z]+ )?Board:? \[.*|Table '.*|Hand (?:was run|ended) .*": None,
    r"Hand cancell?ed": Transcript.cancel,
    r"No low hand qualified|Betting is capped|The deck is reshuffled": None,
    r".* (?:(?:joins|leaves|was removed from) the table|will be allowed to play|said, ).*": None,
    r".* (?:sits out|is sitting out|has timed out.*|has returned|is (?:dis)?connected)": None,
    r".* (?:(?:finished|wins) the tournament|for eliminating|re-buys|takes the add-on).*": None,
}
HEADING = r"#(\w{1,40}): +(.*) - ([0-9]{4})/([0-9]{1,2})/([0-9]{1,2})(?: -)? <clock>.*"

POKERSTARS = Site(
    "PokerStars",
    rf"(?:{_APPS}) [A-Za-z ]{{0,20}}#[0-9]+:",
    Patterns(OF_PLAYERS),
    Patterns(OF_THE_TABLE | {rf"({_APPS}) [A-Za-z ]*{HEADING}": _read_first_line}),
    winnings.check_whole,
)
