"""The Winning network, such as Americas Cardroom: its form since 2019, and the one before."""

import re
from functools import partial

from cardtable.histories.sites import pokerstars, winnings
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.notation import AMOUNT, cards_in, moment
from cardtable.histories.sites.omissions import go_all_in
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

_NAME = "Winning"
_ALL_IN = r"(?: and (?:is all-in|has reached the (?:<any amount> )?cap))?"
_DATE = r"([0-9]{4})/([0-9]{1,2})/([0-9]{1,2}) <clock>"
_HEADING = (
    r"(?:Game )?Hand #([0-9]{1,20}) - (?:.*Tournament #([0-9]+) - )?(.+?) ?- "
    rf"(?:Level [0-9]+ \()?<amount>/<amount>(?:, [^()]*?)?\)? ?- {_DATE}.*"
)
_BOARD = r"\*\*\* (?:FLOP|TURN|RIVER)(?: ([12]))? \*\*\*:? (?:<any cards> ?){0,2}<cards>"
_FEE = re.compile(rf"(?i:Rake|Fee) ({AMOUNT})")


def _read_heading(
    told: Transcript,
    hand: str,
    tournament: str | None,
    title: str,
    small: str,
    big: str,
    *time: str,
) -> None:
    told.hand, told.time = hand, moment(*time)
    told.play(title, big)
    told.set_stakes(small, big, names_bets=True)
    if tournament:
        told.enter_tournament(tournament)


def _read_seat(told: Transcript, seat: str, text: str) -> None:
    """Only the summary tells of a pot that is won without a showdown."""
    if not told.has_begun and text.endswith("after the button"):
        return
    pokerstars.read_seat(told, seat, text)
    for player in told.players.values() if told.has_begun and " won " in text else ():
        if player.seat == int(seat) and not player.collected:
            for amount in re.findall(f" and won ({AMOUNT})", text[len(player.name) :]):
                told.collect(player, amount)


def _deal(told: Transcript, name: str, cards: str) -> None:
    """One card each, before a tournament's first hand, is the draw for the button."""
    if told.is_stud or " " in cards:
        told.deal(name, cards)


def _reach_the_cap(told: Transcript, player: SitePlayer, amount: str) -> None:
    told.add(player, amount)
    told.cap = player.put_in


def _read_board(told: Transcript, run: str | None, cards: str) -> None:
    told.deal_board("second" if run == "2" else None, cards)


def _read_total(told: Transcript, fees: str) -> None:
    """A cash game's rake is not always stated. The pot is, but only after it."""
    each = [told.money(fee) for fee in _FEE.findall(fees)]
    if each or told.tournament:
        told.fees, told.rounding = sum(each), len(each) // 2


WINNING = Site(
    _NAME,
    r"(?:Game )?Hand #[0-9]+ - ",
    Patterns(
        {
            r" folds": Transcript.fold,
            r" checks": Transcript.check,
            rf" calls <amount>{_ALL_IN}": Transcript.call,
            rf" bets <amount>{_ALL_IN}": Transcript.add,
            r" caps <amount>": _reach_the_cap,
            rf" raises <any amount> to <amount>{_ALL_IN}": Transcript.raise_to,
            r" collected <amount> from (?:main |side )?pot[-0-9 ]*": Transcript.collect,
            r" shows <cards>.*": Transcript.show,
            rf" posts the small blind <amount>{_ALL_IN}": Transcript.post_small_blind,
            rf" posts the big blind <amount>{_ALL_IN}": Transcript.post_big_blind,
            rf" posts (?:the )?ante <amount>{_ALL_IN}": Transcript.post_ante,
            rf" posts (?:dead )?<amount>{_ALL_IN}": Transcript.post_both_blinds,
            rf" (?:posts (?:the )?)?straddles? <amount>{_ALL_IN}": Transcript.straddle,
            rf" brings in <amount>{_ALL_IN}": Transcript.bring_in,
            r" mucks.*": Transcript.muck,
            r" (?:does not show|waits for big blind)": None,
        }
    ),
    Patterns(
        {
            r"Seat <seat>: (.+)": _read_seat,
            r"Dealt to (.+?)(?: <any cards>)? <cards>": _deal,
            r"(?:Main|Side) pot.*|Board.*": None,
            _BOARD: _read_board,
            r".*-max(?: Seat #<seat> is the button)?": Transcript.set_button,
            r"Total pot <any amount>(.*)": _read_total,
            _HEADING: _read_heading,
        }
        | {key: value for key, value in pokerstars.OF_THE_TABLE.items() if "Seat" not in key}
    ),
    winnings.take_unmatched_if_counted,
)


