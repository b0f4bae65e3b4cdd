"""Random hands of every variant, with uneven stacks, played side by side with PokerKit.

Its known differences are allowed for by name, and nobody raises where the two differ.
`make bench ONLY=agreement` plays 2,000 hands of each.
"""

import random
import warnings
from collections import Counter, deque

import pokerkit
import pytest
from pokerkit import Automation, BettingStructure

from cardtable import load_game
from cardtable.cards import spell
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
AUTOMATIC = tuple(set(Automation) - BY_HAND)
BET = 10


def like(kind, **changes):
    return type("Changed", (kind,), changes)


POT_LIMIT = BettingStructure.POT_LIMIT
GAMES = {
    "no-limit hold'em": ("holdem", {}, pokerkit.NoLimitTexasHoldem),
    "pot-limit hold'em": (
        "holdem",
        {"betting": "pot-limit"},
        like(pokerkit.NoLimitTexasHoldem, betting_structure=POT_LIMIT),
    ),
    "fixed-limit hold'em": ("holdem", {"betting": "fixed-limit"}, pokerkit.FixedLimitTexasHoldem),
    "omaha": ("omaha", {}, pokerkit.PotLimitOmahaHoldem),
    "five-card omaha": (
        "omaha",
        {"hole_cards": 5},
        like(pokerkit.PotLimitOmahaHoldem, hole_dealing_count=5),
    ),
    "six-card omaha": (
        "omaha",
        {"hole_cards": 6},
        like(pokerkit.PotLimitOmahaHoldem, hole_dealing_count=6),
    ),
    "omaha hi-lo": (
        "omaha",
        {"hi_lo": True, "betting": "fixed-limit"},
        like(  # Its class has the betting of pot-limit.
            pokerkit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter,
            betting_structure=BettingStructure.FIXED_LIMIT,
            max_completion_betting_or_raising_count=4,
        ),
    ),
    "short deck": ("short-deck", {}, pokerkit.NoLimitShortDeckHoldem),
    "stud": ("stud", {}, pokerkit.FixedLimitSevenCardStud),
    "stud hi-lo": (
        "stud",
        {"hi_lo": True},
        pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    ),
    "razz": ("razz", {}, pokerkit.FixedLimitRazz),
    "draw": (
        "draw",
        {},
        like(
            pokerkit.NoLimitDeuceToSevenLowballSingleDraw, hand_types=(pokerkit.StandardHighHand,)
        ),
    ),
    "single draw": ("deuce-seven", {}, pokerkit.NoLimitDeuceToSevenLowballSingleDraw),
    "triple draw": ("deuce-seven", {"draws": 3}, pokerkit.FixedLimitDeuceToSevenLowballTripleDraw),
    "badugi": ("badugi", {}, pokerkit.FixedLimitBadugi),
}


def random_game(name, options, rng):
    """They charge less behind a short blind or bring-in, so whoever pays one can afford it."""
    usual = load_game(name, **options)
    players, ante = rng.randint(2, min(9, usual.variant.most_players)), rng.choice([0, 0, 3])
    stacks = [rng.randint(1, rng.choice([40, 150, 600, 600])) for _ in range(players)]
    if usual.stakes.bring_in:
        stacks = [stack if stack <= ante else max(stack, ante + 4) for stack in stacks]
        options = options | {"min_bet": BET, "bring_in": 3, "ties_by_suit": False}
    else:
        big = -1 if name == "short-deck" else 0 if players == 2 else 1
        stacks[big] = max(stacks[big], BET + ante)
        options = options | {"big_blind": BET}
    return load_game(name, players=players, stack=stacks, ante=ante, **options)


def their_state(kind, game):
    stakes = game.stakes
    posters = stakes.order[::-1] if game.players == 2 else stakes.order
    blinds = {seat: chips for seat, chips, _ in stakes.blinds}
    forced = stakes.bring_in or [blinds.get(seat, 0) for seat in posters]
    sizes = [BET, 2 * BET] if game.betting == "fixed-limit" else [BET]
    return kind(AUTOMATIC, True, game.ante, forced, *sizes)(stakes.stacks, game.players)


