"""One hand of any poker game, from the antes to the showdown.

A variant is a list of streets. Each may have a draw and a deal, and then has a round of betting.
"""

import copy
import operator
import random
from collections.abc import Mapping
from typing import Self

from cardtable.cards import CARDS
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.rules import Result, State
from cardtable.games.poker.rules.actions import MUCK, SHOW_OR_MUCK, Action, Discard, draw_choices
from cardtable.games.poker.rules.betting import Betting
from cardtable.games.poker.rules.events import Acted, PokerView, Posted, PotWon, Returned
from cardtable.games.poker.rules.hands import Hands
from cardtable.games.poker.rules.pots import make_pots, paid_short_ante
from cardtable.games.poker.rules.showdown import awards, by_suit
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.poker.hands.variants import Street, Variant


class PokerState(State[PokerView, Action]):
    def __init__(self, variant: Variant, stakes: Stakes, dealer: Dealer) -> None:
        self._variant = variant
        self._stakes = stakes
        self._dealer = dealer
        self._betting = Betting(stakes)
        self._hands = Hands(variant, len(stakes.order))
        self._street = variant.streets[0]
        self._to_come = variant.streets  # Those that have yet to be dealt.
        self._to_draw: tuple[int, ...] = ()
        self._is_all_in = False  # And the draws are over, so nobody will act again.
        self._runs, self._rerun = 1, variant.streets[:0]  # And the streets that each run deals.
        self._blinds = tuple(self._betting.bets)
        self._history: tuple[Acted, ...] = ()
        self._result: Result | None = None

    def asks(self) -> dict[int, Choices[Action]]:
        seat = self._betting.turn
        if seat is not None:
            return {seat: self._betting.choices(seat)}
        if self._to_draw:
            hand = self._hands.with_unknown(seat := self._to_draw[0])
            counts = range(len(hand) + 1) if self._street.draw else [self._street.discard]
            return {seat: draw_choices(hand, counts)}
        if self._stakes.mucking and not (self._to_come or self._result):
            return dict.fromkeys(self._betting.still_in, SHOW_OR_MUCK)
        return {}

    def step(self, answers: Mapping[int, Action]) -> list[Event]:
        seat = self._betting.turn
        if seat is not None:
            return self._act(seat, answers[seat])
        if self._to_draw:
            return self._draw(self._to_draw[0], answers[self._to_draw[0]])
        if self._to_come is self._variant.streets:
            return self._begin()
        if self._to_come:
            return self._deal()
        return self._showdown([seat for seat, action in answers.items() if action == MUCK])

    def view(self, seat: int | None) -> PokerView:
        betting, stakes, hands = self._betting, self._stakes, self._hands
        return PokerView(
            seat,
            len(stakes.order),
            () if seat is None else hands.hidden[seat],
            hands.board,
            self._street.name,
            stakes.order[-1],
            stakes.big_blind,
            betting.pot,
            0 if seat is None or betting.folded[seat] else betting.to_call(seat),
            tuple(betting.stacks),
            tuple(betting.bets),
            tuple(betting.folded),
            hands.shown,
            self._history,
            hands.up,
            () if seat is None else hands.discards[seat],
            hands.earlier_boards,
            self._blinds,
        )

    def result(self) -> Result | None:
        return self._result

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer, twin._hands = self._dealer.copy(), copy.copy(self._hands)
        twin._betting = self._betting.copy()
        return twin

    def fill_in(self, discarded: list[int], rng: random.Random) -> None:
        """Make up all the cards that are unknown, and the order of the deck."""
        deck = self._hands.fill_in(self._dealer.cards_left, discarded, rng)
        self._dealer = Dealer.shuffled(deck, rng)

    def _begin(self) -> list[Event]:
        stakes, betting = self._stakes, self._betting
        if self._variant.deck is not CARDS:
            self._dealer.shuffle(self._variant.deck)
        events = self._post_antes() if any(stakes.antes) else []
        for seat, amount, name in stakes.blinds:
            if chips := betting.post_blind(seat, amount, name):
                events.append(Posted(seat, name, chips))
        self._blinds = tuple(betting.bets)
        events += self._hands.deal(self._street, stakes.order, self._dealer, run=0)
        self._to_come = self._to_come[1:]
        if stakes.bring_in:
            betting.ask_for_bring_in(worst := self._worst_showing())
            betting.open_round(stakes.min_bet, after=worst - 1)
        elif not stakes.bomb_pot:
            betting.open_round(stakes.min_bet, after=stakes.last_blind)
        return events + self._close_round() if betting.turn is None else events

    def _post_antes(self) -> list[Event]:
        stakes, betting = self._stakes, self._betting
        events: list[Event] = [
            Posted(seat, "ante", betting.post_ante(seat, stakes.antes[seat]))
            for seat in stakes.order
            if stakes.antes[seat]
        ]
        *_, matched, highest = sorted(betting.antes)
        seat = betting.antes.index(highest)
        others = [other for other in stakes.order if other != seat]
        if highest > matched and all(paid_short_ante(other, betting, stakes) for other in others):
            betting.antes[seat] = matched
            betting.give(seat, highest - matched)
            events.append(Returned(seat, highest - matched))
        return events

    def _act(self, seat: int, action: Action) -> list[Event]:
        betting = self._betting
        opens = action.amount > 0 and (betting.is_completing or not any(betting.bets))
        chips = betting.act(seat, action)
        acted = Acted(seat, action, self._street.name, chips, not betting.stacks[seat], opens)
        self._history += (acted,)
        return [acted, *self._close_round()] if betting.turn is None else [acted]

    def _close_round(self) -> list[Event]:
        betting = self._betting
        seat, unmatched = betting.close_round()
        events: list[Event] = [Returned(seat, unmatched)] if unmatched else []
        if len(betting.still_in) == 1:
            won = PotWon("pot", tuple(betting.still_in), (betting.pot,))
            return events + self._pay([won], "folds")
        if self._to_come and self._to_come[0].changes_hands:
            self._street, self._to_draw = self._to_come[0], tuple(betting.still_in)
        elif betting.with_chips < 2:
            events += self._all_in()
        return events

    def _draw(self, seat: int, thrown: Action) -> list[Event]:
        assert isinstance(thrown, Discard)
        street = self._street
        acted = Acted(
            seat, Action("draw" if street.draw else "discard", thrown.amount), street.name
        )
        self._history += (acted,)
        events = [acted, *self._hands.discard(seat, thrown, street.draw, self._dealer)]
        self._to_draw = self._to_draw[1:]
        if self._to_draw:
            return events
        if not street.deals:
            return events + self._open_round()
        return events + self._all_in() if self._betting.with_chips < 2 else events

    def _all_in(self) -> list[Event]:
        """The betting is over for good. Once the draws are too, the hands are turned up."""
        to_come = self._to_come
        if any(street.changes_hands for street in to_come[1:]):
            return []
        self._is_all_in = True
        if self._stakes.runs > 1 and to_come and not self._rerun:
            cards = sum(street.board for street in to_come)
            if cards and not any(street.down or street.up for street in to_come):
                self._runs = min(self._stakes.runs, self._dealer.cards_left // cards)
                self._rerun = tuple(Street(each.name, board=each.board) for each in to_come)
                self._to_come += self._rerun * (self._runs - 1)
        return [] if self._stakes.mucking else self._hands.show(self._betting.still_in)

    def _deal(self) -> list[Event]:
        self._street, hands = self._to_come[0], self._hands
        if self._rerun and self._street is self._rerun[0]:
            hands.run_again(self._variant.board_size - sum(each.board for each in self._rerun))
        run = len(hands.earlier_boards) + 1 if self._runs > 1 else 0
        events = hands.deal(self._street, self._betting.still_in, self._dealer, run)
        if self._is_all_in and not self._street.down:
            self._to_come = self._to_come[1:]
            return events
        return events + self._open_round()

    def _open_round(self) -> list[Event]:
        stakes, betting = self._stakes, self._betting
        self._to_come = self._to_come[1:]
        after = self._best_showing() - 1 if stakes.bring_in else stakes.order[-1]
        betting.open_round(stakes.big_bet if self._street.big_bet else stakes.min_bet, after)
        return self._close_round() if betting.turn is None else []

    def _worst_showing(self) -> int:
        """Between equal ranks clubs are lowest, which in a game for low is the best to have."""
        ranking, up = self._variant.rankings[0], self._hands.up
        sign = -1 if ranking.is_low else 1
        seats = [seat for seat in self._betting.still_in if up[seat]]
        return min(seats, key=lambda s: (ranking.showing(up[s]), sign * up[s][0].suit), default=0)

    def _best_showing(self) -> int:
        ranking, up = self._variant.rankings[0], self._hands.up
        seats = self._betting.still_in
        if self._stakes.ties_by_suit:
            seats = sorted(seats, key=lambda seat: by_suit(ranking, up[seat]), reverse=True)
        return max(seats, key=lambda seat: (len(up[seat]), ranking.showing(up[seat])))

    def _showdown(self, mucked: list[int]) -> list[Event]:
        pots = make_pots(self._betting, self._stakes)
        won = awards(pots, self._hands, self._variant.rankings, mucked, self._stakes.ties_by_suit)
        mucks = [Acted(seat, MUCK, self._street.name) for seat in mucked]
        self._history += tuple(mucks)
        shows = self._hands.show([seat for seat in self._betting.still_in if seat not in mucked])
        return [*shows, *mucks, *self._pay(won, "showdown")]

    def _pay(self, won: list[PotWon], ending: str) -> list[Event]:
        betting, winners = self._betting, set()
        for award in won:
            for seat, share in zip(award.winners, award.shares, strict=True):
                betting.give(seat, share)
                winners.add(seat)
        scores = [*map(operator.sub, betting.stacks, self._stakes.stacks)]
        self._result = Result(tuple(scores), tuple(sorted(winners)), ending)
        return [*won]
