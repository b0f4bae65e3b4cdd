"""What statistics need of a hand. It is worked out wherever the hand is judged."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b

import msgspec
from msgspec import Struct

from cardtable.cards import Card
from cardtable.display.money import currency_code
from cardtable.engine.events import Dealt, Event
from cardtable.engine.record import AMOUNT, Origin, Record
from cardtable.errors import printable
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import Board, DealtUp
from cardtable.histories.format import Verdict
from cardtable.histories.sites.pokernow import POKERNOW
from cardtable.poker.ranges.starting_hands import class_of
from cardtable.tracker.all_ins import AllIn, all_in_of
from cardtable.tracker.decisions import PreflopDecision, decisions_of
from cardtable.tracker.plays import SeatPlay, plays_of

HOME_GAME = f"{POKERNOW.name} chips"
TOURNAMENT_CHIPS = "tournament chips"
NOT_POKER, UNFINISHED = "the game is not poker", "the hand has no known end"

_NO_ORIGIN = Origin()


class PreflopFacts(Struct, frozen=True, gc=False):
    """`ante` is all the antes, in big blinds. A plain hand has two blinds and nothing more."""

    ante: float
    is_raked: bool
    is_plain: bool
    decisions: list[PreflopDecision]


class HandFacts(Struct, frozen=True, kw_only=True, gc=False):
    """`money` is a currency or a kind of chips. Amounts are in its hundredths, in which floats add
    up exactly, and `unit` is a chip. The sequences go by seat.

    `id` is the site's number for the hand, or else is made of the `identity`.
    """

    id: str
    identity: bytes
    site: str
    time: int
    money: str
    unit: float
    big_blind: float
    game: str  # Such as "no-limit omaha hi-lo".
    game_names: str  # Such as "omaha omaha-hi-lo".
    tournament: str
    pot_type: str
    board: str
    hero: int | None
    names: Sequence[str]
    ids: Sequence[str]
    plays: Sequence[SeatPlay]
    cards: Sequence[str]
    nets: Sequence[float]
    rakes: Sequence[float]
    stacks: Sequence[int]
    all_in: AllIn | None
    preflop: PreflopFacts | None
    record: bytes


def facts_of(verdict: Verdict, with_decisions: bool = False) -> HandFacts | str:
    """Or why the game is left out."""
    game, events = verdict.game, verdict.events
    if not isinstance(game, Poker):
        return NOT_POKER if game else UNFINISHED
    assert verdict.record
    record = verdict.record()
    if not record.result:
        return UNFINISHED
    origin, line = record.origin or _NO_ORIGIN, msgspec.json.encode(record)
    is_showdown, unit = record.result.ending == "showdown", _unit(record.unit)
    pot_type, plays, still_in = plays_of(game, events, is_showdown)
    cards, holdings, board = _cards(game, events)
    big_blind, money = _big_blind(game, origin), _money(record.currency, origin)
    nets, rakes = _results(record, record.result.scores, unit)
    if verdict.identity:
        identity = verdict.identity.to_bytes(11)
    else:  # Two games of one file may be alike.
        identity = blake2b(line + verdict.place.encode(errors="replace"), digest_size=11).digest()
    return HandFacts(
        id=printable(origin.hand) or identity.hex()[:12],
        identity=identity,
        site=printable(origin.site),
        time=seconds_of(origin.time),
        money=money,
        unit=unit,
        big_blind=big_blind * unit,
        game=f"{game.betting} {game.variant_name.replace('-hi-lo', ' hi-lo')}",
        game_names=f"{game.name} {game.variant_name}",
        tournament=origin.tournament and printable(f"{origin.site} {origin.tournament}".strip()),
        pot_type=pot_type,
        board=board,
        hero=origin.hero,
        names=_names(record.players, origin.ids),
        ids=[*map(printable, origin.ids)] if origin.ids else ("",) * game.players,
        plays=plays,
        cards=cards,
        nets=nets,
        rakes=rakes,
        stacks=game.stakes.stacks,
        all_in=all_in_of(game, events, still_in) if is_showdown else None,
        preflop=_preflop(game, record, events, holdings) if with_decisions else None,
        record=line,
    )


def preflop_of(game: Poker, record: Record, events: Sequence[Event]) -> PreflopFacts | None:
    """If anybody's two cards are known. The hand need not be finished."""
    return _preflop(game, record, events, _cards(game, events)[1])