def _read_start(told: Transcript, *time: str) -> None:
    told.time = moment(*time)


def _read_game(told: Transcript, hand: str, small: str, big: str, table: str, title: str) -> None:
    told.hand, told.is_for_fun = hand, table.strip().startswith("PM ")
    told.play_as_usual(title)
    told.set_stakes(small, big, names_bets=True)
    told.lower_stake = told.money(small)
    if tournament := re.fullmatch(r" *(.*), Table [0-9]+ *", table):
        told.enter_tournament(tournament[1] or "tournament")


def _receive(told: Transcript, player: SitePlayer, card: str | None = None) -> None:
    player.takes_part = True
    if card:
        told.deals[-1][player] = told.deals[-1].get(player, ()) + cards_in(card)


def _read_result(told: Transcript, player: SitePlayer, said: str, collected: str) -> None:
    if cards := re.search(r"shows?:[^\[\]]*\[([^\[\]]+)\]", said):
        (told.show if said.startswith("shows") else told.muck)(player, cards[1])
    if told.money(collected):
        told.collect(player, collected)


def _read_pot(told: Transcript, fees: str) -> None:
    """No sign says that chips are dollars, but only dollars are raked."""
    _read_total(told, fees)
    if told.fees is None:
        told.fees = 0
    elif not (told.tournament or told.is_for_fun):
        told.currency = "USD"
        if "JP fee" not in fees:  # At first the jackpot's share was not stated.
            told.fees = None


def _finish_older(told: Transcript) -> None:
    """A fixed-limit table is named by its bets, so there the big blind is the lower stake."""
    winnings.take_unmatched_if_counted(told)
    for big in told.big_blinds[:1]:
        is_lower = big.blind == told.lower_stake < told.big_blind and big.put_in < big.stack
        if is_lower and told.game and not told.is_stud:
            told.game, told.big_blind = told.game.with_limit("fixed-limit"), big.blind


OLDER_WINNING = Site(
    _NAME,
    r"Game started at: ",
    Patterns(
        {
            r" received (?:a )?card(?:\.|: <cards>)": _receive,
            r" folds": Transcript.fold,
            r" checks": Transcript.check,
            r" calls \(<amount>\)": Transcript.call,
            r" (?:bets|raises) \(<amount>\)": Transcript.add,
            r" allin \(<amount>\)": go_all_in,
            r" caps \(<amount>\)": _reach_the_cap,
            r" ((?:does|mucks|shows).*)Bets: .*Collects: <amount>\. .*": _read_result,
            r" has small blind \(<amount>\)": Transcript.post_small_blind,
            r" has big blind \(<amount>\)": Transcript.post_big_blind,
            r" (?:posts )?ante \(<amount>\)": Transcript.post_ante,
            r" posts \(<amount>\)": Transcript.post_live,
            r" posts \(<amount>\) as a dead bet": Transcript.post_dead,
            r" straddles? \(<amount>\)": Transcript.straddle,
            r" bring in \(<amount>\)": Transcript.bring_in,
            r" (?:mucks cards|is timed out\.|sitting out|wait BB)": None,
        }
    ),
    Patterns(
        {
            r"Seat <seat>: (.+) \(<amount>\)\.?": Transcript.sit,
            r"Seat <seat> is the button": Transcript.set_button,
            _BOARD: _read_board,
            r"\*\*\* \w+ street \*\*\*": Transcript.deal_street,
            rf"Game started at: {_DATE}": _read_start,
            r"Game ID: ([0-9]{1,20}) <amount>/<amount> (.*)\(([^()]+)\)[^()]*": _read_game,
            r"Pot: <any amount>(.*)": _read_pot,
            r"Uncalled bet .*|-+ Summary -+|Board: .*|Game ended at.*": None,
            r".*Bets: 0\. Collects: 0\..*|.* (?:sitting out|wait BB)": None,
        }
    ),
    _finish_older,
    partial(re.compile(r"(?m)^[ \t]*\*?Player ").sub, ""),
)