class Pair:
    """One hand in both engines. Theirs is dealt the cards that ours dealt."""

    def __init__(self, game, kind, seed):
        self.ours, self.theirs = Referee(game, SeededDealer(seed)), their_state(kind, game)
        self.events, self._cards = [], {seat: deque() for seat in (*range(game.players), None)}
        self.go_on()

    def go_on(self):
        while not (self.ours.waiting or self.ours.result):
            for event in (events := self.ours.advance()):
                if event.kind in ("deal", "up", "board"):
                    self._cards[getattr(event, "seat", None)] += event.cards
            self.events += events
        theirs = self.theirs
        while theirs.status:
            if theirs.can_burn_card("??"):
                theirs.burn_card("??")
            elif (seat := theirs.hole_dealee_index) is not None and theirs.can_deal_hole("??"):
                if not self._cards[seat]:
                    return
                theirs.deal_hole(str(self._cards[seat].popleft()), seat)
            elif theirs.can_deal_board() and self._cards[None]:
                theirs.deal_board(str(self._cards[None].popleft()))
            elif self._is_idle():
                theirs.check_or_call()
            else:
                return

    def their_amounts(self):
        if not self.theirs.can_complete_bet_or_raise_to():
            return range(0)
        least = self.theirs.min_completion_betting_or_raising_to_amount
        return range(least, self.theirs.max_completion_betting_or_raising_to_amount + 1)

    def _is_idle(self):
        """We do not ask the only player with chips when nothing is owed."""
        theirs = self.theirs
        live = [stack for stack, is_in in zip(theirs.stacks, theirs.statuses, strict=True) if is_in]
        return theirs.checking_or_calling_amount == 0 and sum(map(bool, live)) == 1


def known_difference(game, view, ours):
    street = [a for a in view.history if a.street == view.street]
    raises = [a for a in street if a.action.kind == "raise"]
    if any(a.all_in for a in raises):
        if game.betting == "fixed-limit":
            return "the half-bet rule"
        if not ours and any(a.seat == view.seat for a in street):
            return "raising a short all-in after a check or a call"
        if ours and sum(a.all_in for a in raises) > 1:
            return "short all-ins that add up"
    is_first = view.street == game.variant.streets[0].name and not game.stakes.bring_in
    if game.betting == "fixed-limit" and is_first and len(raises) == 3 and not ours:
        return "the blind counts towards the cap"
    return None


def bet(pair, view, choices, rng):
    theirs, amounts = pair.theirs, choices.amounts
    if amounts and amounts == pair.their_amounts() and rng.random() < 0.25:
        total = rng.choice([amounts[0], amounts[-1], rng.choice(amounts)])
        theirs.complete_bet_or_raise_to(total)
        return f"raise {total}"
    if "bring-in" in choices:
        assert theirs.post_bring_in().amount == view.to_call
        return "bring-in"
    assert (theirs.checking_or_calling_amount, theirs.total_pot_amount) == (view.to_call, view.pot)
    if view.to_call and rng.random() < 0.25:
        theirs.fold()
        return "fold"
    theirs.check_or_call()
    return "call"


def compare_one(title, seed):
    name, options, kind = GAMES[title]
    rng = random.Random(seed)
    pair = Pair(game := random_game(name, options, rng), kind, seed)
    ours, theirs, reason = pair.ours, pair.theirs, None
    while True:
        if game.stakes.bring_in and ours.view(None).board and theirs.hole_dealee_index is not None:
            return "the last card comes from folded hands"
        if ours.result:
            break
        ((seat, choices),) = ours.waiting.items()
        view = ours.view(seat)
        if choices[0].kind == "discard":
            assert theirs.stand_patter_or_discarder_index == seat, seed
            theirs.stand_pat_or_discard(spell((answer := rng.choice(choices)).cards, ""))
        else:
            assert theirs.actor_index == seat, seed
            if choices.amounts != pair.their_amounts():
                reason = known_difference(game, view, choices.amounts)
                assert reason, (seed, choices.amounts, pair.their_amounts(), view)
            answer = bet(pair, view, choices, rng)
        ours.answer(seat, answer)
        pair.go_on()
    assert not theirs.status, seed
    pots = [event for event in pair.events if event.kind == "win"]
    if any(pot.half for pot in pots) and any(pot.cards and not pot.half for pot in pots):
        return "a side pot for which nobody has a low"
    for seat, score in enumerate(ours.result.scores):
        odd_chips = sum(len(p.winners) - 1 + bool(p.half) for p in pots if seat in p.winners)
        assert abs(game.stakes.stacks[seat] + score - theirs.stacks[seat]) <= odd_chips, seed
    return reason or "agreed"


def compare(title, hands):
    with warnings.catch_warnings(action="ignore"):
        return Counter(compare_one(title, seed) for seed in range(hands))


@pytest.mark.parametrize("title", GAMES)
def test_random_hands_agree(title):
    hands = 100 if "hold'em" in title else 30
    outcomes = compare(title, hands)
    is_fixed = load_game(GAMES[title][0], **GAMES[title][1]).betting == "fixed-limit"
    assert outcomes["agreed"] > hands * (0.4 if is_fixed else 0.9), outcomes
