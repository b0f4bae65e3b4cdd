"""Who was dealt what. A history may tell that late, at the showdown, or never."""

from itertools import zip_longest

from cardtable.cards import Card, spell
from cardtable.errors import InputError
from cardtable.histories.phh.steps import Step


class DealtCards:
    def __init__(self, players: int) -> None:
        self.holes: list[tuple[Card | None, ...]] = [()] * players
        self.board: tuple[Card | None, ...] = ()
        self.withheld: set[int] = set()  # Who went to show, and turned up less than both cards.
        self._turned_up: set[int] = set()
        self._seen: set[int] = set()

    def deck(self) -> list[Card | None]:
        """The cards in the order that our dealer gives them out."""
        firsts, seconds, *_ = zip_longest(*self.holes, (None, None))
        return [*firsts[:-1], *seconds[:-1], *self.board, *[None] * (5 - len(self.board))]

    def deal(self, step: Step) -> None:
        self._check_new(step.cards)
        if step.kind == "board":
            self.board += step.cards
        elif len(hole := self.holes[step.seat] + step.cards) <= 2:
            self.holes[step.seat] = hole
        else:
            raise InputError(f"p{step.seat + 1} is dealt {len(hole)} cards, and hold'em has two")

    def show(self, step: Step) -> None:
        hole = self.holes[step.seat]
        held = [card for card in hole if card]
        new = tuple([card for card in step.cards if card and card not in held])
        if len(step.cards) > 2 or len(held) + len(new) > 2:
            raise InputError(f"p{step.seat + 1} shows {spell(step.cards)} but holds {spell(hole)}")
        if new and len(hole) == 2:
            self._check_new(new)
            self.holes[step.seat] = (*held, *new, None)[:2]
        if len([*filter(None, step.cards or hole)]) == 2:
            self._turned_up.add(step.seat)
            self.withheld.discard(step.seat)
        elif step.seat not in self._turned_up:
            self.withheld.add(step.seat)

    @property
    def are_all_known(self) -> bool:
        return all(self.board) and all(map(all, self.holes))

    def are_known(self, seat: int) -> bool:
        return all(self.board) and all(self.holes[seat])

    def are_seen(self, seat: int) -> bool:
        """Do the seat's cards speak for themselves at a showdown?"""
        return self.are_known(seat) and seat not in self.withheld

    def _check_new(self, cards: tuple[Card | None, ...]) -> None:
        for card in cards:
            if card and id(card) in self._seen:  # Quicker than a card's own hash, and as exact.
                holders = [f"p{seat + 1}" for seat, hole in enumerate(self.holes) if card in hole]
                where = f"{holders[0]} holds it" if holders else "it is on the board"
                raise InputError(f"{card} appears twice: {where} already")
            self._seen.add(id(card))
