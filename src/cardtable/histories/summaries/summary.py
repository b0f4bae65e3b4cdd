"""What one tournament cost a player, and what it paid."""

from decimal import Decimal

from msgspec import Struct

_NOTHING = Decimal(0)


class TournamentSummary(Struct, frozen=True, kw_only=True):
    """`site` and `id` are as in the tournament's hands, and `time` is its start, in ISO form.

    One entry costs `buy_in`, `bounty` and `fee` together. `entries` counts re-entries too, and
    `rebuys` is all that was paid for rebuys and add-ons, and `rebuy_fees` the part of that which
    is stated as a fee. `currency` is empty for play money.
    `prize` and `bounties` are cash. `tickets` is the stated worth of the tickets that were won,
    and `won_ticket` holds also when no worth is stated. `None` is not stated.
    """

    site: str
    id: str
    name: str
    time: str
    player: str = ""
    currency: str = ""
    buy_in: Decimal = _NOTHING
    bounty: Decimal = _NOTHING
    fee: Decimal = _NOTHING
    entries: int = 1
    rebuys: Decimal = _NOTHING
    rebuy_fees: Decimal = _NOTHING
    entrants: int | None = None
    place: int | None = None
    prize: Decimal = _NOTHING
    bounties: Decimal = _NOTHING
    tickets: Decimal = _NOTHING
    won_ticket: bool = False

    @property
    def cost(self) -> Decimal:
        return self.entries * (self.buy_in + self.bounty + self.fee) + self.rebuys

    @property
    def fees(self) -> Decimal:
        return self.entries * self.fee + self.rebuy_fees

    @property
    def winnings(self) -> Decimal:
        return self.prize + self.bounties + self.tickets

    @property
    def profit(self) -> Decimal:
        return self.winnings - self.cost

    @property
    def is_in_the_money(self) -> bool:
        """Bounties alone do not count."""
        return bool(self.prize or self.won_ticket)
