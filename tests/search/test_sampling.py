"""A sampled state agrees with all that the seat has seen, and tells nothing else."""

import random
from collections import Counter
from itertools import islice, permutations

import pytest
from scipy.stats import chisquare

from cardtable import Deck, Suit, chance_outcomes, information_set, load_game, sample_state
from cardtable import parse_cards as cards
from cardtable.engine.dealer import Dealer, SeededDealer
from cardtable.engine.referee import Referee
from cardtable.games import InputError, sample_hands
from tests.support import EXAMPLES, act, dealt

HEARTS, OH_HELL = str(EXAMPLES / "hearts.py"), str(EXAMPLES / "oh_hell.py")


def positions(game, deal, rng):
    """A referee at each choice of a random game."""
    referee = Referee(game, SeededDealer(1, deal))
    while not referee.result:
        if referee.waiting:
            yield referee
        for seat, choices in list(referee.waiting.items()):
            referee.answer(seat, rng.choice(choices))
        referee.advance()


def replayed(game, order, picks, moves):
    """The referee refuses any move that the cards would not have allowed."""
    referee = Referee(game, Dealer(order, picks))
    referee.advance()
    for seat, action in moves:
        referee.answer(seat, action)
        while not (referee.waiting or referee.result):
            referee.advance()
    return referee


def round_the_table(hands):
    return [card for row in zip(*hands, strict=True) for card in row]


def with_plays(state, plays):
    hands = [list(state.view(seat).hand) for seat in range(state.view(0).players)]
    for played in plays:
        hands[played.seat].append(played.action)
    return hands


@pytest.mark.parametrize("players", [2, 3, 4, 7, 13])
def test_a_sample_of_tricks_could_have_been_played(players):
    game, rng = load_game("tricks", players=players, trump="hearts"), random.Random(1)
    for referee in positions(game, 0, rng):
        view = referee.view(seat := rng.randrange(players))
        hands = with_plays(sample_state(game, view, rng), view.history)
        order, picks = [*round_the_table(hands), *view.spares], referee.record([]).dealer.picks
        assert replayed(game, order, picks, referee.actions).view(seat) == view


def test_a_sample_of_hearts_could_have_been_played():
    game, rng = load_game(HEARTS), random.Random(1)
    for referee in (each for deal in range(25) for each in positions(game, deal, rng)):
        view = referee.view(seat := rng.randrange(4))
        state = sample_state(game, view, rng)
        views, hands = [state.view(each) for each in range(4)], with_plays(state, view.history)
        hands = [
            [*(set(h) - set(v.received)), *v.passed] for h, v in zip(hands, views, strict=True)
        ]
        moves = [(v.seat, v.passed[n]) for n in range(len(view.passed)) for v in views]
        moves += [(played.seat, played.action) for played in view.history]
        assert replayed(game, round_the_table(hands), (), moves).view(seat) == view


def test_a_sample_of_oh_hell_could_have_been_played():
    game, rng = load_game(OH_HELL, rounds=7), random.Random(1)
    for referee in (each for deal in range(3) for each in positions(game, deal, rng)):
        view = referee.view(seat := rng.randrange(4))
        hands = with_plays(sample_state(game, view, rng), view.plays)
        earlier = [cards(word)[0] for word in referee.record([]).dealer.cards.split()]
        order = [*earlier[: -4 * view.size - 1], *round_the_table(hands), view.turned[-1]]
        assert replayed(game, order, (), referee.actions).view(seat) == view


def test_nobody_in_a_sample_of_ship_has_won_before():
    # Seat 1 starts with six spades and is fed six clubs, so its seventh card is neither.
    hands = ["2c 3c 4c 5c 6c 7c 2d", "2s 3s 4s 5s 6s 7s 3d", "2h 3h 4h 5h 6h 7h 4d"]
    hands.append("8h 9h Th 8s 9s Ts 5d")
    referee = dealt("ship", round_the_table(map(cards, hands)), players=4)
    for place in range(6):
        act(referee, *(hand.split()[place] for hand in hands))
    act(referee, "2d", "2c", "2s", "2h")
    view, rng = referee.view(0), random.Random(1)
    states = [sample_state(referee.game, view, rng) for _ in range(300)]
    unknown = {card for state in states for card in state.view(1).hand} - set(cards("3c4c5c6c7c2d"))
    assert {card.suit for card in unknown} == {Suit.DIAMONDS, Suit.HEARTS}


