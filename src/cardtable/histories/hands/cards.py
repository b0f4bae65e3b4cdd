"""Who was dealt what. A history may tell that late, at a draw or the showdown, or never."""

from collections.abc import Sequence

from cardtable.cards import CARDS, Card, spell
from cardtable.errors import InputError
from cardtable.games.poker.rules.hands import BOARD, Place, face_up
from cardtable.histories.hands.steps import HistoryStep
from cardtable.poker.hands.variants import Street, Variant

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_IDS = {*map(id, CARDS)}


class DealtCards:
    def __init__(self, variant: Variant, labels: Sequence[str]) -> None:
        self.labels = labels  # What a message calls each seat.
        self.are_mucked = False
        self._folded: set[int] = set()
        self.board: tuple[Card | None, ...] = ()
        self.withheld: set[int] = set()  # Who went to show, and did not turn up every card.
        self.are_reused = False  # Was a card dealt again, after it had been thrown away?
        self._variant = variant
        self._hand_size, self._has_draws = variant.hand_size, variant.has_draws
        self._dealt: list[list[Card | None]] = [[] for _ in labels]  # By seat, in order.
        self._thrown: set[tuple[int, int]] = set()  # A seat, and a place among its cards.
        self._turned_up: set[int] = set()
        # Cards are kept by their ids, which are quicker than their own hashes, and as exact.
        self._unseen = _IDS.copy() if variant.deck is CARDS else {*map(id, variant.deck)}
        self._out_of_play: set[int] = set()

    def take(self, step: HistoryStep) -> None:
        match step.kind:
            case "hole":
                self._check_new(step.cards)
                dealt = self._dealt[step.seat]
                dealt += step.cards
                if len(dealt) > self._hand_size:
                    self._check_size(step.seat)
            case "fold" | "leave":
                self._folded.add(step.seat)
                if self._has_draws:  # When the deck runs out, some houses shuffle these back too.
                    self._out_of_play.update(map(id, self.hand(step.seat)))
            case "board":
                self._check_new(step.cards)
                self.board += step.cards
            case "show":
                self._show(step)
            case "discard":
                self._discard(step)
            case "muck":
                self.are_mucked = True

    def need_mucking(self) -> bool:
        """At a showdown of unseen cards, those who do not get the pot give it up by mucking."""
        if self.are_mucked:
            return True
        is_short = len(self.board) < self._variant.board_size
        if is_short or (all(self.board) and all(map(all, self._dealt)) and not self.withheld):
            return False
        rivals = {*range(len(self._dealt))} - self._folded
        is_showdown = len(rivals) > 1 and all(map(self._are_complete, rivals))
        return is_showdown and not all(map(self.are_seen, rivals))

    def by_place(self) -> dict[Place, list[Card | None]]:
        """As a `HistoryDealer` wants them."""
        cards: dict[Place, list[Card | None]] = dict(enumerate(self._dealt))
        cards[BOARD] = [*self.board]
        if up := _up_places(self._variant.streets):
            for seat, dealt in enumerate(self._dealt):
                cards[seat] = [card for place, card in enumerate(dealt) if place not in up]
                cards[face_up(seat)] = [card for place, card in enumerate(dealt) if place in up]
        return cards

    def hand(self, seat: int) -> list[Card | None]:
        dealt = self._dealt[seat]
        return [dealt[place] for place in self._held(seat)] if self._thrown else dealt

    def _check_size(self, seat: int) -> None:
        if (count := len(self.hand(seat))) > (most := self._hand_size):
            who = self.labels[seat]
            raise InputError(f"{who} is dealt {count} cards, and this game has {_NUMBERS[most]}")

    def _discard(self, step: HistoryStep) -> None:
        seat, dealt = step.seat, self._dealt[step.seat]
        self._reveal(step, "discards")
        for card in step.cards:
            places = [place for place in self._held(seat) if dealt[place] is card]
            if not places:
                who, hand = self.labels[seat], spell(self.hand(seat))
                raise InputError(f"{who} discards {spell(step.cards)} but holds {hand}")
            self._thrown.add((seat, places[0]))
        self._out_of_play.update(map(id, step.cards))

    def _show(self, step: HistoryStep) -> None:
        self._reveal(step, "shows")
        up, dealt = _up_places(self._variant.streets), self._dealt[step.seat]
        hidden = [dealt[place] for place in self._held(step.seat) if place not in up]
        if all(card and (not step.cards or card in step.cards) for card in hidden):
            self._turned_up.add(step.seat)
            self.withheld.discard(step.seat)
        elif step.seat not in self._turned_up:
            self.withheld.add(step.seat)

    def are_known(self, seat: int) -> bool:
        return all(self.board) and all(self.hand(seat))

    def are_seen(self, seat: int) -> bool:
        """Do the seat's cards speak for themselves at a showdown?"""
        return self.are_known(seat) and seat not in self.withheld

    def _are_complete(self, seat: int) -> bool:
        variant = self._variant
        return len(self.hand(seat)) + len(self.board) >= variant.hand_size + variant.board_size

    def _held(self, seat: int) -> list[int]:
        return [n for n in range(len(self._dealt[seat])) if (seat, n) not in self._thrown]

    def _reveal(self, step: HistoryStep, does: str) -> None:
        """Cards that were dealt unknown take the names that the step gives them."""
        dealt, hand = self._dealt[step.seat], self.hand(step.seat)
        new = tuple([card for card in step.cards if card and card not in hand])
        if len(step.cards) > max(len(hand), 2) or (len(new) > hand.count(None) and len(hand) > 1):
            who = self.labels[step.seat]
            raise InputError(f"{who} {does} {spell(step.cards)} but holds {spell(hand)}")
        if new and len(hand) > 1:
            self._check_new(new)
            unknown = [place for place in self._held(step.seat) if not dealt[place]]
            for place, card in zip(unknown, new, strict=False):
                dealt[place] = card

    def _check_new(self, cards: tuple[Card | None, ...]) -> None:
        for card in cards:
            if card:
                try:
                    self._unseen.remove(id(card))
                except KeyError:
                    self._check_reused(card)

    def _check_reused(self, card: Card) -> None:
        if card not in (deck := self._variant.deck):
            raise InputError(f"{card} is not in this game's deck, which starts at {deck[0]}")
        if id(card) not in self._out_of_play:
            holders = [seat for seat in range(len(self._dealt)) if card in self.hand(seat)]
            where = f"{self.labels[holders[0]]} holds it" if holders else "it is on the board"
            raise InputError(f"{card} appears twice: {where} already")
        self._out_of_play.remove(id(card))
        self.are_reused = True


def _up_places(streets: tuple[Street, ...]) -> list[int]:
    """Which of a player's cards are dealt face up, counted from the first."""
    if not streets[0].up:
        return []
    is_up = [up for street in streets for up in [False] * street.down + [True] * street.up]
    return [place for place, up in enumerate(is_up) if up]
