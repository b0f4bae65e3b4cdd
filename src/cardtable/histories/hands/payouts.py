"""Do `finishing_stacks` and `winnings` come out as recorded?"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property

from cardtable.engine.events import Event
from cardtable.errors import BrokenGameError
from cardtable.games.poker.rules.events import PokerView, PotWon, Returned
from cardtable.histories.hands.history import Chips, History

MOST_RAKE = Fraction(1, 10)


class Payouts:
    """What a file says was paid, beside the hand as it stands.

    Each check returns a notice, or raises. `check_finished` also works out `rake`, by seat.
    """

    def __init__(
        self, history: History, view: PokerView, events: Sequence[Event], unwritten: Sequence[int]
    ) -> None:
        self.rake: Sequence[Chips] = ()
        self.forfeits: Sequence[Chips] = ()  # Won, but kept by the house after a cash-out.
        self._history = history
        self._view = view
        self._events = events
        self._unwritten = (
            unwritten  # By seat: chips that we bet and gave back, and the file did not.
        )
        self._stacks = history.finishing_stacks
        # Converters write zeros where the site did not say.
        self._winnings = history.winnings if any(history.winnings) else ()
        self._pots = [event for event in events if type(event) is PotWon]
        self._won = [0] * view.players
        for pot in self._pots:
            for seat, share in zip(pot.winners, pot.shares, strict=True):
                self._won[seat] += share

    def check_finished(self) -> str:
        notice = ""
        if self._stacks and self._stacks != self._view.stacks and any(self._short):
            notice = self._explain_stacks()
        if self._winnings:
            rake = self._rake_from_winnings()
            # A known stack says outright what a player was left with.
            if any(rake) and not self.rake and (not self._stacks or None in self._stacks):
                self.rake = rake
                notice = notice or "the winnings agree once the rake is allowed for"
        return notice

    def check_unfinished(self) -> str:
        if any(self._short):
            raise self._wrong_stacks("the history stops mid-hand with stacks")
        if self._winnings:
            raise self._wrong_winnings("the history stops mid-hand")
        return "the history stops before the end of the hand"

    def check_undecided(self, hopeful: Collection[int]) -> str:
        """The pot, less any usual rake, must go to those who may have won it."""
        pot = self._view.pot
        others = [seat for seat in range(self._view.players) if seat not in hopeful]
        left = f"a pot of {self._history.money(pot)} is left"
        if self._stacks:
            short = self._short
            least = 0 if None in self._stacks else (1 - MOST_RAKE) * pot
            if any(short[s] for s in others) or max(short) > 0 or not least <= -sum(short) <= pot:
                raise self._wrong_stacks(f"{left}, with stacks")
        if winnings := self._winnings:
            is_whole = pot - self._most_rake(pot) <= sum(winnings) <= pot + sum(self._returned)
            is_misplaced = any(winnings[s] not in (0, self._returned[s]) for s in others)
            if is_misplaced or min(winnings) < 0 or not is_whole:
                names = " or ".join(self._history.cards.labels[seat] for seat in hopeful)
                raise self._wrong_winnings(f"{left} for {names}")
        return "the cards that decide the showdown are unknown, so the winner is not checked"

    def takers(self) -> list[int]:
        """Those who, the file says, took some of a pot that is still on the table."""
        paid = [seat for seat, chips in enumerate(self._winnings) if chips]
        beyond_own_bet = [seat for seat in paid if self._winnings[seat] != self._returned[seat]]
        return beyond_own_bet or paid or [s for s, chips in enumerate(self._short) if chips < 0]

    @cached_property
    def _short(self) -> list[Chips]:
        """By seat: how much less than ours the recorded stack is."""
        pairs = zip(self._view.stacks, self._stacks or self._view.stacks, strict=True)
        return [0 if theirs is None else ours - theirs for ours, theirs in pairs]

    @cached_property
    def _splitters(self) -> set[int]:
        """Those who shared a pot with an odd chip in it."""
        return {seat for pot in self._pots if len(set(pot.shares)) > 1 for seat in pot.winners}

    @cached_property
    def _returned(self) -> list[int]:
        returned = [-chips for chips in self._unwritten]
        for event in self._events:
            if isinstance(event, Returned):
                returned[event.seat] += event.chips
        return returned

    def _explain_stacks(self) -> str:
        if self._is_even_split():
            return "the source splits an odd chip into fractions"
        if not self._is_rake():
            raise self._wrong_stacks("the stacks come out as")
        self.rake = self._short
        return "the stacks agree once the rake is allowed for"

    def _is_even_split(self) -> bool:
        rest = list(self._short)
        for pot in self._pots:
            for seat, share in zip(pot.winners, pot.shares, strict=True):
                rest[seat] -= share - Fraction(sum(pot.shares), len(pot.shares))
        # Thirds can only be written rounded.
        return all(
            -1 < chips * 100 < 1 if seat in self._splitters else not chips
            for seat, chips in enumerate(rest)
        )

    def _is_rake(self) -> bool:
        """Only winners end short, and by no more than is usual unless `winnings` confirms it."""
        short, won, winnings = self._short, self._won, self._winnings
        raked = [seat for seat, chips in enumerate(short) if chips]
        if not all(0 < short[seat] <= won[seat] for seat in raked):
            return False
        if winnings and any(winnings[seat] == won[seat] for seat in raked):
            return False
        is_stated = bool(winnings) and all(won[s] - short[s] == winnings[s] for s in raked)
        return is_stated or sum(short) <= MOST_RAKE * sum(won)

    def _rake_from_winnings(self) -> list[Chips]:
        rake: list[Chips] = []
        for seat, (won, stated) in enumerate(zip(self._won, self._winnings, strict=True)):
            odd_chips = len(self._splitters) - 1 if seat in self._splitters else 0
            # Sources differ on whether winnings include a bet that nobody matched.
            due = won + self._returned[seat] if stated > won + odd_chips else won
            most = max(self._most_rake(won), self._short[seat]) if won and stated > 0 else 0
            if not -odd_chips <= due - stated <= most:
                raise self._wrong_winnings(f"the pots pay [{self._listed(self._won)}]")
            rake.append(due - stated)
        if sum(rake) < 0:
            raise self._wrong_winnings(f"the pots pay [{self._listed(self._won)}]")
        return rake if min(rake) >= 0 else []  # Otherwise an odd chip went another way.

    def _most_rake(self, pot: int) -> Chips:
        """Some rooms take a fixed sum for a jackpot too, however small the pot."""
        return MOST_RAKE * pot + self._history.game.stakes.min_bet

    def _wrong_stacks(self, how: str) -> BrokenGameError:
        assert self._stacks
        pairs = zip(self._view.stacks, self._stacks, strict=True)
        ours = self._listed([None if theirs is None else chips for chips, theirs in pairs])
        theirs = self._listed(self._stacks)
        return BrokenGameError(f"{how} [{ours}], but finishing_stacks has [{theirs}]")

    def _wrong_winnings(self, how: str) -> BrokenGameError:
        return BrokenGameError(f"{how}, but winnings has [{self._listed(self._winnings)}]")

    def _listed(self, amounts: Sequence[Chips | None]) -> str:
        return ", ".join(map(self._history.money, amounts))
