"""Random hands with uneven stacks, played side by side with PokerKit.

Its known differences are allowed for by name, and the hand is then followed no further.
"""

import random
import warnings
from collections import Counter

import pokerkit
import pytest
from pokerkit import Automation

from cardtable.cards import spell
from tests.support import act, dealt

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIC = tuple(set(Automation) - BY_HAND)
BIG_BLIND = 10


class PotLimit(pokerkit.NoLimitTexasHoldem):
    betting_structure = pokerkit.BettingStructure.POT_LIMIT


def theirs_for(betting, stacks, ante):
    setup = (AUTOMATIC, True, ante, (BIG_BLIND // 2, BIG_BLIND), BIG_BLIND)
    if betting == "fixed-limit":
        game = pokerkit.FixedLimitTexasHoldem(*setup, 2 * BIG_BLIND)
    else:
        game = (PotLimit if betting == "pot-limit" else pokerkit.NoLimitTexasHoldem)(*setup)
    return game(stacks, len(stacks))


def catch_up(theirs, ours):
    view = ours.view(None)
    while theirs.status:
        known = len(theirs.board_cards)
        if theirs.can_burn_card("??"):
            theirs.burn_card("??")
        elif theirs.can_deal_board():
            theirs.deal_board(spell(view.board[known : max(known + 1, 3)], ""))
        elif is_idle(theirs):
            theirs.check_or_call()
        else:
            break


def is_idle(theirs):
    """We do not ask the only player with chips when nothing is owed."""
    live = [stack for stack, is_in in zip(theirs.stacks, theirs.statuses, strict=True) if is_in]
    return theirs.checking_or_calling_amount == 0 and sum(map(bool, live)) == 1


def their_amounts(theirs):
    if not theirs.can_complete_bet_or_raise_to():
        return range(0)
    least = theirs.min_completion_betting_or_raising_to_amount
    return range(least, theirs.max_completion_betting_or_raising_to_amount + 1)


def known_difference(betting, view, ours, theirs):
    street = [a for a in view.history if a.street == view.street]
    raises = [a for a in street if a.action.kind == "raise"]
    if any(a.all_in for a in raises):
        if betting == "fixed-limit":
            return "the half-bet rule"
        if not ours and any(a.seat == view.seat for a in street):
            return "raising a short all-in after a check or a call"
    if betting == "fixed-limit" and view.street == "preflop" and len(raises) == 3 and not ours:
        return "the blind counts towards the cap"
    return None


def compare_one(betting, seed):
    rng = random.Random(seed)
    ante = rng.choice([0, 0, 3])
    stacks = [rng.randint(1, rng.choice([40, 150, 600])) for _ in range(rng.randint(2, 9))]
    big = 0 if len(stacks) == 2 else 1
    stacks[big] = max(stacks[big], BIG_BLIND + ante)  # They charge less behind a short big blind.
    options = {"players": len(stacks), "stack": stacks, "ante": ante, "big_blind": BIG_BLIND}
    ours = dealt("holdem", seed=seed, betting=betting, **options)
    theirs = theirs_for(betting, stacks, ante)
    for seat in range(len(stacks)):
        theirs.deal_hole(spell(ours.view(seat).hand, ""), seat)
    events = []
    while not (ours.waiting or ours.result):
        events += ours.advance()
    while not ours.result:
        catch_up(theirs, ours)
        ((seat, choices),) = ours.waiting.items()
        view, amounts = ours.view(seat), choices.amounts
        assert theirs.actor_index == seat
        assert (theirs.checking_or_calling_amount, theirs.total_pot_amount) == (
            view.to_call,
            view.pot,
        )
        if amounts != their_amounts(theirs):
            reason = known_difference(betting, view, amounts, their_amounts(theirs))
            assert reason, (seed, amounts, their_amounts(theirs), view)
            return reason
        if amounts and rng.random() < 0.35:
            total = rng.choice([amounts[0], amounts[-1], rng.choice(amounts)])
            theirs.complete_bet_or_raise_to(total)
            events += act(ours, f"raise {total}")
        elif view.to_call and rng.random() < 0.3:
            theirs.fold()
            events += act(ours, "fold")
        else:
            theirs.check_or_call()
            events += act(ours, "call")
    catch_up(theirs, ours)
    assert not theirs.status
    splits = [event for event in events if event.kind == "win" and len(event.winners) > 1]
    for seat, score in enumerate(ours.result.scores):
        odd_chips = sum(len(split.winners) - 1 for split in splits if seat in split.winners)
        assert abs(stacks[seat] + score - theirs.stacks[seat]) <= odd_chips, seed
    return "agreed"


@pytest.mark.parametrize("betting", ["no-limit", "pot-limit", "fixed-limit"])
def test_random_hands_agree(betting):
    with warnings.catch_warnings(action="ignore"):
        outcomes = Counter(compare_one(betting, seed) for seed in range(250))
    assert outcomes["agreed"] > (125 if betting == "fixed-limit" else 225), outcomes
