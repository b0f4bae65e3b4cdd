"""GGPoker's summaries, which give prize and bounties as one sum."""

import re
from typing import Any

from cardtable.histories.sites.notation import AMOUNT
from cardtable.histories.summaries.facts import Purse, count, required, start_time
from cardtable.histories.summaries.summary import TournamentSummary

FIRST_LINE = r"Tournament #[0-9]+, .*\s+Buy-in"

_TICKET = re.compile(rf"(?:({AMOUNT})[^$€£¥+]{{0,60}}?)?(?:Entry|Ticket)")


def read(text: str) -> TournamentSummary:
    heading = required(r"Tournament #([0-9]{1,20}), (.+?)(?:, [^,]*)?", text, "its number")
    purse = Purse()
    buy_in = required(r"Buy-in: (.+)", text, "its buy-in")[1]
    facts: dict[str, Any] = purse.parts(buy_in, "buy_in", "fee", "bounty")
    place, player, award = required(
        r"([0-9]{1,9})[a-z]{2} : (.+?), (.+)", text, "your place"
    ).groups()
    if ticket := _TICKET.search(award):
        facts["tickets"] = purse.total(ticket[1] or "")
        # A place on the next day of the same tournament is written as an entry worth nothing.
        facts["won_ticket"] = "advanced to" not in text
        award = award[ticket.end() :]
    is_bounties = bool(ticket and facts.get("bounty"))
    facts["bounties" if is_bounties else "prize"] = purse.total(award)
    again = count(r"You (?:made|have re-entered) <count> (?:re-entr|time).*", text)
    return TournamentSummary(
        site="GGPoker",
        id=heading[1],
        name=heading[2],
        time=start_time(text),
        player=player,
        currency=purse.currency,
        entries=1 + (again or 0),
        entrants=count(r"<count> Players", text),
        place=int(place),
        **facts,
    )
