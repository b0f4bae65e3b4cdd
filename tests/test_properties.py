"""The one property suite over every game, and proof that it catches planted faults."""

from dataclasses import dataclass

import pytest
from msgspec.structs import replace

from cardtable import Deck, Suit, load_game
from cardtable.catalog.games import game_classes
from cardtable.engine.events import Dealt
from cardtable.games.poker.family import Holdem
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.state import PokerState
from cardtable.games.tricks.game import Tricks
from cardtable.games.tricks.rules import TricksState
from cardtable.testing import check_game

GAMES = [
    load_game("tricks"),
    load_game("tricks", players=2, trump="clubs"),
    load_game("tricks", players=5, trump="random"),
    load_game("tricks", players=27),
    load_game("tricks", players=52),
    load_game("ship", max_rounds=20),
    load_game("ship", players=7, max_rounds=5),
    load_game("spades", deals=2),
    load_game("two-match"),
    load_game("two-match", piles=14),
    load_game("holdem"),
    load_game("holdem", players=2, stack=(1, 9), ante=1),
    load_game("holdem", players=4, stack=(3, 40, 9, 21), ante=4, betting="pot-limit", button=1),
    load_game("holdem", players=10, stack=tuple(range(1, 40, 4)), betting="fixed-limit"),
    load_game("holdem", players=5, stack=(9, 30, 3, 30, 14), straddles=4, big_blind_ante=5),
    load_game("holdem", players=3, stack=(9, 30, 15), mucking=True, posts=(0, 0, 2)),
    load_game("holdem", players=3, stack=(4, 9, 14), runs=3),
    load_game("omaha", players=4, stack=(5, 9, 30, 14), hi_lo=True, runs=2),
    load_game("omaha", players=7, stack=8, hole_cards=6, runs=3, bomb_pot=True, ante=5),
    load_game("omaha-hi-lo", players=3, stack=(5, 9, 14)),
    load_game("stud-hi-lo", players=3, stack=(5, 9, 14)),
    load_game("short-deck", players=10, stack=9, betting="fixed-limit", runs=2),
    load_game("stud", players=8, stack=(1, 2, 3, 4, 9, 9, 2, 1), hi_lo=True),
    load_game("stud", players=3, stack=60, betting="pot-limit", mucking=True),
    load_game("razz", players=2, stack=40, betting="no-limit", ante=0),
    load_game("draw", players=9, stack=2),
    load_game("deuce-seven", players=6, stack=(2, 2, 3, 2, 9, 30), draws=3),
    load_game("badugi", players=3, stack=30, mucking=True),
    load_game("kuhn"),
    load_game("leduc"),
]


def conserved_in_tricks(game, views):
    first = views[0]
    held = [card for view in views for card in view.hand]
    assert sorted([*held, *first.trick, *first.played, *first.spares]) == list(Deck())
    assert sum(first.tricks_won) * game.players == len(first.played)


def conserved_in_poker(game, views):
    first = views[0]
    cards = [*first.board, *(card for view in views for card in view.hand + view.up[view.seat])]
    assert len(set(cards) & set(game.variant.deck)) == len(cards) >= 2 * game.players
    assert sum(first.stacks) + first.pot == sum(game.stakes.stacks)
    assert min(first.stacks) >= 0
    assert first.pot >= sum(first.bets)


def conserved_in_ship(game, views):
    assert len({card for view in views for card in view.hand}) == 7 * game.players
    assert {len(view.hand) for view in views} == {7}


def conserved_in_two_match(game, views):
    assert len({card for pile in views[0].piles for card in pile.cards}) == views[0].dealt


def conserved_in_small_poker(game, views):
    cards = [*views[0].board, *views[0].hand, *views[1].hand]
    assert len(set(cards) & set(game.structure.deck)) == len(cards)
    assert sum(views[0].paid) == 2 + sum(bet.chips for bet in views[0].history)


def conserved_in_spades(game, views):
    held = [card for view in views for card in view.hand]
    played = [entry.action for entry in views[0].history if entry.kind == "action"]
    assert sorted(held + played) == list(Deck())
    assert sum(views[0].tricks_won) == len(played) // 4


CONSERVED = {
    "spades": conserved_in_spades,
    "kuhn": conserved_in_small_poker,
    "leduc": conserved_in_small_poker,
    "tricks": conserved_in_tricks,
    "ship": conserved_in_ship,
    "two-match": conserved_in_two_match,
}


def test_no_game_is_left_out():
    assert {game.name for game in GAMES} == {game.name for game in game_classes()}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.name}-{game.players}")
def test_properties(game):
    conserved = conserved_in_poker if isinstance(game, Poker) else CONSERVED[game.name]
    games = 40 if game.name == "holdem" else 8 if game.score_unit == "chips" else 4
    check_game(game, games=games, invariant=lambda views: conserved(game, views))


class CountsHearts(TricksState):
    def view(self, seat):
        """No card leaks, only a count."""
        hearts = len(self._hands[0][Suit.HEARTS])
        return replace(super().view(seat), tricks_won=(hearts, 0, 0, 0, 0))


class DealsFaceUp(TricksState):
    def step(self, answers):
        events = super().step(answers)
        return [replace(e, audience=None) if isinstance(e, Dealt) else e for e in events]


class SharesHands(TricksState):
    def copy(self):
        twin = super().copy()
        twin._hands = list(self._hands)
        return twin


class PeeksAtTheDeck(PokerState):
    def view(self, seat):
        return replace(super().view(seat), discards=self._dealer.copy().deal(1))


class ShowsTheSpares(TricksState):
    def step(self, answers):
        """No event turns them up, so they lie face down, yet the view has them."""
        return [event for event in super().step(answers) if event.kind != "spares"]


class Unannotated(TricksState):
    def view(self, seat):
        return replace(super().view(seat), played=list(self._played))


def planted(state):
    @dataclass(frozen=True, kw_only=True)
    class FaultyTricks(Tricks):
        def start(self, dealer):
            return state(self.players, self.trumps, dealer)

    @dataclass(frozen=True, kw_only=True)
    class FaultyHoldem(Holdem):
        def start(self, dealer):
            return state(self.variant, self.stakes, dealer)

    return FaultyTricks(players=5) if issubclass(state, TricksState) else FaultyHoldem()


@pytest.mark.parametrize(
    ("state", "where"),
    [
        (CountsHearts, r"view\."),
        (DealsFaceUp, r"Dealt\("),
        (ShowsTheSpares, r"view\.spares"),
        (PeeksAtTheDeck, r"view\.discards"),
    ],
)
def test_a_planted_leak_is_caught(state, where):
    with pytest.raises(AssertionError, match=f"told about hidden cards by {where}"):
        check_game(planted(state), games=3)


def test_a_shallow_copy_is_caught():
    with pytest.raises(AssertionError, match="not independent"):
        check_game(planted(SharesHands), games=1)


def test_a_view_that_would_not_reach_a_bots_process_is_caught():
    with pytest.raises(AssertionError, match="through JSON"):
        check_game(planted(Unannotated), games=1)
