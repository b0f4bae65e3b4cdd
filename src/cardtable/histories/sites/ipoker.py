"""The iPoker network, whose hands are XML. It states no rake."""

import re
from collections.abc import Callable, Mapping, Sequence

from cardtable.errors import InputError, quoted
from cardtable.histories.sites import winnings
from cardtable.histories.sites.ipoker_files import Element, elements_of
from cardtable.histories.sites.notation import MONTHS, currency_in, moment
from cardtable.histories.sites.omissions import go_all_in, small_bet_of
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

NAME = "iPoker"

_WORDS = {r"\bL\b": "limit", r"\b(?:SL|БЛ)\b": "NL", r"\b(?:LP|ПЛ)\b": "PL", "Six Plus": "6+"}
_BY_CARDS = {2: "hold'em", 4: "omaha", 5: "5 card omaha", 6: "6 card omaha"}
_TIME = re.compile(r"([0-9]+)[-/.](\w+)[-/.]([0-9]+) ([0-9]+:[0-9]+)(:[0-9]+)?")


def read(told: Transcript, hand: str) -> None:
    first, elements = told.line, elements_of(hand)
    facts = {each.tag: "".join(each.text).strip() for each in elements}  # The hand's come last.
    _read_table(told, facts, elements)
    rounds: list[list[Element]] = []
    for each in elements:
        told.line = first + each.line
        if each.tag == "game":
            told.hand = each.attributes.get("gamecode", "")
        elif each.tag == "player":
            _read_player(told, each.attributes)
        elif each.tag == "round":
            rounds.append([])
        elif each.tag in ("cards", "action") and rounds:
            rounds[-1].append(each)
    for each_round in rounds:
        _read_round(told, each_round, first)
    told.line, told.hero = first, told.players.get(facts.get("nickname", ""))
    told.close_round()
    _show_down(told)
    if told.is_stud and not told.big_blind:
        told.big_blind = small_bet_of(told)
    is_apart = facts.get("uncalled_bet_enabled") == "true"
    winnings.take_unmatched_if_counted(told, is_usual=not is_apart)


def _read_table(told: Transcript, facts: Mapping[str, str], elements: Sequence[Element]) -> None:
    if not (title := facts.get("gametype", "")):
        raise InputError("its session does not name the game")
    for word, ours in _WORDS.items():
        title = re.sub(word, ours, title)
    # Omaha has one name whatever its number of cards, and some games have none.
    pockets = [len(_words(e)) for e in elements if e.attributes.get("type") == "Pocket"]
    if by_cards := _BY_CARDS.get(max(pockets, default=0)):
        is_named = re.search("(?i)hold|omaha|stud|deck", title)
        title = re.sub("(?i)omaha", by_cards, title) if is_named else f"{by_cards} {title}"
    told.play(title, title)
    if stakes := re.search(r"([0-9][0-9.,]*)\D{0,4}/\D{0,4}([0-9][0-9.,]*)", title):
        told.set_stakes(stakes[1], stakes[2], names_bets=True)
    elif facts.get("bigblind"):
        told.big_blind = told.money(facts["bigblind"])
    currency = facts.get("tablecurrency") or currency_in(title) or facts.get("currency", "")
    told.currency = currency if re.fullmatch("[A-Z]{3}", currency) else ""
    if facts.get("mode", "real") != "real":
        told.use_play_money()
    if "tournamentname" in facts or "tournamentcode" in facts:
        numbers = re.findall("[0-9]{6,20}", facts.get("tablename", ""))
        name = facts.get("tournamentcode") or "".join(numbers[-1:]) or facts.get("tournamentname")
        told.enter_tournament(name or "tournament")
        told.fees = 0
    if facts.get("startdate"):
        told.time = _time(facts["startdate"])


def _time(text: str) -> str:
    """The year comes first, or else the day."""
    if not (found := _TIME.match(text)):
        raise InputError(f"{quoted(text)} is not a time")
    year, month, day = found.groups()[:3]
    if len(year) < 4:
        year, day = day, year
    number = MONTHS.index(month.lower()) + 1 if month.lower() in MONTHS else month
    return moment(year, number, day, found[4] + (found[5] or ":00"))


def _read_player(told: Transcript, said: Mapping[str, str]) -> None:
    if not (name := said.get("name")):
        return
    if not re.fullmatch("[0-9]{1,2}", seat := said.get("seat", "")):
        raise InputError(f"{quoted(name)} has no seat")
    told.sit(seat, name, said.get("chips", ""))
    if said.get("dealer") == "1":
        told.set_button(seat)
    if told.money(won := said.get("win") or "0"):
        told.collect(told.players[name], won)


def _read_round(told: Transcript, elements: Sequence[Element], first: int) -> None:
    """Its actions are listed player by player, and numbered in the order of play."""
    dealt = [each for each in elements if each.tag == "cards"]
    is_stud = told.is_stud
    if is_stud and dealt and any(told.deals):
        told.deal_street()
    for each in dealt:
        told.line = first + each.line
        known = " ".join(word[1:] + word[0] for word in _words(each) if word[0] not in "Xx")
        if not is_stud and each.attributes.get("type") != "Pocket":
            told.deal_board(None, known)
        elif known:
            told.deal(each.attributes.get("player", ""), known)
    actions = [each for each in elements if each.tag == "action"]
    for each in sorted(actions, key=lambda each: each.attributes.get("no", "").zfill(9)):
        told.line, said = first + each.line, each.attributes
        if not (action := _ACTIONS.get(said.get("type", ""))):
            raise InputError(f"we do not know actions of type {quoted(said.get('type', ''))}")
        action(told, told.named(said.get("player", "")), said.get("sum", ""))


def _words(element: Element) -> list[str]:
    return "".join(element.text).split()


def _post_big_blind(told: Transcript, player: SitePlayer, amount: str) -> None:
    """Any after the first is from a player who comes in, and may have a dead part."""
    (told.post_both_blinds if told.big_blinds else told.post_big_blind)(player, amount)


def _sit_out(told: Transcript, player: SitePlayer, amount: str) -> None:
    if player.ante or player.blind:
        told.leave(player)


def _show_down(told: Transcript) -> None:
    """It does not say who shows, so at a showdown all cards that it tells count as shown."""
    rivals = [each for each in told.players.values() if each.takes_part and not each.has_folded]
    for player in rivals if len(rivals) > 1 and any(each.collected for each in rivals) else ():
        player.revealed = tuple(card for deal in told.deals for card in deal.get(player, ()))
        player.revealed_at = told.line


_ACTIONS: dict[str, Callable[[Transcript, SitePlayer, str], None]] = {
    "0": lambda told, player, _: told.fold(player),
    "1": Transcript.post_small_blind,
    "2": _post_big_blind,
    "3": Transcript.call,
    "4": lambda told, player, _: told.check(player),
    "15": Transcript.post_ante,
    "16": Transcript.bring_in,
    "23": Transcript.raise_to,
    "7": go_all_in,
    **dict.fromkeys("56", Transcript.add),  # A bet and a raise.
    **dict.fromkeys("89", _sit_out),
}
