import random

from cardtable import Suit, advise, load_game, match, parse_cards, play
from cardtable.engine.choices import CardChoices
from cardtable.games.ship.rules import Passed, ShipView, known_hands
from tests.support import act, dealt


def advice_in(hand, *rounds, seed=0):
    """For seat 0 of four. Each round lists the cards passed, by seat."""
    history = tuple(
        Passed(seat, card, number, (seat + 1) % 4)
        for number, cards in enumerate(rounds, 1)
        for seat, card in enumerate(parse_cards(cards))
    )
    view = ShipView(0, 4, parse_cards(hand), history, len(rounds) + 1)
    return advise(load_game("ship", players=4), view, CardChoices(view.hand), seed=seed)


def test_one_card_short_it_passes_the_odd_one():
    best, second, *_ = advice_in("2h 3h 4h 9c 5h 6h 7h")
    assert str(best.action) == "9c"
    assert "collect hearts" in best.reason
    assert best.estimate > second.estimate


def test_it_leaves_a_suit_that_the_player_before_it_keeps():
    # Seat 3 is handed four hearts, keeps them, and passes on spades and clubs.
    rounds = "2c 2d 9h 2s", "3c 3d Th 5c", "5c 4d Jh 3s", "4c 5d Qh 4s"
    best = advice_in("2h 3h 4h 5h 2s 3s 4s", *rounds)[0]
    assert best.action.suit is Suit.HEARTS
    assert "change to spades" in best.reason


def test_in_a_deadlock_it_sooner_or_later_gives_up_a_card_of_its_long_suit():
    # The same four clubs go round and round.
    clubs = ["2c", "3c", "4c", "5c"]
    rounds = [" ".join(clubs[(seat - n) % 4] for seat in range(4)) for n in range(12)]
    firsts = [advice_in("2h 3h 4h 5h 6h 7h 2c", *rounds, seed=seed)[0] for seed in range(20)]
    breaks = [each.action.suit for each in firsts if "deadlock" in each.reason]
    assert 0 < len(breaks) < 20
    assert set(breaks) == {Suit.HEARTS}


def test_the_cards_that_it_places_are_really_there():
    referee, rng = dealt("ship", seed=3), random.Random(3)
    for _ in range(5 * 12):
        act(referee, rng.choice(next(iter(referee.waiting.values()))))
    known = known_hands(referee.view(2))
    assert all(
        len(cards) > 2 and set(cards) <= set(referee.view(s).hand) for s, cards in enumerate(known)
    )


def test_experts_finish_deals_on_which_auto_players_stall():
    game = load_game("ship", max_rounds=80)
    seeds = [s for s in range(60) if not play(game, ["heuristic"] * 5, seed=s).result.winners]
    assert len(seeds) >= 5
    assert all(play(game, ["expert"] * 5, seed=seed).result.winners for seed in seeds)


def test_it_beats_random_players():
    game = load_game("ship", players=4)
    standings = match(game, ["expert", *["random"] * 3], games=20, seed=1, workers=1)
    assert standings.players[0].win_share > 0.8
