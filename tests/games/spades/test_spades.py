import random

import pyspiel
import pytest

import cardtable
from cardtable import Card, Suit
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.games.spades.scoring import score_deal
from cardtable.testing import check_game
from tests.support import act, dealt


def test_it_has_the_properties():
    check_game(cardtable.load_game("spades", deals=2), games=4)


@pytest.mark.parametrize(
    ("bids", "won", "bags", "expected"),
    [
        ((3, 4), (5, 4), 0, (72, 2)),
        ((3, 4), (1, 5), 3, (-70, 3)),
        ((3, 4), (5, 5), 8, (-27, 1)),
        ((0, 4), (0, 4), 0, (140, 0)),
        ((0, 4), (1, 3), 0, (-60, 0)),
        ((0, 0), (6, 7), 9, (-387, 2)),
    ],
)
def test_a_deals_score(bids, won, bags, expected):
    assert score_deal(bids, won, bags) == expected


def test_random_deals_agree_with_openspiel():
    theirs, rng = pyspiel.load_game("spades"), random.Random(1)
    start = theirs.new_initial_state()
    numbers = {Card.parse(start.action_to_string(number)): number for number in range(52)}
    numbers |= {bid: 52 + bid for bid in range(14)}
    for deal in range(300):
        referee = Referee(cardtable.load_game("spades", deals=1), SeededDealer(1, deal))
        referee.advance()
        first, state = referee.view(0).first, theirs.new_initial_state()
        seats = [(first + place) % 4 for place in range(4)]  # Its first player always starts.
        for cards in zip(*(referee.view(seat).hand for seat in seats), strict=True):
            for card in cards:
                state.apply_action(numbers[card])
        while not referee.result:
            ((seat, choices),) = referee.waiting.items()
            assert seats[state.current_player()] == seat
            view, legal = referee.view(seat), state.legal_actions()
            if None in view.bids:
                move = rng.randrange(6)  # It keeps a team's bids to 13 in all.
            else:
                allowed = [card for card in view.hand if numbers[card] in legal]
                # OpenSpiel 2.0.2 goes on barring a lead of spades after they are broken.
                is_free = view.are_spades_broken and not view.trick
                assert list(choices) == list(view.hand if is_free else allowed)
                move = rng.choice(allowed)
            state.apply_action(numbers[move])
            act(referee, move)
        assert [referee.result.scores[seat] for seat in seats] == state.returns()


def test_deals_go_on_to_the_target():
    game = cardtable.load_game("spades", target=150)
    record = cardtable.play(game, ["heuristic"] * 4, seed=1)
    scores, winners = record.result.scores, record.result.winners
    assert len(record.actions) > 56
    assert scores[:2] == scores[2:]
    assert scores[winners[0]] >= 150 > scores[1 - winners[0]]
    assert winners[1] == winners[0] + 2


def test_spades_are_not_led_until_they_are_broken():
    referee = dealt("spades", deals=1)
    act(referee, "nil", 3, 3, 3)
    (seat,) = referee.waiting
    spade = referee.view(seat).hand[-1]
    with pytest.raises(ValueError, match=f"led {spade} before spades were broken"):
        referee.answer(seat, spade)
    while not referee.result:
        view = referee.view(min(referee.waiting))
        suits = [entry.action.suit for entry in view.history[4:]]
        ruffs = (suit is Suit.SPADES is not suits[n - n % 4] for n, suit in enumerate(suits))
        assert view.are_spades_broken == any(ruffs)
        act(referee, referee.waiting[view.seat][-1])


def test_a_hint_says_what_to_expect(cli, monkeypatch):
    monkeypatch.setattr(cardtable.SearchPlayer, "effort", 100)
    ran = cli("play", "spades", "--seed", 1, keys="hint\nquit\n")
    assert "after this deal, going by" in ran.err
    assert "your partner" in ran.out
