"""One hand of Texas Hold'em, from the blinds to the showdown.

Everyone gets two hidden cards, and five shared ones follow: the flop, the turn and the river.
There is a betting round before the flop and after each of these. The last player in wins without
showing. Otherwise each pot goes to the best five cards among those who paid it in full.
"""

import copy
import operator
from collections.abc import Mapping, Sequence
from typing import Self

from cardtable.cards import Card
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.engine.rules import Result, State
from cardtable.games.holdem.actions import MUCK, SHOW_OR_MUCK, Action
from cardtable.games.holdem.betting import Betting
from cardtable.games.holdem.events import Acted, Board, HoldemView, Posted, PotWon, Returned
from cardtable.games.holdem.pots import Pot, make_pots, paid_short_ante, split
from cardtable.games.holdem.stakes import Stakes
from cardtable.poker import evaluate

NEXT_STREET = {"preflop": ("flop", 3), "flop": ("turn", 1), "turn": ("river", 1)}


class HoldemState(State[HoldemView, Action]):
    """Cards that a record leaves unknown are simply missing from hands and from the board."""

    def __init__(self, stakes: Stakes, dealer: Dealer) -> None:
        self._stakes = stakes
        self._dealer = dealer
        self._betting = Betting(stakes)
        self._hands: tuple[tuple[Card, ...], ...] = ()
        self._shown: tuple[tuple[Card, ...], ...] = ((),) * len(stakes.order)
        self._board: tuple[Card, ...] = ()
        self._street = "preflop"
        self._history: tuple[Acted, ...] = ()
        self._result: Result | None = None

    def asks(self) -> dict[int, Choices[Action]]:
        seat = self._betting.turn
        if seat is not None:
            return {seat: self._betting.choices(seat)}
        if self._stakes.mucking and self._street == "river" and not self._result:
            return dict.fromkeys(self._betting.still_in, SHOW_OR_MUCK)
        return {}

    def step(self, answers: Mapping[int, Action]) -> list[Event]:
        seat = self._betting.turn
        if seat is not None:
            return self._act(seat, answers[seat])
        if not self._hands:
            return self._deal()
        if self._street != "river":
            return self._next_street()
        return self._showdown([seat for seat, action in answers.items() if action == MUCK])

    def view(self, seat: int | None) -> HoldemView:
        betting, stakes = self._betting, self._stakes
        return HoldemView(
            seat,
            len(stakes.order),
            self._hands[seat] if self._hands and seat is not None else (),
            self._board,
            self._street,
            stakes.order[-1],
            stakes.big_blind,
            betting.pot,
            0 if seat is None or betting.folded[seat] else betting.to_call(seat),
            tuple(betting.stacks),
            tuple(betting.bets),
            tuple(betting.folded),
            self._shown,
            self._history,
        )

    def result(self) -> Result | None:
        return self._result

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer = self._dealer.copy()
        twin._betting = self._betting.copy()
        return twin

    def _deal(self) -> list[Event]:
        stakes, betting = self._stakes, self._betting
        players = len(stakes.order)
        cards = self._dealer.deal_unseen(2 * players)
        pairs = zip(cards[:players], cards[players:], strict=True)
        hands = [(one, two) if one and two else _known((one, two)) for one, two in pairs]
        self._hands = tuple(hands[-stakes.order[0] :] + hands[: -stakes.order[0]])

        events = self._post_antes() if any(stakes.antes) else []
        for seat, amount, name in stakes.blinds:
            if chips := betting.post_blind(seat, amount, name):
                events.append(Posted(seat, name, chips))
        events += [Dealt(seat, self._hands[seat], audience=(seat,)) for seat in stakes.order]
        if not stakes.bomb_pot:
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
        opens = action.amount > 0 and not any(betting.bets)
        chips = betting.act(seat, action)
        acted = Acted(seat, action, self._street, chips, not betting.stacks[seat], opens)
        self._history += (acted,)
        return [acted, *self._close_round()] if betting.turn is None else [acted]

    def _close_round(self) -> list[Event]:
        betting = self._betting
        seat, unmatched = betting.close_round()
        events: list[Event] = [Returned(seat, unmatched)] if unmatched else []
        if len(betting.still_in) == 1:
            won = PotWon("pot", tuple(betting.still_in), (betting.pot,))
            return events + self._pay([won], "folds")
        if betting.with_chips < 2 and not self._stakes.mucking:
            events += self._show(self._betting.still_in)  # The betting is over for good.
        return events

    def _next_street(self) -> list[Event]:
        stakes = self._stakes
        street, count = NEXT_STREET[self._street]
        cards = _known(self._dealer.deal_unseen(count))
        self._street = street
        self._board += cards
        bet_size = stakes.min_bet if street == "flop" else stakes.big_bet
        self._betting.open_round(bet_size, after=stakes.order[-1])
        return [Board(street, cards)]

    def _show(self, seats: Sequence[int]) -> list[Event]:
        seats = [seat for seat in seats if self._shown[seat] != self._hands[seat]]
        self._shown = tuple(
            [self._hands[s] if s in seats else cards for s, cards in enumerate(self._shown)]
        )
        return [Shown(seat, self._hands[seat]) for seat in seats]

    def _showdown(self, mucked: list[int]) -> list[Event]:
        pots = make_pots(self._betting, self._stakes)
        names = ["main pot", "side pot", *(f"side pot {n}" for n in range(2, len(pots)))]
        awards = [
            self._award(name, pot, mucked)
            for name, pot in zip(names if len(pots) > 1 else ["pot"], pots, strict=False)
        ]
        mucks = [Acted(seat, MUCK, self._street) for seat in mucked]
        self._history += tuple(mucks)
        shows = self._show([seat for seat in self._betting.still_in if seat not in mucked])
        return [*shows, *mucks, *self._pay(awards, "showdown")]

    def _award(self, name: str, pot: Pot, mucked: list[int]) -> PotWon:
        claimants = [seat for seat in pot.claimants if seat not in mucked]
        if len(claimants) < 2:
            # Whoever mucked last had by then won this pot unopposed.
            winner = claimants[0] if claimants else max(pot.claimants, key=mucked.index)
            return PotWon(name, (winner,), (pot.chips,))
        sevens = {seat: self._hands[seat] + self._board for seat in claimants}
        values = {seat: evaluate(cards) for seat, cards in sevens.items() if len(cards) == 7}
        if not values:
            raise UnknownCardsError("the cards that decide the showdown are unknown")
        best = max(values.values())
        winners = tuple([seat for seat, value in values.items() if value == best])
        return PotWon(name, winners, split(pot.chips, winners), sevens[winners[0]])

    def _pay(self, awards: list[PotWon], ending: str) -> list[Event]:
        betting, winners = self._betting, set()
        for award in awards:
            for seat, share in zip(award.winners, award.shares, strict=True):
                betting.give(seat, share)
                winners.add(seat)
        scores = [*map(operator.sub, betting.stacks, self._stakes.stacks)]
        self._result = Result(tuple(scores), tuple(sorted(winners)), ending)
        return [*awards]


def _known(cards: Sequence[Card | None]) -> tuple[Card, ...]:
    return tuple(filter(None, cards))
