"""The built-in players of Spades."""

import math
from collections.abc import Sequence
from typing import Any

from cardtable.cards import Card, Rank, Suit
from cardtable.engine.choices import Choices
from cardtable.engine.player import Player
from cardtable.engine.rules import State
from cardtable.games.spades.rules import SEATS, TRICKS, BidChoices, SpadesView
from cardtable.games.spades.scoring import BAG_PENALTY, BAGS_ALLOWED
from cardtable.kit.tricks import beats, winning_place
from cardtable.search.tree import SearchPlayer

SPADES = Suit.SPADES


class SpadesHeuristic(Player[SpadesView, Choices]):
    """Bids its likely tricks, wins them cheaply, and then tries to take no more."""

    def choose(self, view: SpadesView, choices: Choices) -> object:
        return by_rules_of_thumb(view, choices)


def by_rules_of_thumb(view: SpadesView, choices: Choices) -> object:
    return _bid(view) if isinstance(choices, BidChoices) else _card(view, choices)


def _bid(view: SpadesView) -> int:
    ranks = {suit: [card.rank for card in view.hand if card.suit is suit] for suit in Suit}
    trumps = ranks.pop(SPADES)
    tricks = sum(len(trumps) > Rank.ACE - rank for rank in trumps if rank >= Rank.QUEEN)
    spare = len(trumps) - tricks
    for own in ranks.values():
        tricks += (Rank.ACE in own) + (Rank.KING in own and 1 < len(own) < 6)
    ruffs = sum(max(0, 2 - len(own)) for own in ranks.values())
    tricks += min(spare, max(ruffs, len(trumps) - 3))
    is_hopeless = not tricks and len(trumps) < 4 and max(trumps, default=0) < Rank.TEN
    is_guarded = all(min(own, default=0) < Rank.SEVEN for own in ranks.values())
    if is_hopeless and is_guarded and view.bids[(view.turn + 2) % SEATS] != 0:
        return 0
    return min(TRICKS, max(1, tricks))


def _card(view: SpadesView, cards: Sequence[Card]) -> Card:
    seat, partner = view.turn, (view.turn + 2) % SEATS
    bids, won = [bid or 0 for bid in view.bids], view.tricks_won
    is_nil, covers = (not bids[each] and not won[each] for each in (seat, partner))
    wants_tricks = not is_nil and (covers or won[seat] + won[partner] < bids[seat] + bids[partner])
    low_to_high = sorted(cards, key=lambda card: (card.suit is SPADES, card.rank))
    if not view.trick:
        highest = max(cards, key=lambda card: card.rank)
        is_worth_leading = wants_tricks and (covers or highest.rank == Rank.ACE)
        return highest if is_worth_leading else low_to_high[0]
    best = view.trick[winning_place([each.action for each in view.trick], SPADES)]
    winners = [card for card in low_to_high if beats(card, best.action, SPADES)]
    losers = [card for card in low_to_high if card not in winners]
    if not wants_tricks:
        return losers[-1] if losers else winners[-1 if len(view.trick) == SEATS - 1 else 0]
    is_safe = best.seat == partner and not covers and best.action.rank >= Rank.QUEEN
    is_last = len(view.trick) == SEATS - 1
    if not winners or is_safe or (best.seat == partner and is_last and not covers):
        return low_to_high[0]
    return (
        winners[0] if is_last or winners[0].suit is not view.trick[0].action.suit else winners[-1]
    )


class SpadesSearch(SearchPlayer[SpadesView, Choices]):
    """Looks as far as the end of the deal, for the lead that its team then has."""

    _trusts_playouts = True

    def choose_in_playout(self, state: State, seat: int, choices: Choices) -> object:
        return by_rules_of_thumb(state.view(seat), choices)

    def estimate(self, state: State[SpadesView, Any]) -> Sequence[float] | None:
        view = state.view(None)
        if sum(view.tricks_won) < TRICKS:
            return None
        a_bag = 0 if state.result() else BAG_PENALTY / BAGS_ALLOWED
        ours, theirs = (view.scores[team] - a_bag * view.bags[team] for team in (0, 1))
        return [ours - theirs, theirs - ours] * 2

    def in_words(self, estimate: float) -> str:
        side = "ahead" if estimate >= 0 else "behind"
        return f"{math.fabs(estimate):.0f} points {side} after this deal"
