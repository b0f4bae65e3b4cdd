"""A hand as the dealer writes it, such as `r250c/c:AhKd|/2c3c4c`, played under our referee.

Positions count from the button's left. A raise is to a total for the whole hand.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from cardtable.cards import Card, parse_cards
from cardtable.engine.events import Event
from cardtable.engine.record import Origin, Record
from cardtable.engine.referee import Referee
from cardtable.errors import BrokenGameError, InputError, MoveError, quoted
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PotWon
from cardtable.games.poker.rules.hands import BOARD, HistoryDealer, Place
from cardtable.games.small_poker.game import SmallPoker
from cardtable.histories.acpc.games import AcpcGame

LONGEST_LINE = 4096  # The dealer's own limit.
BETTING = r"(?:[fc/]|r[0-9]{0,10}+)*+"
CARDS = r"(?:[2-9TJQKA][cdhs]|[|/])*+"

_MOVE = re.compile(r"([fcr/])([0-9]*)")
# The dealer's small decks are its highest cards, and in old versions its lowest.
_SMALL_RANKS = dict(zip("QKA234", "JQKJQK", strict=True))


class AcpcHand:
    """As far as the text goes. Position p sits in seat p + `shift`, and the button moves along."""

    def __init__(self, game: AcpcGame, betting: str, cards: str, shift: int = 0) -> None:
        self.game = game if isinstance(game, SmallPoker) or not shift else game.moved_on(shift)
        self._shift = 0 if isinstance(game, SmallPoker) else shift
        hands, *boards = cards.split("/")
        if (players := hands.count("|") + 1) != game.players:
            raise InputError(f"the dealer has {players} players, and the game {game.players}")
        places: dict[Place, Sequence[Card]] = {
            self.seat_of(position): self._cards(text)
            for position, text in enumerate(hands.split("|"))
        }
        places[BOARD] = self._cards("".join(boards))
        dealt = [card for each in places.values() for card in each]
        if twice := [card for card in dealt if dealt.count(card) > 1]:
            raise InputError(f"{twice[0]} appears twice")
        self._dealer = HistoryDealer(places)
        self.referee = Referee(self.game, self._dealer)
        self.events: list[Event] = []
        self._follow(betting)
        if sorted(dealt) != sorted(filter(None, self._dealer.order)) or self._lacks(places):
            raise InputError(f"the cards {quoted(cards)} do not go with the betting")

    def seat_of(self, position: int) -> int:
        return (position + self._shift) % self.game.players

    def text_of(self, action: object) -> str:
        """A legal action of the seat to act, for the dealer. A needless fold is a check there."""
        ((seat, choices),) = self.referee.waiting.items()
        kind = action.kind if isinstance(action, Action) else str(action)
        if kind not in ("bet", "raise"):
            return "f" if kind == "fold" and "check" not in choices else "c"
        if isinstance(action, Action) and self._is_no_limit:
            return f"r{action.amount + self._paid_earlier(seat)}"
        return "r"

    def winnings(self) -> list[Fraction]:
        """By seat, as the dealer pays them. It splits a pot exactly, and has no odd chip."""
        assert self.referee.result
        won = [*map(Fraction, self.referee.result.scores)]
        for pot in self.events:
            if isinstance(pot, PotWon):
                for seat, share in zip(pot.winners, pot.shares, strict=True):
                    won[seat] += Fraction(sum(pot.shares), len(pot.shares)) - share
        return won

    def record(self, names: Sequence[str], hero: int | None = None) -> Record:
        record = self.referee.record(names)
        assert record.result
        odd = [
            won - whole for won, whole in zip(self.winnings(), record.result.scores, strict=True)
        ]
        return replace(
            record,
            side_payments=tuple(map(as_decimal, odd)) if any(odd) else (),
            origin=Origin(site="ACPC", hero=hero),
        )

    @property
    def _is_no_limit(self) -> bool:
        return not isinstance(self.game, SmallPoker) and self.game.betting != "fixed-limit"

    def _cards(self, text: str) -> Sequence[Card]:
        cards = parse_cards(text) if text else ()
        if not isinstance(self.game, SmallPoker):
            return cards
        if strays := [card for card in cards if card.rank.letter not in _SMALL_RANKS]:
            raise InputError(f"the dealer's {strays[0]} is not a card of {self.game.name}")
        suits = "ss" if self.game.name == "kuhn" else "hs"
        return [Card.parse(_SMALL_RANKS[card.rank.letter] + suits[card.suit % 2]) for card in cards]

    def _lacks(self, places: dict[Place, Sequence[Card]]) -> bool:
        """Is the board, or a hand that was told, shorter than the game's?"""
        dealt = self._dealer.places
        return any(
            len(cards) < dealt.count(place)
            for place, cards in places.items()
            if cards or place is BOARD
        )

    def _follow(self, betting: str) -> None:
        referee = self.referee
        self._advance()
        rounds, last_seen = 0, None
        for kind, amount in _MOVE.findall(betting):
            if kind == "/":
                rounds += 1
                continue
            number = len(referee.actions) + 1
            if referee.result:
                raise BrokenGameError("somebody acts when the hand is over", number)
            (seat,) = referee.waiting
            seen = rounds, len(self._dealer.places)
            if last_seen and (seen[0] == last_seen[0]) != (seen[1] == last_seen[1]):
                raise BrokenGameError("a round of betting ends in the wrong place", number)
            last_seen = seen
            try:
                referee.answer(seat, self._action(seat, kind, amount))
            except MoveError as error:
                position = (seat - self._shift) % self.game.players
                raise BrokenGameError(f"position {position} {error}", number) from None
            self._advance()

    def _action(self, seat: int, kind: str, amount: str) -> object:
        choices = self.referee.waiting[seat]
        if kind != "r":
            return "fold" if kind == "f" else "check" if "check" in choices else "call"
        if bool(amount) != self._is_no_limit:
            betting = "no-limit" if amount else "fixed-limit"
            raise MoveError(f"raises as in {betting}, which this game is not")
        if amount:
            return Action("raise", int(amount) - self._paid_earlier(seat))
        return choices[-1] if str(choices[-1]).startswith(("bet", "raise")) else "raise"

    def _paid_earlier(self, seat: int) -> int:
        """In the rounds before this one."""
        assert not isinstance(self.game, SmallPoker)
        view = self.referee.view(seat)
        return int(self.game.stakes.stacks[seat] - view.stacks[seat] - view.bets[seat])

    def _advance(self) -> None:
        self.events += self.referee.advance()
        while not (self.referee.waiting or self.referee.result):
            self.events += self.referee.advance()


def as_decimal(chips: Fraction) -> str:
    """To six places, as the dealer writes it."""
    return f"{float(chips):.6f}".rstrip("0").removesuffix(".")
