"""A point of a solved tree, as arrays by combination. It shows what is there, and never solves."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cardtable.cards import CARDS, Card
from cardtable.poker.odds.combos import CARD_MASKS, COUNT, MASKS, RENAMED, RENAMED_CARDS
from cardtable.poker.solver.shares import meetings, shares
from cardtable.poker.solver.solution.solved import BoardFigures, SolvedSpot
from cardtable.poker.solver.traversal.boards import solved_as
from cardtable.poker.solver.tree.betting import BetState, Branch
from cardtable.poker.solver.tree.lines import action_name
from cardtable.support.kernels.arrays import Flags, Floats, Singles

_RENAMED_BACK = np.argsort(RENAMED, axis=1).astype(np.uint16)  # Undoes that row of `RENAMED`.


class HeldHands(NamedTuple):
    """One player's at one point, by combination."""

    listed: Flags  # Those of the range that can be held here, whether or not they play this way.
    weight: Floats  # In the range, times the chance of playing this way.
    chance: Floats  # It adds up to 1, and allows for the cards that the other player holds.
    ev: Floats  # Beside giving up the pot now.
    equity: Floats


@dataclass(eq=False)
class _OpenBoard:
    """A board's figures, with its hands in their real suits."""

    solved: SolvedSpot
    cards: tuple[Card, ...]  # Since the root.
    following: "dict[Card, _OpenBoard]" = field(
        default_factory=dict
    )  # Only the last one asked for.

    @cached_property
    def players(self) -> list[BoardFigures]:
        if len(self.cards) >= self.solved.streets:
            nodes = len(self.solved.branches[len(self.cards)])
            none = np.zeros((nodes, 0), np.float32)
            blank = BoardFigures(np.zeros(0, np.uint16), none, none, np.zeros(nodes, np.float32))
            return [blank, blank]
        cards, renaming = solved_as([*map(int, self.cards)], self.solved.symmetries)
        real = _RENAMED_BACK[renaming]
        return [own._replace(hands=real[own.hands]) for own in self.solved.board(cards)]

    @cached_property
    def matchups(self) -> list[tuple[Singles, Singles]]:
        """By player, own place and the other's place: 1 if they can meet, and the pot's share."""
        first, second = (own.hands for own in self.players)
        board = [int(card) for card in (*self.solved.spot.cards, *self.cards)]
        meets, won = meetings(first, second), shares(board, first, second)
        return [(meets, won), (meets.T, (meets - won).T)]

    def after(self, card: Card) -> "_OpenBoard":
        found = self.following.get(card) or _OpenBoard(self.solved, (*self.cards, card))
        self.following = {card: found}
        return found


