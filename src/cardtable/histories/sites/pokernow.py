"""The entries in a PokerNow log. A player is written "Ann @ id", with the quotes."""

import re

from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import AMOUNT
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

PLAYER = r'".{1,200}? @ [\w-]{1,40}"'
SEAT = re.compile(rf"#([0-9]{{1,2}}) ({PLAYER}) \(({AMOUNT})\)(?= \| #|$)")

_ALL_IN = "(?: and (?:go )?all in)?"
_DEALER = rf"\((?:dealer: ({PLAYER})|dead button)\)"
_HEADING = rf"-- starting hand #[0-9]+(?: \(id: \w+\))? ++\(?([^()]*+)\)? *+{_DEALER} --"
_BOMB_POT = r"[a-z ]*\(bomb pot bet\)[a-z ]*"


def _read_heading(told: Transcript, title: str, dealer: str | None) -> None:
    told.play(title or "No Limit Texas Hold'em", "")
    told.dealer = dealer or ""
    told.fees = 0


def _read_stacks(told: Transcript, stacks: str) -> None:
    for seat, name, stack in SEAT.findall(stacks):
        told.sit(seat, name, stack)
        if name == told.dealer:
            told.set_button(seat)


def _post_for_a_bomb_pot(told: Transcript, player: SitePlayer, amount: str) -> None:
    """It takes in any blind that was posted."""
    player.blind = player.bet = 0
    told.small_blinds.clear()
    told.big_blinds.clear()
    told.post_ante(player, amount)


def _pay_each(told: Transcript, player: SitePlayer, amount: str, winners: str) -> None:
    """A bounty, or the penalty of a side game."""
    for name in re.findall(PLAYER, winners):
        told.pay(player, amount)
        told.receive(told.named(name), amount)


def _leave(told: Transcript, name: str) -> None:
    if name in told.players:
        told.leave(told.players[name])


def _deal_two_boards(told: Transcript) -> None:
    raise NotPlayedError("we do not play with two boards at once")


POKERNOW = Site(
    "PokerNow",
    "-- starting hand #",
    Patterns(
        {
            r" folds": Transcript.fold,
            r" checks": Transcript.check,
            rf" calls <amount>{_ALL_IN}": Transcript.call_to,
            rf" (?:bets|raises to) <amount>{_ALL_IN}": Transcript.raise_to,
            r" collected <amount> from pot.*": Transcript.collect,
            r" shows an? (.{2,60})\.": Transcript.show,
            rf" posts a small blind of <amount>{_ALL_IN}": Transcript.post_small_blind,
            rf" posts a big blind of <amount>{_ALL_IN}": Transcript.post_big_blind,
            rf" posts a miss(?:ing|ed) small blind of <amount>{_ALL_IN}": Transcript.post_dead,
            rf" posts a miss(?:ing|ed) big blind of <amount>{_ALL_IN}": Transcript.post_live,
            rf" posts a straddle of <amount>{_ALL_IN}": Transcript.straddle,
            rf" posts an ante of <amount>{_ALL_IN}": Transcript.post_ante,
            rf" (?:posts a bet of|calls) <amount>{_BOMB_POT}": _post_for_a_bomb_pot,
            r' paid <amount> (?:for the [^"]* bounty|each) to (".*")[^"]*': _pay_each,
            r" chooses to .*| checks \(bomb pot bet\)| collected .* bounty.*": None,
        }
    ),
    Patterns(
        {
            r"(?:Flop|Turn|River)(?: \((second) run\))?:[^\[]*<cards>": Transcript.deal_board,
            r"(?:Flop|Turn|River) \(second board\).*": _deal_two_boards,
            r"Players? stacks: (.*)": _read_stacks,
            rf"Dealt to ({PLAYER}): (.{{2,60}})": Transcript.deal,
            _HEADING: _read_heading,
            rf"The player ({PLAYER}) quits the game .*": _leave,
            r"(?:Uncalled bet of|-- ending hand|Your hand is|Undealt cards:|Dead Small) .*": None,
            r"(?:The (?:player|admin|game's)|WARNING:|(?:Remaining|All|Some) players) .*": None,
        }
    ),
)