@pytest.mark.parametrize("name", ["tricks", "ship", "holdem", "leduc", HEARTS, OH_HELL])
def test_samples_differ_in_what_is_hidden_and_repeat_with_their_seed(name):
    referee = dealt(name)
    view = referee.view(0)

    def other_hand(seed):
        return sample_state(referee.game, view, random.Random(seed)).view(1).hand

    assert other_hand(1) == other_hand(1)
    assert len({other_hand(seed) for seed in range(30)}) >= 5


def test_a_sample_does_not_carry_the_real_deck():
    referee, rng = dealt("holdem", players=2), random.Random(1)
    flops = set()
    for _ in range(20):
        state = sample_state(referee.game, referee.view(1), rng)
        while not state.view(1).board:
            state.step({seat: choices[1] for seat, choices in state.asks().items()})
        flops.add(state.view(1).board)
    act(referee, "call", "check")
    assert len(flops) == 20
    assert referee.view(1).board not in flops


def test_a_spectator_can_sample_too():
    for name in ("tricks", "ship", "holdem", "two-match", "kuhn", HEARTS, OH_HELL):
        referee = dealt(name)
        view = referee.view(None)
        assert sample_state(referee.game, view, random.Random(1)).view(None) == view


def test_wrong_arguments_are_explained():
    referee, rng = dealt("holdem"), random.Random(1)
    with pytest.raises(InputError, match="needs a game"):
        sample_state("holdem", referee.view(0), rng)
    with pytest.raises(InputError, match="not a view of holdem for 2"):
        sample_state(load_game("holdem", players=2), referee.view(0), rng)
    with pytest.raises(InputError, match="with these options"):
        sample_state(load_game("holdem", stack=50), referee.view(0), rng)
    with pytest.raises(InputError, match="rng must be"):
        sample_state(referee.game, referee.view(0), 7)


def test_every_deal_that_fits_is_equally_likely():
    deck, rng = cards("2c 3c 2d 3d 2h 2s"), random.Random(1)
    lacking = [{Suit.CLUBS}, {Suit.DIAMONDS, deck[4]}]

    def fits(hands):
        return not any(
            {card, card.suit} & no for h, no in zip(hands, lacking, strict=False) for card in h
        )

    deals = {(frozenset(p[:2]), frozenset(p[2:4]), frozenset(p[4:5])) for p in permutations(deck)}
    drawn = Counter(
        tuple(map(frozenset, sample_hands(deck, [2, 2, 1], rng, lacking=lacking)))
        for _ in range(6000)
    )
    assert set(drawn) == set(filter(fits, deals))
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_hands_that_cannot_be_dealt_are_refused():
    rng = random.Random(1)
    with pytest.raises(InputError, match="no deal"):
        sample_hands(cards("2c 3c 2d"), [2, 1], rng, lacking=[{Suit.CLUBS}])
    with pytest.raises(InputError, match="from 3 cards"):
        sample_hands(cards("2c 3c 2d"), [2, 2], rng)


def test_the_key_ignores_what_the_seat_cannot_see():
    one, other = (dealt("holdem", top, players=2) for top in ("Ah Kd Ac Kc", "Ah Qd Ac Qc"))
    assert information_set(one.view(0)) == information_set(other.view(0))
    assert information_set(one.view(1)) != information_set(other.view(1))


def test_the_chance_outcomes_of_a_turn_card():
    referee = dealt("holdem", players=2)
    act(referee, "call", "check", "check")
    state = sample_state(referee.game, referee.view(1), random.Random(1))
    ((certain, state),) = chance_outcomes(state, {1: state.asks()[1][1]})
    outcomes = list(chance_outcomes(state))
    out = {*state.view(0).hand, *state.view(1).hand, *state.view(0).board}
    assert certain == 1
    assert sorted(after.view(0).board[3] for _, after in outcomes) == sorted(set(Deck()) - out)
    assert [chance for chance, _ in outcomes] == pytest.approx([1 / 45] * 45)
    assert len(state.view(0).board) == 3


@pytest.mark.parametrize("name", ["tricks", "ship", "holdem", "two-match", HEARTS, OH_HELL])
def test_a_whole_deal_is_listed_lazily(name):
    game = load_game(name)
    first = list(islice(chance_outcomes(game.start(Dealer.shuffled(Deck(), random.Random(1)))), 5))
    seen = {tuple(state.view(seat) for seat in range(game.players)) for _, state in first}
    assert len(seen) > 1
    assert len({chance for chance, _ in first}) == 1


def test_chance_outcomes_need_the_answers():
    referee = dealt("kuhn")
    with pytest.raises(InputError, match=r"seats \[0\]"):
        chance_outcomes(sample_state(referee.game, referee.view(0), random.Random(1)))
