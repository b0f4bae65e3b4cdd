"""The little that statistics need of a hand. It is worked out wherever the hand is judged."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from cardtable.display.money import currency_code
from cardtable.engine.events import Dealt
from cardtable.engine.record import AMOUNT, Origin
from cardtable.games.poker.game import Poker
from cardtable.histories.format import Verdict
from cardtable.histories.sites.pokernow import POKERNOW
from cardtable.poker.ranges.starting_hands import class_of
from cardtable.tracker.all_ins import AllIn, all_in_of
from cardtable.tracker.habits import HandAsPlayed
from cardtable.tracker.win_rate import at_stake

HOME_GAME = f"{POKERNOW.name} chips"
TOURNAMENT_CHIPS = "tournament chips"
NOT_POKER, UNFINISHED, FILTERED = "not poker", "unfinished", "filtered"

_NO_ORIGIN = Origin()


class SeatFacts(NamedTuple):
    seat: int
    name: str
    id: str  # If the site has them.
    position: str
    starting_hand: str  # Such as AKs, if it is two known cards.
    net: Decimal
    at_stake: float  # In big blinds.
    chances: int
    did: int


class HandFacts(NamedTuple):
    """`money` is a currency or a kind of chips, and `unit` what one chip is worth in it."""

    money: str
    unit: Decimal
    big_blind: Decimal
    game: str
    tournament: str
    time: str
    hero: int | None
    seats: list[SeatFacts]
    others: tuple[str, ...]  # The names, if none of them was asked for.
    all_in: AllIn | None
    rake: float  # In chips.
    record: str


@dataclass(frozen=True)
class HandFilter:
    """`players` are in lower case, and with none it is the hero. Dates are as 2025-08-31."""

    players: frozenset[str] = frozenset()
    games: frozenset[str] = frozenset()
    since: str = ""
    until: str = ""
    with_records: bool = False

    def facts_of(self, verdict: Verdict) -> HandFacts | str:
        """Or why the game is left out."""
        game = verdict.game
        if not isinstance(game, Poker):
            return NOT_POKER if game else UNFINISHED
        assert verdict.record
        record = verdict.record()
        origin = record.origin or _NO_ORIGIN
        if not record.result:
            return UNFINISHED
        is_other_game = self.games and self.games.isdisjoint((game.name, game.variant_name))
        if is_other_game or not self._is_in_time(origin.time[:10]):
            return FILTERED
        money = _money(record.currency, origin)
        unit = Decimal(record.unit if re.fullmatch(AMOUNT, record.unit) else 1) or Decimal(1)
        wanted = self._seats(record.players, origin.hero, money)
        play = HandAsPlayed(game)
        play.follow(verdict.events, record.result.ending)
        hands = {e.seat: e.cards for e in verdict.events[:32] if isinstance(e, Dealt)}
        seats, big_blind = [], _big_blind(game, origin)
        for seat in wanted:
            net = record.result.scores[seat] * unit
            net -= Decimal(record.rake[seat]) if record.rake else 0
            net += Decimal(record.side_payments[seat]) if record.side_payments else 0
            cards = hands.get(seat, ()) if game.variant.hand_size == 2 else ()
            hand = class_of((max(cards), min(cards))) if len(cards) == 2 else ""
            who = record.players[seat], origin.ids[seat] if origin.ids else ""
            result = net, at_stake(game.stakes, seat, big_blind)
            habits = play.chances[seat], play.did[seat]
            seats.append(SeatFacts(seat, *who, play.positions[seat], hand, *result, *habits))
        all_in = None
        if record.result.ending == "showdown" and not {*wanted}.isdisjoint(play.still_in):
            all_in = all_in_of(game, verdict.events, play.still_in)
        return HandFacts(
            money,
            unit,
            big_blind * unit,
            f"{game.betting} {game.variant_name.replace('-hi-lo', ' hi-lo')}",
            origin.tournament and f"{origin.site} {origin.tournament}".strip(),
            origin.time,
            origin.hero,
            seats,
            () if seats else record.players,
            all_in,
            float(sum(map(Decimal, record.rake)) / unit) if all_in else 0,
            record.to_json() if self.with_records and any(each.net for each in seats) else "",
        )

    def _is_in_time(self, day: str) -> bool:
        return not (self.since or self.until) or bool(
            day and self.since <= day <= (self.until or day)
        )

    def _seats(self, names: tuple[str, ...], hero: int | None, money: str) -> list[int]:
        """A home game's ledger needs everyone."""
        if money == HOME_GAME or (hero is None and not self.players):
            return [*range(len(names))]
        if self.players:
            return [seat for seat, name in enumerate(names) if name.casefold() in self.players]
        return [] if hero is None else [hero]


def _big_blind(game: Poker, origin: Origin) -> int:
    """On a site, the player in the big blind may have straddled over it."""
    big_blind, least = game.stakes.big_blind, game.stakes.min_bet
    return (min(big_blind, least) if origin.site else big_blind) or least


def _money(currency: str, origin: Origin) -> str:
    if origin.tournament:
        return TOURNAMENT_CHIPS
    return currency_code(currency) or f"{origin.site} chips".strip()
