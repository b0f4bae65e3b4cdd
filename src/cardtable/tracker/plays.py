"""How each player played a hand: their line on each street, and what they did with each chance."""

from collections.abc import Sequence
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from msgspec import Struct

from cardtable.engine.events import Event
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import Acted, Posted, PotWon
from cardtable.tracker.habits import DECLINED, DID, HABITS, NO_CHANCE, PLACES, STREETS
from cardtable.tracker.positions import positions

POT_TYPES = ("limped", "single-raised", "three-bet", "four-bet")
BETS = frozenset(("fold", "check", "call", "raise", "bring-in"))

_FACING = ("unopened", "facing-raise", "facing-three-bet", "facing-four-bet")
_BARRELS = ("", "continuation_bet", "second_bet", "third_bet")

# The street, the seat, the kind of action, whether a raise was possible, and whether it is all in.
_Step = tuple[int, int, str, bool, bool]


class SeatPlay(Struct, frozen=True, cache_hash=True, gc=False):
    """`against` is the position of the only other player on the flop.

    A line is such as "seen check facing-bet call", and is empty if the player was out by then.
    """

    position: str
    against: str
    habits: str
    preflop: str
    flop: str
    turn: str
    river: str


class HandPlay(NamedTuple):
    pot_type: str
    seats: tuple[SeatPlay, ...]
    still_in: tuple[int, ...]


def plays_of(game: Poker, events: Sequence[Event], is_showdown: bool) -> HandPlay:
    """Sizes and cards are left out first, since most hands are then like one that came before."""
    names = [street.name for street in game.variant.streets]
    reach, bets = list(game.stakes.stacks), [0] * game.players  # On this street.
    still_in, steps = {*game.stakes.order}, []
    winners: set[int] = set()
    street, level, shortest = 0, 0, min(reach)
    for event in events:
        if type(event) is Acted:
            if (kind := event.action.kind) not in BETS:
                continue
            if event.street != names[street]:
                street, level = names.index(event.street), 0
                reach, bets = [*map(sub, reach, bets)], [0] * len(bets)
                shortest = min([reach[seat] for seat in still_in])
            seat = event.seat
            can_raise = level < shortest or (
                reach[seat] > level and sum(reach[each] > level for each in still_in) > 1
            )
            steps.append((street, seat, kind, can_raise, event.all_in))
            if kind == "fold":
                still_in.remove(seat)
            else:
                bets[seat] += event.chips
                level = max(level, bets[seat])
        elif type(event) is Posted:
            if event.name == "ante":
                reach[event.seat] -= event.chips
                shortest = min(reach)
            else:
                bets[event.seat] += event.chips
                level = max(level, bets[event.seat])
        elif is_showdown and type(event) is PotWon:
            winners.update(event.winners)
    streets = len(names) if is_showdown else street + 1
    return _plays(positions(game.stakes), tuple(steps), streets, frozenset(winners))


@lru_cache(maxsize=8192)
def _plays(
    places: tuple[str, ...], steps: tuple[_Step, ...], streets: int, winners: frozenset[int]
) -> HandPlay:
    """There are `winners` only at a showdown."""
    hand = _Hand(places)
    for street in range(streets):
        hand.play(street, [step for step in steps if step[0] == street])
    for seat in hand.still_in if winners else ():
        hand.note(seat, "went_to_showdown", True)
        hand.note(seat, "won_at_showdown", seat in winners)
    return HandPlay(hand.pot_type, tuple(map(hand.play_of, range(len(places)))), (*hand.still_in,))


