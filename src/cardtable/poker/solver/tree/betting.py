"""The tree of two players' bets, which is the same whatever cards come."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardtable.errors import InputError

STREETS = ("preflop", "flop", "turn", "river")
PLAYERS = ("oop", "ip")  # Out of position, who acts first, and in position.
PREFLOP, FLOP, TURN, RIVER = range(4)
MOST_NODES = 200_000

Ending = Literal["", "fold", "showdown", "deal"]


class BetState(NamedTuple):
    """Chips count from the root of the tree. After a fold, `player` is the one who is left."""

    street: int
    paid: tuple[int, int] = (0, 0)
    matched: int = 0  # What each had paid when the street began.
    player: int = 0
    least_raise: int = 1
    raises: int = 0  # On this street, with the first bet.
    is_opened: bool = False  # Has anyone acted on this street?
    ending: Ending = ""
    is_lead: bool = False  # Would a bet now be into the player who bet last on the street before?

    @property
    def bet(self) -> int:
        """The highest total on this street."""
        return max(self.paid) - self.matched

    @property
    def to_call(self) -> int:
        return max(self.paid) - self.paid[self.player]


@dataclass(slots=True)
class Branch:
    """A position, and the action that led to it. The branches that follow it lie side by side."""

    position: BetState
    kind: str = ""  # fold, check, call, bet or raise. A street's first position has none.
    total: int = 0  # On this street, of a bet or a raise.
    children: range = range(0)


@dataclass(frozen=True)
class BetTree:
    """`totals` gives what may be bet or raised to at a position. They are then made legal."""

    pot: int
    stack: int
    totals: Callable[[BetState], Iterable[int]]
    least_bet: int = 1

    def streets(self, root: BetState) -> list[list[Branch]]:
        """The branches of each street. It begins with one for each deal of the street before."""
        streets, starts, room = [], [root], MOST_NODES
        while starts:
            streets.append(branches := self._grown(starts, room))
            room -= len(branches)
            ends = [each.position for each in branches if each.position.ending == "deal"]
            starts = [self.next_street(end) for end in ends]
        return streets

    def without_deals(self, root: BetState) -> list[Branch]:
        """All the streets as one, for a board that is fixed beforehand."""
        return self._grown([root], MOST_NODES, deals=False)

    def actions(self, at: BetState) -> Iterator[Branch]:
        passed, level = _passed(at), max(at.paid)
        if at.to_call:
            yield Branch(passed._replace(ending="fold"), "fold")
        ending = _street_end(at.street) if at.is_opened or level == self.stack else ""
        called = passed._replace(paid=(level, level), ending=ending)
        yield Branch(called, "call" if at.to_call else "check")
        yield from (raised_to(at, total) for total in self.legal_totals(at))

    def next_street(self, end: BetState) -> BetState:
        street, paid = end.street + 1, end.paid[0]
        ending = _street_end(street) if paid == self.stack else ""
        is_lead = end.raises > 0 and end.player == 1  # The first player has just called.
        return BetState(street, end.paid, paid, 0, self.least_bet, ending=ending, is_lead=is_lead)

    def legal_totals(self, at: BetState) -> list[int]:
        all_in = self.stack - at.matched
        if at.bet >= all_in:
            return []
        least = at.bet + at.least_raise
        return sorted({min(max(total, least), all_in) for total in self.totals(at)})

    def _grown(self, starts: list[BetState], room: int, deals: bool = True) -> list[Branch]:
        branches = [Branch(start) for start in starts]
        waiting = branches[::-1]
        while waiting:  # Depth first, so that a pass finds a node's children still in the cache.
            branch = waiting.pop()
            if branch.position.ending == "deal" and not deals:
                branch.position = self.next_street(branch.position)
                waiting.append(branch)
            elif not branch.position.ending:
                children = list(self.actions(branch.position))
                branch.children = range(len(branches), len(branches) + len(children))
                branches += children
                waiting += children[::-1]
            if len(branches) > room:
                raise InputError(
                    f"the betting has more than the limit of {MOST_NODES:,} positions: "
                    "give fewer sizes, larger raises or a shorter stack"
                )
        return branches


def raised_to(at: BetState, total: int) -> Branch:
    """A bet or a raise, which must be legal."""
    level, own = max(at.paid), at.matched + total
    paid = (level, own) if at.player else (own, level)
    raised = _passed(at)._replace(paid=paid, least_raise=total - at.bet, raises=at.raises + 1)
    return Branch(raised, "raise" if at.bet else "bet", total)


def next_starts(branches: Iterable[Branch]) -> dict[int, int]:
    """For each node of a street at which a card comes, the node at which the next street begins."""
    deals = [node for node, branch in enumerate(branches) if branch.position.ending == "deal"]
    return {node: start for start, node in enumerate(deals)}


def _passed(at: BetState) -> BetState:
    return at._replace(player=1 - at.player, is_opened=True, is_lead=False)


def _street_end(street: int) -> Ending:
    return "showdown" if street == RIVER else "deal"
