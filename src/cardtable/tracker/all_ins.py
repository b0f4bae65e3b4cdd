"""What a hand was worth when the betting ended with cards still to come."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.engine.events import Dealt, Event
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.betting import Betting
from cardtable.games.poker.rules.events import Acted, Board, DealtUp, Posted, Returned
from cardtable.games.poker.rules.pots import Pot, make_pots
from cardtable.poker.hands.variant_names import NAMED
from cardtable.poker.odds.equities import equity

Cards = tuple[Card, ...]

_STUD_TRIALS = 50_000  # With several cards to come to each hand, there are too many deals to count.


class AllIn(NamedTuple):
    """`hands` are by seat, of those who are still in. Amounts are in chips."""

    variant: str
    hands: dict[int, Cards]
    board: Cards
    dead: Cards
    pots: list[Pot]
    paid: list[int]

    def expected(self, seat: int, rake: float) -> float:
        """The seat's result on average. The `rake` is taken evenly from all the pots."""
        won = sum(pot.chips * self._share(pot, seat) for pot in self.pots if seat in pot.claimants)
        return won * (1 - rake / sum(pot.chips for pot in self.pots)) - self.paid[seat]

    def _share(self, pot: Pot, seat: int) -> float:
        if len(pot.claimants) == 1:
            return 1
        others = [card for s, hand in self.hands.items() if s not in pot.claimants for card in hand]
        hands = tuple([self.hands[each] for each in pot.claimants])
        shares = _shares(self.variant, hands, self.board, (*self.dead, *others))
        return shares[pot.claimants.index(seat)]


def all_in_of(game: Poker, events: Sequence[Event], still_in: Sequence[int]) -> AllIn | None:
    """Of a hand that went to a showdown. There is none unless all the hands there are known."""
    if game.variant_name not in NAMED or game.variant.has_draws:
        return None
    bets = [n for n, e in enumerate(events) if isinstance(e, Acted) and e.action.kind != "muck"]
    deals = [n for n, e in enumerate(events) if isinstance(e, Dealt | DealtUp | Board)]
    first_street = game.variant.streets[0]
    # The blinds alone may put everyone all in.
    end = bets[-1] if bets else deals[game.players * (1 + bool(first_street.up)) - 1]
    if deals[-1] <= end:
        return None
    last = events[end]
    names = [street.name for street in game.variant.streets]
    dealt = game.variant.streets[: names.index(last.street) + 1 if isinstance(last, Acted) else 1]
    hands: dict[int, Cards] = dict.fromkeys(still_in, ())
    board: Cards = ()
    dead: Cards = ()
    for event in events[: end + 1]:
        if isinstance(event, Board):
            board += event.cards
        elif isinstance(event, Dealt | DealtUp) and event.seat in hands:
            hands[event.seat] += event.cards
        elif isinstance(event, DealtUp):
            dead += event.cards
    sizes = {*map(len, hands.values())}, len(board)
    if sizes != ({sum(s.down + s.up for s in dealt)}, sum(s.board for s in dealt)):
        return None
    pots, paid = _pots(game, events, still_in)
    return AllIn(game.variant_name, hands, board, dead, pots, paid)


def _pots(
    game: Poker, events: Sequence[Event], still_in: Sequence[int]
) -> tuple[list[Pot], list[int]]:
    betting = Betting(game.stakes)
    for event in events:
        match event:
            case Posted(seat, "ante", chips):
                betting.antes[seat] += chips
            case Posted(seat, _, chips) | Acted(seat, chips=chips):
                betting.paid[seat] += chips
            case Returned(seat, chips):
                (betting.paid if betting.paid[seat] else betting.antes)[seat] -= chips
    paid = [ante + bets for ante, bets in zip(betting.antes, betting.paid, strict=True)]
    betting.pot += sum(paid)
    betting.still_in = list(still_in)
    return make_pots(betting, game.stakes), paid


@lru_cache(maxsize=64)
def _shares(variant: str, hands: tuple[Cards, ...], board: Cards, dead: Cards) -> list[float]:
    to_come = sum(NAMED[variant].variant.hand_size - len(hand) for hand in hands)
    if NAMED[variant].variant.board_size or to_come <= 4:
        result = equity(hands, board, variant=variant, dead=dead, exact=True)
    else:
        result = equity(hands, board, variant=variant, dead=dead, trials=_STUD_TRIALS, seed=0)
    return [player.equity for player in result.players]
