"""Winamax, whose streets and seats are written as PokerStars writes them."""

import re

from cardtable.histories.sites import pokerstars, winnings
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import moment
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_ALL_IN = "(?: and is all-in)?"
_OUT_OF_TURN = f"{_ALL_IN} out of position{_ALL_IN}"
_POT = r"(?:main |side )?pot(?: [0-9]+)?(?: ?\((?:HI|LO)\))?"
_TABLE = r"Table:? '(.*)'[^'(]*+(?:(\(play money\))|\([^()]*\))?(?: Seat #<seat> is the button)?"
_HEADING = (
    r"Winamax Poker - (.*) - HandId: #([0-9-]{1,60}) - (.+) "
    r"\(((?:<any amount>/)?<amount>/<amount>)\) - ([0-9]{4})/([0-9]{2})/([0-9]{2}) <clock>.*"
)


def _read_heading(
    told: Transcript,
    kind: str,
    hand: str,
    title: str,
    stakes: str,
    small: str,
    big: str,
    *time: str,
) -> None:
    told.hand, told.time = hand, moment(*time)
    told.play(title, stakes)
    told.set_stakes(small, big, names_bets=told.is_stud)
    if tournament := re.match(r'Tournament "(.*)"', kind):
        told.enter_tournament(tournament[1] or "tournament")


def _read_table(told: Transcript, name: str, is_for_fun: str | None, button: str | None) -> None:
    """Tournaments share their names, and only a table's name has the number."""
    if told.tournament and (number := re.search(r"\([0-9]+\)(?=#[0-9]+$)", name)):
        told.tournament += f" {number[0]}"
    if is_for_fun:
        told.use_play_money()
    if button:
        told.set_button(button)


def _post_on_joining(told: Transcript, player: SitePlayer, amount: str) -> None:
    """Both blinds may be written as the small one, and then this is nothing."""
    told.post_live(player, amount)
    if not player.blind:
        player.blind = player.bet = min(player.dead_blind, told.big_blind)
        player.dead_blind -= player.blind


def _read_total(told: Transcript, rake: str | None) -> None:
    told.fees = told.money(rake) if rake else 0


def _finish(told: Transcript) -> None:
    winnings.check_whole(told)
    winnings.take_unmatched(told)


WINAMAX = Site(
    "Winamax",
    r"Winamax Poker - (?!Tournament summary)",
    Patterns(
        {
            r" folds": Transcript.fold,
            r" checks": Transcript.check,
            rf" calls <amount>{_ALL_IN}": Transcript.call,
            rf" bets <amount>{_ALL_IN}": Transcript.add,
            rf" raises(?: <any amount>)? to <amount>{_ALL_IN}": Transcript.raise_to,
            rf" collected <amount> from {_POT}": Transcript.collect,
            r" shows <cards>.*": Transcript.show,
            rf" posts small blind <amount>{_ALL_IN}": Transcript.post_small_blind,
            rf" posts big blind <amount>{_ALL_IN}": Transcript.post_big_blind,
            rf" posts ante <amount>{_ALL_IN}": Transcript.post_ante,
            rf" posts small blind <amount>{_OUT_OF_TURN}": Transcript.post_dead,
            rf" posts big blind <amount>{_OUT_OF_TURN}": _post_on_joining,
            rf" (?:posts )?straddles? <amount>{_ALL_IN}": Transcript.straddle,
            rf" brings?[ -]in <amount>{_ALL_IN}": Transcript.bring_in,
            r" discards? ([0-5]) cards?(?: <cards>)?": Transcript.discard,
            r" stands pat.*": Transcript.discard,
            r" denies (?:small|big) blind": None,
        }
    ),
    Patterns(
        {
            _TABLE: _read_table,
            r"Total pot <any amount>[kM]? \| (?:No rake|Rake <amount>)": _read_total,
            r"(?i:Escape|Hold-?up) to Pot ?: total <amount>": Transcript.drop_cash,
            _HEADING: _read_heading,
            **pokerstars.OF_THE_TABLE,
        }
    ),
    _finish,
)
