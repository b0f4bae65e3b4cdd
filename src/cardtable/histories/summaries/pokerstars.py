"""PokerStars' summaries, as its program saves them and as it mails them."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from cardtable.errors import InputError
from cardtable.histories.sites.notation import AMOUNT
from cardtable.histories.summaries.facts import Purse, count, line, required, start_time
from cardtable.histories.summaries.summary import TournamentSummary

FIRST_LINE = r"PokerStars Tournament #[0-9]+,"

_AFTER_THE_NAME = r"(?: \[([0-9]{1,3})\])? \([^()\n]*\),(?! still playing)(.*)"
_TOTAL = r"for a total of ([^0-9\n]*[0-9].*?)(?:\.(?: .*)?)?"


def read(text: str, players: Collection[str]) -> TournamentSummary:
    heading = required(r"PokerStars Tournament #([0-9]{1,20}), *(.*)", text, "its number")
    purse = Purse()
    buy_in = required(r"Buy-In: (.+)|Freeroll.*", text, "its buy-in")[1] or ""
    facts: dict[str, Any] = purse.parts(buy_in, "buy_in", "bounty", "fee")
    if pool := line(r"Total Prize Pool: (.+)", text):
        purse.note(pool[1])
    place = count(r"You finished (?:the tournament )?in <count>[a-z]{2} place.*", text)
    if finisher := _finisher(text, place, players):
        place = int(finisher[1])
        facts |= {"player": finisher[2], "entries": int(finisher[3] or 1)}
        facts |= _won(finisher[4], text, purse)
    elif not line(r"You finished.*", text):
        raise InputError("the summary does not say how you finished, so it may not be yours")
    elif letter := line(r"Dear (.+),", text):
        facts["player"] = letter[1]
        if award := re.search(r"\bAn? (.{1,40}) award has been credited", text):
            facts["prize"] = purse.total(award[1])
        if re.search(r"(?i)\bqualified to play in", text):
            facts |= _won("qualified", text, purse)
    if again := count(r"You made <count> re-entr.*", text):
        facts["entries"] = again + 1
    if rebuys := line(rf"You made .*(?:rebuy|addon).* {_TOTAL}", text):
        facts["rebuys"] = purse.total(rebuys[1])
    if bounties := line(rf"You (?:collected|won) .*bount.* {_TOTAL}", text):
        facts["bounties"] = purse.total(bounties[1])
    return TournamentSummary(
        site="PokerStars",
        id=heading[1],
        name=heading[2],
        time=start_time(text),
        currency=purse.currency,
        entrants=count(r"<count> players", text),
        place=place,
        **facts,
    )


def _finisher(text: str, place: int | None, players: Collection[str]) -> re.Match[str] | None:
    """The place, the name, the number of the entry and the award."""
    if place:
        return line(f"({place}): (.{{1,60}}?){_AFTER_THE_NAME}", text)
    names = "|".join(map(re.escape, players))
    return line(f"([0-9]{{1,9}}): ({names}){_AFTER_THE_NAME}", text) if names else None


def _won(award: str, text: str, purse: Purse) -> dict[str, Decimal | bool]:
    """A seat in another tournament is worth that one's buy-in."""
    if "qualified" in award:
        target = line(r"Target Tournament #[0-9]+ Buy-In: (.+)", text)
        return {"won_ticket": True, "tickets": purse.total(target[1] if target else "")}
    award = re.sub(r"\([^()]*%\)", "", award)
    if "ticket" in award.lower():
        worth = re.search(rf"(?=[$€£]){AMOUNT}", award)
        return {"won_ticket": True, "tickets": purse.total(worth[0] if worth else "")}
    return {"prize": purse.total(award)}
