"""Do the stacks come out as recorded? Each check returns a notice, or raises."""

from collections.abc import Sequence
from fractions import Fraction

from cardtable.engine.events import Event
from cardtable.errors import BrokenGameError
from cardtable.games.holdem.events import HoldemView, PotWon
from cardtable.histories.phh.history import History
from cardtable.poker import evaluate

Recorded = Sequence[int | Fraction | None]

MOST_RAKE = Fraction(1, 10)


def check_finished(history: History, view: HoldemView, ending: Sequence[Event]) -> str:
    recorded = history.recorded("finishing_stacks")
    if not recorded or recorded == [*view.stacks] or not any(short := _shortfalls(view, recorded)):
        return ""
    awards = [event for event in ending if isinstance(event, PotWon)]
    if _is_even_split(short, awards):
        return "the source splits an odd chip into fractions"
    if _is_rake(short, awards, history.recorded("winnings")):
        return "the stacks agree once the rake is allowed for"
    raise _mismatch(history, view, recorded, "the stacks come out as")


def check_unfinished(history: History, view: HoldemView) -> str:
    recorded = history.recorded("finishing_stacks")
    if recorded and any(_shortfalls(view, recorded)):
        raise _mismatch(history, view, recorded, "the history stops mid-hand with stacks")
    return "the history stops before the end of the hand"


def check_undecided(history: History, view: HoldemView, rivals: Sequence[int]) -> str:
    """The pot, less any usual rake, must go to those who may have won it."""
    if recorded := history.recorded("finishing_stacks"):
        short = _shortfalls(view, recorded)
        hopeful = _not_beaten(history, view, rivals)
        others = [chips for seat, chips in enumerate(short) if seat not in hopeful]
        least = 0 if None in recorded else (1 - MOST_RAKE) * view.pot
        if any(others) or max(short) > 0 or not least <= -sum(short) <= view.pot:
            pot = history.money(view.pot)
            raise _mismatch(history, view, recorded, f"a pot of {pot} is left, with stacks")
    return "the cards that decide the showdown are unknown, so the winner is not checked"


def _not_beaten(history: History, view: HoldemView, rivals: Sequence[int]) -> list[int]:
    """All but those whose known cards lose to the known cards of someone who covers them."""
    paid = [was - now for was, now in zip(history.game().stakes.stacks, view.stacks, strict=True)]
    known = {s: [*filter(None, history.cards.holes[s]), *view.board] for s in rivals}
    values = {seat: evaluate(cards) for seat, cards in known.items() if len(cards) == 7}
    beaten = [
        s for s in values if any(values[o] > values[s] and paid[o] >= paid[s] for o in values)
    ]
    return [seat for seat in rivals if seat not in beaten]


def _shortfalls(view: HoldemView, recorded: Recorded) -> list[int | Fraction]:
    pairs = zip(view.stacks, recorded, strict=True)
    return [0 if theirs is None else ours - theirs for ours, theirs in pairs]


def _is_even_split(short: Sequence[int | Fraction], awards: Sequence[PotWon]) -> bool:
    rest = list(short)
    for award in awards:
        for seat, share in zip(award.winners, award.shares, strict=True):
            rest[seat] -= share - Fraction(sum(award.shares), len(award.shares))
    # Thirds can only be written rounded.
    splitters = {seat for award in awards if len(set(award.shares)) > 1 for seat in award.winners}
    return all(
        -1 < chips * 100 < 1 if seat in splitters else not chips for seat, chips in enumerate(rest)
    )


def _is_rake(
    short: Sequence[int | Fraction], awards: Sequence[PotWon], winnings: Recorded | None
) -> bool:
    """Only `winnings`, which are after rake, can show that there was one."""
    if winnings is None:
        return False
    won = [0] * len(short)
    for award in awards:
        for seat, share in zip(award.winners, award.shares, strict=True):
            won[seat] += share
    raked = [seat for seat, chips in enumerate(short) if chips]
    if not all(0 < short[seat] <= won[seat] != winnings[seat] for seat in raked):
        return False
    # Sources differ on whether winnings include an unmatched bet, so a usual rake passes too.
    is_stated = all(won[seat] - short[seat] == winnings[seat] for seat in raked)
    return is_stated or sum(short) <= MOST_RAKE * sum(won)


def _mismatch(history: History, view: HoldemView, recorded: Recorded, how: str) -> BrokenGameError:
    pairs = zip(view.stacks, recorded, strict=True)
    ours = ", ".join(history.money(None if theirs is None else chips) for chips, theirs in pairs)
    theirs = ", ".join(map(history.money, recorded))
    return BrokenGameError(f"{how} [{ours}], but finishing_stacks has [{theirs}]")
