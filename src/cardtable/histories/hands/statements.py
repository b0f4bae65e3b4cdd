"""Does a site's own account of a hand come out to the chip?"""

import operator
from collections.abc import Sequence

from cardtable.errors import BrokenGameError
from cardtable.histories.hands.history import Chips
from cardtable.histories.hands.payouts import Payouts
from cardtable.support.words import listed


class StatedPayouts(Payouts):
    """Sites differ on who gets an odd chip, and on whose share the fees come from."""

    def check_finished(self) -> str:
        history = self._history
        assert history.statement
        if history.statement.sellers:
            self._pay_the_rest_to(history.statement.sellers, history.statement.fees or 0)
        won, paid = self._won, self._winnings
        if not paid:
            if not any(won):  # The only blind went back unmatched.
                return ""
            raise BrokenGameError("the hand is over, but nobody collects the pot")
        money, pot, kept = history.in_words, sum(won), sum(won) - sum(paid)
        if (stated := history.statement.pot) not in (None, pot):
            raise BrokenGameError(f"the bets come to {money(pot)}, but the pot is {money(stated)}")
        fees, rounding = history.statement.fees, history.statement.rounding
        least, most = (
            (0, self._most_rake(pot)) if fees is None else (fees - rounding, fees + rounding)
        )
        if not least <= kept <= most:
            raise BrokenGameError(
                f"the bets come to {money(pot)}, but {money(sum(paid))} is collected"
                + (f" and the fees are {money(fees)}" if fees else "")
            )
        short = [ours - theirs for ours, theirs in zip(won, paid, strict=True)]
        if (winners := len(won) - won.count(0)) > 1 or kept not in short:
            self._check_shares(short, kept, winners)
        self.rake = short if any(short) else ()
        return ""

    def check_unfinished(self) -> str:
        if self._winnings:
            raise BrokenGameError("a pot is collected before the hand is over")
        return super().check_unfinished()

    def _pay_the_rest_to(self, sellers: Sequence[int], fees: int) -> None:
        won, paid = self._won, self._history.winnings
        if whole := sum(won[seat] for seat in sellers):
            rest = max(sum(won) - fees - sum(paid), 0)
            shares = [rest * won[s] // whole if s in sellers else 0 for s in range(len(won))]
            shares[shares.index(max(shares))] += int(rest - sum(shares))
            self.forfeits, self._winnings = shares, [*map(operator.add, paid, shares)]

    def _check_shares(self, short: Sequence[Chips], kept: Chips, winners: int) -> None:
        history = self._history
        odd_chips = sum(len(pot.winners) for pot in self._pots) if winners > 1 else 0
        if all(chips % history.scale == 0 for chips in self._winnings):
            odd_chips *= history.scale  # Some tables have no coin below a whole unit.
        for won, paid, lack in zip(self._won, self._winnings, short, strict=True):
            if not -odd_chips <= lack <= kept + odd_chips or (paid and not won):
                ours, theirs = self._by_name(self._won), self._by_name(self._winnings)
                raise BrokenGameError(f"the cards give {ours}, but the site pays {theirs}")

    def _wrong_winnings(self, how: str) -> BrokenGameError:
        return BrokenGameError(f"{how}, but the site pays {self._by_name(self._winnings)}")

    def _by_name(self, amounts: Sequence[Chips]) -> str:
        pairs = zip(self._history.cards.labels, amounts, strict=True)
        return listed(
            f"{self._history.in_words(chips)} to {name}" for name, chips in pairs if chips
        )
