"""Winamax's summaries, which have a part for each entry."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from cardtable.histories.sites.notation import MONEY
from cardtable.histories.summaries.facts import Purse, count, line, required, start_time
from cardtable.histories.summaries.summary import TournamentSummary

FIRST_LINE = r"Winamax Poker - Tournament summary"

_SUMS = ("rebuys", "rebuy_fees", "prize", "bounties", "tickets")


def read(text: str) -> TournamentSummary:
    heading = required(rf"{FIRST_LINE} ?: (.*)\(([0-9]{{1,20}})\)[^()\n]*", text, "its number")
    purse = Purse()
    buy_in = required(r"Buy-In ?: (.+)", text, "its buy-in")[1]
    facts: dict[str, Any] = dict.fromkeys(_SUMS, Decimal(0))
    facts |= purse.parts(buy_in, "buy_in", "bounty", "fee")
    if pool := line(r"Prizepool ?: (.+)", text):
        purse.note(pool[1])
    for kind in ("rebuy", "addon"):
        if times := count(rf"Your {kind}s ?: <count>", text):
            price = required(rf"{kind.title()} cost ?: (.+)", text, f"the cost of a {kind}")
            facts["rebuys"] += times * purse.total(price[1])
            parts = purse.parts(price[1], "buy_in", "bounty", "fee")
            facts["rebuy_fees"] += times * parts.get("fee", 0)
    required(r"You finished in .*", text, "your place")
    won = line(r"You won (.+)", text)
    for award in won[1].split(" + ") if won else ():
        if award.startswith("Bounty"):
            facts["bounties"] += purse.total(award)
        elif award[0].isdigit():
            facts["prize"] += purse.total(award)
        else:  # A ticket's name may hold other numbers than its worth.
            worths = [word for word in award.split() if MONEY.search(word)]
            facts["tickets"] += purse.total(worths[-1] if worths else "")
            facts["won_ticket"] = True
    player = line(r"Player ?: (.+)", text)
    return TournamentSummary(
        site="Winamax",
        id=heading[2],
        name=heading[1].strip(),
        time=start_time(text),
        player=player[1] if player else "",
        currency=purse.currency,
        entrants=count(r"Registered players ?: <count>", text),
        place=count(r"You finished in <count>[a-z]{2} place", text),
        **facts,
    )


def joined(entries: Sequence[TournamentSummary]) -> TournamentSummary:
    """The last entry has the final place. A part that is there twice counts once."""
    entries = list(dict.fromkeys(entries))
    sums = {name: sum(getattr(entry, name) for entry in entries) for name in _SUMS}
    won_ticket = any(entry.won_ticket for entry in entries)
    return replace(entries[-1], entries=len(entries), won_ticket=won_ticket, **sums)
