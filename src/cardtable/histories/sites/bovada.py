"""Bovada, Ignition and Bodog. They name players by position, and tell everybody's cards."""

import re
from itertools import pairwise

from cardtable.errors import InputError, quoted
from cardtable.histories.sites import winnings
from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, currency_in, moment
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_BRANDS = "Bovada|Ignition|Bodog"
_BRAND = rf"(?:{_BRANDS})(?:\.\w{{2,3}}| [A-Z][A-Za-z]{{1,6}})?"
_HERO = " [ME]"
_POSITIONS = ["Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 8)), "Dealer"]
_HOW = r"(?: chip info)? ?(?:\([A-Za-z -]+\))?"  # Such as (timeout).
_STREET = r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*|Card (?:dealt to|to the) table"
_POT = re.compile("Hand result|-Side")
_TO = r"<any amount> to <amount>"
_IDLE = (
    r"(?:Enter|Leave)\(Auto\)|Seat (?:sit|re-join|stand).*|Table (?:enter|leave|deposit).*"
    r"|Set dealer.*|Sit ?out.*|Re-join|Stand"
)
_HEADING = (
    rf"({_BRANDS})[^#]* Hand #C?([0-9]{{1,20}}):? (.+) - ([0-9]{{4}})-([0-9]{{2}})-([0-9]{{2}}) "
    r"<clock>.*"
)


def _read_heading(told: Transcript, brand: str, hand: str, title: str, *time: str) -> None:
    told.site, told.hand, told.time = brand, hand, moment(*time)
    if "7CARD" in title:
        raise NotPlayedError(f"{brand} does not state the stakes of stud")
    told.play_as_usual(re.sub("ZonePoker", " ", title))
    if tournament := re.search(r"Tournament #([\w-]+)", title):
        told.enter_tournament(tournament[1])
    if level := re.search(rf"\(({AMOUNT})/({AMOUNT})\)", title):
        told.set_stakes(level[1], level[2], names_bets=False)


def _read_seat(told: Transcript, name: str, stack: str) -> None:
    """The number before it may be the entrant's and not the seat's, so the position is used."""
    position = name.removesuffix(_HERO)
    if position not in _POSITIONS:
        raise InputError(f"{quoted(position)} is no position that we know")
    told.sit(str(_POSITIONS.index(position) + 1), name, stack)
    told.button = len(_POSITIONS)
    if not told.tournament:
        told.currency = currency_in(stack)
    if name != position:
        told.hero, told.names = told.players[name], {name: "Hero"}


def _deal(told: Transcript, player: SitePlayer, cards: str) -> None:
    told.deal(player.name, cards)


def _deal_board(told: Transcript, cards: str) -> None:
    told.deal_board(None, cards)


def _go_all_in(told: Transcript, player: SitePlayer, amount: str) -> None:
    """Before the cards it stands for whichever ante or blind took the last chips."""
    if any(told.deals):
        told.add(player, amount)
        return
    has_antes = any(each.ante for each in told.players.values())
    owes_ante = has_antes and not (player.ante or told.small_blinds)
    is_heads_up = len(told.players) == 2
    if player.name.startswith("Big Blind") and not owes_ante:
        told.post_big_blind(player, amount)
    elif (player.name.startswith("Small Blind") or is_heads_up) and not owes_ante:
        told.post_small_blind(player, amount)
    else:
        (told.post_live if told.big_blinds else told.post_ante)(player, amount)


def _show(told: Transcript, player: SitePlayer) -> None:
    """The line has the best five cards, and not the player's own."""
    player.revealed, player.revealed_at = told.deals[0].get(player, ()), told.line


def _read_total(told: Transcript, rake: str | None) -> None:
    if rake or told.tournament:
        told.fees = told.money(rake or "0")


def _tidy(hand: str) -> str:
    """A poor connection makes it write a line several times over. Only pots can truly repeat."""
    lines = hand.replace(" " + _HERO, _HERO).split("\n")
    pairs = pairwise(["", *lines])
    return "\n".join(["" if a == b and not _POT.search(b) else b for a, b in pairs])


BOVADA = Site(
    "Bovada",
    rf"{_BRAND} Hand #",
    Patterns(
        {
            r" : Card dealt to a spot <cards>": _deal,
            rf" : Folds?{_HOW}(?: & [Ss]hows <cards>.*)?": Transcript.fold,
            rf" : Checks?{_HOW}": Transcript.check,
            rf" : Calls?{_HOW} <amount>": Transcript.call,
            rf" : Bets{_HOW} <amount>": Transcript.add,
            rf" : (?:Raises|All-in){_HOW} {_TO}": Transcript.raise_to,
            rf" : (?:Raises{_HOW}|All-in\(raise[a-z-]*\)) <amount>": Transcript.raise_to,
            rf" : All-in{_HOW} <amount>": _go_all_in,
            r" : Ante chip <amount>": Transcript.post_ante,
            r" : (?:Ante/)?Small [Bb]lind <amount>": Transcript.post_small_blind,
            r" : Big [Bb]lind(?:/Bring in)? <amount>": Transcript.post_big_blind,
            r" : Posts (?:dead )?chip <amount>": Transcript.post_both_blinds,
            r" : Hand [Rr]esult(?:-Side [Pp]ot)? <amount>": Transcript.collect,
            r" : Showdown.*": _show,
            r" : Mucks(?: <cards>)?.*": Transcript.muck,
            rf" : (?:{_IDLE}|Return uncalled .*|Does not show.*|Draw for dealer.*)": None,
            r" : (?:Ranking|Prize|Rebuy|Double rebuy|Addon|BOUNTY PRIZE).*": None,
        }
    ),
    Patterns(
        {
            r"Seat [0-9]+: (.+) \(<amount> in chips\)": _read_seat,
            r"Seat[ +][0-9]+: .*|Board .*|(?:Table|Player|Seating) Info: .*": None,
            rf"(?:Dealer : )?(?:{_IDLE})": None,
            rf"(?:{_STREET}) (?:<any cards> ?)?<cards>": _deal_board,
            r"\*\*\* [A-Z ]+ \*\*\*": None,
            r"Total Pot ?\(<any amount>\)(?: \| Rake \(<amount>\))?": _read_total,
            _HEADING: _read_heading,
        }
    ),
    winnings.take_unmatched_if_counted,
    _tidy,
)
