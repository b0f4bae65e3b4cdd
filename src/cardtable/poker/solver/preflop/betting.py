"""The betting before the flop. Sets of seats are bits, which keeps a large tree quick to build."""

from typing import NamedTuple, Self

from cardtable.poker.solver.preflop.table import BLIND, PreflopTable, in_blinds

NOBODY = -1


class PreflopPlay(NamedTuple):
    """Fold, check, call, raise or all-in. The last two have the `total` that is raised to."""

    kind: str
    total: int = 0

    def __str__(self) -> str:
        return f"raise {in_blinds(self.total)}" if self.kind == "raise" else self.kind


FOLD, CHECK, CALL = map(PreflopPlay, ("fold", "check", "call"))


class PreflopState(NamedTuple):
    table: PreflopTable
    bets: tuple[int, ...]
    player: int  # To act, or `NOBODY` once the betting is over.
    live: int  # Those who have not folded.
    waiting: int  # Those who have yet to answer the bet.
    bet: int
    least_raise: int
    raises: int = 0
    raiser: int = NOBODY
    entered: int = 0  # Those who have put in chips by choice.
    barred: int = 0  # Those who may not raise, since only a short all-in has come after them.

    @classmethod
    def at_start(cls, table: PreflopTable) -> Self:
        everyone, bet = (1 << table.players) - 1, max(*table.blinds, BLIND)
        return cls(table, table.blinds, NOBODY, everyone, everyone, bet, BLIND)._asking(table.first)

    @property
    def seats(self) -> list[int]:
        """Those who have not folded."""
        return [seat for seat in range(len(self.bets)) if self.live >> seat & 1]

    @property
    def pot(self) -> int:
        return self.table.dead + sum(self.bets)

    @property
    def to_call(self) -> int:
        return min(self.bet, self.table.stacks[self.player]) - self.bets[self.player]

    @property
    def stay(self) -> PreflopPlay:
        return CALL if self.to_call else CHECK

    @property
    def all_in(self) -> int:
        """The highest total of the player's that anyone could match."""
        stacks, player = self.table.stacks, self.player
        return min(stacks[player], max([stacks[seat] for seat in self.seats if seat != player]))

    @property
    def totals(self) -> range:
        """All that the player may raise to."""
        table, all_in = self.table, self.all_in
        if all_in <= self.bet or self.barred >> self.player & 1:
            return range(0)
        least = most = min(self.bet + self.least_raise, all_in)
        if table.betting == "no-limit":
            most = all_in
        elif table.betting == "pot-limit":
            most = min(self.bet + self.pot + self.to_call, all_in)
        elif self.raises + 1 >= table.cap:
            return range(0)
        return range(least, most + 1)

    def raise_to(self, total: int) -> PreflopPlay:
        all_in = self.all_in
        return PreflopPlay("all-in", all_in) if total >= all_in else PreflopPlay("raise", total)

    def after(self, play: PreflopPlay) -> Self:
        table, bets, player, live, waiting, bet, least, raises, raiser, entered, barred = self
        own = 1 << player
        if play.kind == "fold":
            live &= ~own
        elif play.kind != "check":
            total = play.total or min(bet, table.stacks[player])
            bets, entered = (*bets[:player], total, *bets[player + 1 :]), entered | own
        if play.total:
            barred = 0 if play.total - bet >= least else barred | ~waiting | own
            least, bet = max(least, play.total - bet), play.total
            waiting, raises, raiser = live, raises + 1, player
        rest = waiting & ~own, bet, least, raises, raiser, entered, barred
        return type(self)(table, bets, NOBODY, live, *rest)._asking(player + 1)

    def _asking(self, first: int) -> Self:
        stacks, bets, seats = self.table.stacks, self.bets, self.seats
        able = [seat for seat in seats if bets[seat] < stacks[seat]]
        if len(seats) == 1 or (len(able) == 1 and bets[able[0]] == max(bets)):
            return self
        due = [seat for seat in able if self.waiting >> seat & 1]
        if not due:
            return self
        return self._replace(player=next((seat for seat in due if seat >= first), due[0]))