def _preflop(
    game: Poker, record: Record, events: Sequence[Event], holdings: dict[int, str]
) -> PreflopFacts | None:
    if not holdings:
        return None
    origin = record.origin or _NO_ORIGIN
    big_blind, money = _big_blind(game, origin), _money(record.currency, origin)
    is_raked = bool(record.rake or origin.site) and money not in (HOME_GAME, TOURNAMENT_CHIPS)
    decisions = decisions_of(game, events, holdings, big_blind)
    return PreflopFacts(sum(game.stakes.antes) / big_blind, is_raked, _is_plain(game), decisions)


def heroes_of(hands: Sequence[HandFacts]) -> set[tuple[str, str]]:
    """The user's sites, and their names there."""
    return {(hand.site, hand.names[hand.hero]) for hand in hands if hand.hero is not None}


def seconds_of(time: str) -> int:
    """Since the year 1. No time is 0."""
    try:
        since = datetime.fromisoformat(time[:19]) - datetime.min
        return since.days * 86_400 + since.seconds
    except (ValueError, TypeError):
        return 0


def time_of(seconds: int) -> str:
    return (datetime.min + timedelta(seconds=int(seconds))).isoformat() if seconds else ""


def _results(record: Record, scores: Sequence[int], unit: float) -> tuple[list[float], list[float]]:
    nets, rakes = [score * unit for score in scores], [0.0] * len(scores)
    if record.rake:
        rakes = [*map(_hundredths, record.rake)]
        nets = [net - rake for net, rake in zip(nets, rakes, strict=True)]
    for seat, amount in enumerate(record.side_payments):
        nets[seat] += _hundredths(amount)
    return nets, rakes


def _cards(game: Poker, events: Sequence[Event]) -> tuple[list[str], dict[int, str], str]:
    """The cards that each seat began with, the classes of those that are two, and the board."""
    first, board = game.variant.streets[0], ""
    dealt: dict[int, tuple[Card, ...]] = {}
    for event in events:
        if type(event) is Dealt:
            dealt.setdefault(event.seat, event.cards)
        elif type(event) is Board and event.run < 2:
            board += "".join(map(str, event.cards))
        elif first.up and type(event) is DealtUp and len(dealt.get(event.seat, ())) == first.down:
            dealt[event.seat] += event.cards
    cards, holdings = [""] * game.players, {}
    for seat, own in dealt.items():
        if len(own) == 2 == game.variant.hand_size:
            cards[seat], holdings[seat] = _two_cards(own)
        elif len(own) > 2:
            cards[seat] = "".join(map(str, own))
    return cards, holdings, board


@lru_cache(maxsize=52 * 51)
def _two_cards(cards: tuple[Card, ...]) -> tuple[str, str]:
    high, low = max(cards), min(cards)
    return f"{high}{low}", class_of((high, low))


def _names(names: Sequence[str], ids: Sequence[str]) -> Sequence[str]:
    if ids:
        names = [name.removesuffix(f" @ {each}") for name, each in zip(names, ids, strict=True)]
    return names if "".join(names).isprintable() else [*map(printable, names)]


@lru_cache(maxsize=1024)
def _hundredths(amount: str) -> float:
    return float(100 * Decimal(amount))


@lru_cache(maxsize=16)
def _unit(text: str) -> float:
    return (_hundredths(text) if re.fullmatch(AMOUNT, text) else 0) or 100.0


def _big_blind(game: Poker, origin: Origin) -> int:
    """On a site, the player in the big blind may have straddled over it."""
    big_blind, least = game.stakes.big_blind, game.stakes.min_bet
    return (min(big_blind, least) if origin.site else big_blind) or least


def _is_plain(game: Poker) -> bool:
    match (stakes := game.stakes).blinds:
        case (_, _, "small blind"), (_, _, "big blind"):
            return stakes.big_blind <= stakes.min_bet and not stakes.dead_money
    return False


def _money(currency: str, origin: Origin) -> str:
    return TOURNAMENT_CHIPS if origin.tournament else _cash(currency, origin.site)


@lru_cache(maxsize=64)
def _cash(currency: str, site: str) -> str:
    return printable(currency_code(currency) or f"{site} chips".strip())