@dataclass(frozen=True, eq=False, repr=False)
class Cursor:
    """`play` and `deal` give the points that follow. `line` and `frequency` count from the root."""

    solved: SolvedSpot
    _board: _OpenBoard
    weights: Floats  # By player and combination.
    node: int = 0  # Among the branches of its street.
    line: tuple[str, ...] = ()
    frequency: float = 1.0  # How often the line is played, if its cards come.

    @classmethod
    def at_root(cls, solved: SolvedSpot) -> Self:
        return cls(solved, _OpenBoard(solved, ()), np.array(solved.spot.weights))

    @property
    def dealt(self) -> tuple[Card, ...]:
        """The cards that have come since the root."""
        return self._board.cards

    @property
    def board(self) -> tuple[Card, ...]:
        return (*self.solved.spot.cards, *self.dealt)

    @property
    def branch(self) -> Branch:
        return self.solved.branches[len(self.dealt)][self.node]

    @property
    def position(self) -> BetState:
        return self.branch.position

    @property
    def player(self) -> int | None:
        """Who is to act, if anyone is."""
        return self.position.player if self.branch.children else None

    @property
    def is_all_in(self) -> bool:
        return min(self.position.paid) == self.solved.spot.stack

    @property
    def is_kept(self) -> bool:
        """A small file does not keep rivers. On a board that is not kept, no hand is listed."""
        return len(self.dealt) < self.solved.streets

    @property
    def is_reached(self) -> bool:
        return all(own.chance.any() for own in self.holdings)

    @property
    def pot_worth(self) -> float:
        """The pot, or its worth in prize money."""
        return self.solved.spot.payouts.pot_worth(self.position.paid)

    @property
    def exploitability(self) -> float:
        """From here on and with the ranges here, as a share of the pot here."""
        gains = sum(float(own.gains[self.node]) for own in self._board.players)
        return gains / 2 / self.pot_worth

    @cached_property
    def actions(self) -> list[str]:
        branches, per_unit = self.solved.branches[len(self.dealt)], self.solved.spot.per_unit
        return [action_name(branches[node], per_unit) for node in self.branch.children]

    @cached_property
    def holdings(self) -> list[HeldHands]:
        """By player."""
        return [self._held(player) for player in range(2)]

    @cached_property
    def mix(self) -> Floats:
        """Of the player to act, by action and combination."""
        own = self._board.players[self.position.player]
        return _spread(own, own.mixes[self.branch.children])

    @cached_property
    def action_evs(self) -> Floats:
        """Likewise. Each is counted from here, as `ev` is, so a fold is worth 0."""
        player = self.position.player
        own = self._board.players[player]
        evs = _spread(own, own.values[self.branch.children] + self._sunk(player))
        evs[[action == "fold" for action in self.actions]] = 0  # And not a rounding error.
        return evs

    @cached_property
    def frequencies(self) -> Floats:
        """By action."""
        return self.mix @ self.holdings[self.position.player].chance

    @property
    def cards_alike(self) -> dict[Card, tuple[Card, list[int]]]:
        """For each card that can come: one that stands for it, and what that one's suits become."""
        dealt = [int(card) for card in self.dealt]
        renamings = [RENAMED_CARDS[number].tolist() for number in self.solved.symmetries]
        harmless = [each for each in renamings if all(each[card] == card for card in dealt)]
        board, alike = self.board, {}
        for card in CARDS:
            if card not in board:
                first, suits = min((each.index(int(card)), each[:4]) for each in harmless)
                alike[card] = CARDS[first], suits
        return alike

    def play(self, action: int) -> Self:
        weights = self.weights.copy()
        weights[self.position.player] *= self.mix[action]
        return replace(
            self,
            weights=weights,
            node=self.branch.children[action],
            line=(*self.line, self.actions[action]),
            frequency=self.frequency * float(self.frequencies[action]),
        )

    def deal(self, card: Card) -> Self:
        return replace(
            self,
            _board=self._board.after(card),
            weights=self.weights * (MASKS & CARD_MASKS[int(card)] == 0),
            node=self.solved.next_starts[len(self.dealt)][self.node],
            line=(*self.line, str(card)),
        )

    def _held(self, player: int) -> HeldHands:
        own, other = self._board.players[player], self._board.players[1 - player]
        reach = self.weights[1 - player, other.hands]
        reach = (reach / (reach.max(initial=0) or 1)).astype(np.float32)
        met, won = (each @ reach for each in self._board.matchups[player])
        listed = np.isfinite(own.values[self.node]) & (met > 0)
        ev = np.where(listed, own.values[self.node] + self._sunk(player), 0)
        figures = np.array([listed, met * listed, ev, won / np.where(listed, met, np.inf)])
        is_listed, met, ev, equity = _spread(own, figures)
        chance = self.weights[player] * met
        return HeldHands(
            is_listed > 0, self.weights[player], chance / (chance.sum() or 1), ev, equity
        )

    def _sunk(self, player: int) -> np.float64:
        """What the player has lost since the root, if they give up now."""
        paid = self.solved.spot.payouts.paid
        return np.float64(paid(player, 0).loss - paid(player, self.position.paid[player]).loss)


def _spread(own: BoardFigures, rows: Floats | Singles) -> Floats:
    """From places to combinations."""
    spread = np.zeros((len(rows), COUNT))
    spread[:, own.hands] = np.where(np.isfinite(rows), rows, 0)
    return spread
