"""Spades, for two teams of two. Partners sit opposite each other.

Everyone gets 13 cards, and bids in turn how many tricks they will take. The first bidder leads.
Follow suit if you can. Spades are trumps, and may not be led until one has been played on
another suit, unless you hold nothing else.

A team that takes as many tricks as its two bids scores ten for each trick bid, and one for each
trick over, which is a bag. Every tenth bag costs 100. A team that falls short loses ten for each
trick bid.

A bid of 0 is nil. It scores 100 if you take no trick, and otherwise loses 100. Your tricks still
count for your team.

The game ends when a team reaches the target score, or is that far below zero. The higher wins.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.cards import Card, Suit
from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event
from cardtable.engine.options import option
from cardtable.engine.player import Player
from cardtable.errors import whole_number
from cardtable.games.spades.bots import SpadesHeuristic, SpadesSearch
from cardtable.games.spades.encoding import SpadesEncoding
from cardtable.games.spades.rules import (
    SEATS,
    TEAMS,
    DealScored,
    Move,
    SpadesBid,
    SpadesState,
    SpadesView,
    plays_in,
)
from cardtable.kit.game import Game
from cardtable.kit.tricks import Played, TrickWon, trick_prompt, trick_zones
from cardtable.support.words import listed

_WORST_DEAL, _BEST_DEAL = 400, 230  # Under two failed nils with their bags, and 13 beside a nil.


@dataclass(frozen=True, kw_only=True)
class Spades(Game[SpadesView, Move]):
    """Bid with a partner, and make your contract."""

    name, score_unit, seats = "spades", "points", range(SEATS, SEATS + 1)
    teams = TEAMS
    advisor = SpadesSearch

    players: int = option(SEATS, "always 4")
    target: int = option(500, "the score that ends the game")
    deals: int = option(30, "the most that are played")

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number("target", self.target, 1, 10_000)
        whole_number("deals", self.deals, 1, 1000)

    def start(self, dealer: Dealer) -> SpadesState:
        return SpadesState(self.target, self.deals, dealer)

    def sample_state(self, view: SpadesView, rng: random.Random) -> SpadesState:
        return SpadesState.sampled(self.target, self.deals, view, rng)

    def score_range(self) -> tuple[int, int]:
        lowest = min(_WORST_DEAL * self.deals, self.target + _WORST_DEAL)
        return -lowest, min(_BEST_DEAL * self.deals, self.target + _BEST_DEAL)

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": SpadesHeuristic, "search": SpadesSearch}

    def encoding(self) -> SpadesEncoding:
        return SpadesEncoding(self.target)

    def prompt(self, view: SpadesView) -> str:
        if None in view.bids:
            return "How many tricks will you take? 0 is nil"
        return trick_prompt(view.hand, view.trick)

    def why_illegal(self, view: SpadesView, choices: Choices[Move], action: Move) -> str:
        if not isinstance(action, Card):
            return f"bid {action}, which is not from 0 to 13"
        if action not in view.hand:
            return f"played {action}, which is not in the hand"
        if view.trick:
            return f"played {action} while holding {view.trick[0].action.suit}"
        return f"led {action} before spades were broken"

    def scene(self, view: SpadesView) -> Scene:
        zones = [
            *trick_zones(plays_in(view), SEATS, Suit.SPADES),
            Zone("hand", view.hand, view.seat),
        ]
        counters = []
        for seat, bid in enumerate(view.bids):
            taken = "" if bid is None else f"{view.tricks_won[seat]} of {bid or 'nil'}"
            counters += [
                Counter("tricks", taken, seat),
                Counter("points", view.scores[seat % 2], seat),
            ]
        ours = (view.seat or 0) % 2
        bags = f"{view.bags[ours]} to {view.bags[1 - ours]}"
        return Scene(
            f"Deal {view.deal}, playing to {self.target}",
            tuple(zones),
            (*counters, Counter("bags", bags)),
        )

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        teams = [listed(names[seat] for seat in team) for team in TEAMS]
        match event:
            case SpadesBid(seat, tricks):
                return f"{names[seat]} bids {tricks or 'nil'}."
            case Played(seat, card):
                return f"{names[seat]} plays {card}."
            case TrickWon(seat):
                return f"{names[seat]} takes the trick."
            case DealScored(points, scores):
                each = zip(teams, points, scores, strict=True)
                return " ".join(f"{team} score {gain}, and have {has}." for team, gain, has in each)
            case End(scores, winners) if len(winners) == len(TEAMS[0]):
                team = winners[0] % 2
                return f"{teams[team]} win, by {scores[team]} to {scores[1 - team]}."
            case End(_, winners):
                return "The teams are level." if winners else "Nobody wins."
        return None