class _Hand:
    def __init__(self, places: tuple[str, ...]) -> None:
        self.still_in = [*range(len(places))]
        self.pot_type = ""
        self._positions = places
        self._marks = [[NO_CHANCE] * len(HABITS) for _ in places]
        self._lines = [[""] * len(STREETS) for _ in places]
        self._against: dict[int, str] = {}
        self._all_in: set[int] = set()
        self._aggressor: int | None = None  # Who bet or raised last on the street before.
        self._barreller: int | None = None  # Who raised last before the flop, and alone since.

    def play_of(self, seat: int) -> SeatPlay:
        against, habits = self._against.get(seat, ""), "".join(self._marks[seat])
        return SeatPlay(self._positions[seat], against, habits, *self._lines[seat])

    def note(self, seat: int, habit: str, did: bool) -> None:
        """Of several chances in one hand, one that was taken counts."""
        marks, place = self._marks[seat], PLACES[habit]
        if marks[place] != DID:
            marks[place] = DID if did else DECLINED

    def play(self, street: int, steps: list[_Step]) -> None:
        if street < len(STREETS):  # Stud has one more.
            for seat in self.still_in:
                self._lines[seat][street] = "seen"
            if street == 0:
                self._before_the_flop(steps)
            else:
                self._after_the_flop(street, steps)
        for _, seat, kind, _, is_all_in in steps:
            if kind == "fold":
                self.still_in.remove(seat)
            elif is_all_in:
                self._all_in.add(seat)

    def _before_the_flop(self, steps: list[_Step]) -> None:
        note = self.note
        raisers: list[int] = []
        callers: list[int] = []  # Since the last raise.
        squeezed: list[int] = []
        entered, is_steal = set(), False
        for seat in self.still_in:
            note(seat, "vpip", False)
            note(seat, "pfr", False)
        for _, seat, kind, can_raise, is_all_in in steps:
            position, raises = self._positions[seat], len(raisers)
            does_raise, does_fold = kind == "raise", kind == "fold"
            is_blind = position in ("SB", "BB")
            facing = "facing-limp" if callers and not raises else _FACING[min(raises, 3)]
            self._lines[seat][0] += f" {facing} {kind}{' all-in' * is_all_in}"
            if raises and seat not in entered and not is_blind:
                note(seat, "cold_call", kind == "call")
            if raises == 0 and not callers and position in ("CO", "BTN", "SB") and can_raise:
                note(seat, "steal", does_raise)
                is_steal = does_raise
            elif raises == 1:
                if can_raise:
                    note(seat, "three_bet", does_raise)
                if can_raise and callers:
                    note(seat, "squeeze", does_raise)
                    squeezed = [*raisers, *callers]
                if is_steal and not callers and is_blind:
                    note(seat, "fold_to_steal", does_fold)
            elif raises == 2:
                if can_raise:
                    note(seat, "four_bet", does_raise)
                if seat == raisers[0]:
                    note(seat, "fold_to_three_bet", does_fold)
                if seat in squeezed:
                    note(seat, "fold_to_squeeze", does_fold)
            elif raises == 3 and seat == raisers[1]:
                note(seat, "fold_to_four_bet", does_fold)
            if does_raise:
                note(seat, "pfr", True)
                raisers, callers = [*raisers, seat], []
            elif kind == "call":
                callers.append(seat)
            if does_raise or kind == "call":
                note(seat, "vpip", True)
                entered.add(seat)
        self.pot_type = POT_TYPES[min(len(raisers), 3)] if entered else ""
        self._aggressor = self._barreller = raisers[-1] if raisers else None

    def _after_the_flop(self, street: int, steps: list[_Step]) -> None:
        if street == 1:
            self._see_the_flop()
        note, name, barrel = self.note, STREETS[street], _BARRELS[street]
        bettors: list[int] = []
        checked, is_lead = set(), False
        waits = self._aggressor is not None and self._aggressor not in self._all_in
        for _, seat, kind, can_raise, is_all_in in steps:
            does_raise, does_fold = kind == "raise", kind == "fold"
            facing = ("", " facing-bet", " facing-raise")[min(len(bettors), 2)]
            word = "bet" if does_raise and not bettors else kind
            self._lines[seat][street] += f"{facing} {word}{' all-in' * is_all_in}"
            waits = waits and seat != self._aggressor
            note(seat, f"{name}_aggression", does_raise)
            if bettors:
                note(seat, f"fold_to_{name}_aggression", does_fold)
            elif seat == self._barreller:
                note(seat, barrel, does_raise)
            elif waits:
                note(seat, f"{name}_lead", does_raise)
                is_lead = does_raise
            if bettors == [self._barreller]:
                note(seat, f"fold_to_{barrel}", does_fold)
            elif len(bettors) == 1 and is_lead:
                note(seat, f"fold_to_{name}_lead", does_fold)
            elif len(bettors) == 2 and seat == bettors[0] and bettors[1] in checked:
                note(seat, f"fold_to_{name}_check_raise", does_fold)
            if bettors and seat in checked and can_raise:
                note(seat, f"{name}_check_raise", does_raise)
            if does_raise:
                bettors.append(seat)
            elif kind == "check":
                checked.add(seat)
        self._aggressor = bettors[-1] if bettors else None
        self._barreller = self._barreller if bettors == [self._barreller] else None

    def _see_the_flop(self) -> None:
        for seat in self.still_in:
            self.note(seat, "went_to_showdown", False)
        if len(self.still_in) == 2:
            one, other = self.still_in
            self._against = {one: self._positions[other], other: self._positions[one]}
