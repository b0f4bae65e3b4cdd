"""The whole trees of Kuhn and Leduc poker, walked with the public hooks."""

import random

import pytest

from cardtable import Deck, chance_outcomes, information_set, load_game
from cardtable.games import Dealer


def first_state(name):
    return load_game(name).start(Dealer.shuffled(Deck(), random.Random(1)))


def walk(state):
    yield state
    if state.result():
        return
    moves = [{seat: action} for seat, choices in state.asks().items() for action in choices]
    for answers in moves or [{}]:
        for _, after in chance_outcomes(state, answers):
            yield from walk(after)


@pytest.mark.parametrize(("name", "sets", "endings"), [("kuhn", 12, 30), ("leduc", 936, 5520)])
def test_the_sizes(name, sets, endings):
    states = list(walk(first_state(name)))
    assert len({information_set(s.view(seat)) for s in states for seat in s.asks()}) == sets
    assert sum(bool(state.result()) for state in states) == endings


@pytest.mark.parametrize("name", ["kuhn", "leduc"])
def test_the_tree_is_openspiels(name):
    pyspiel = pytest.importorskip("pyspiel")
    deck, keys = load_game(name).structure.deck, set()
    numbers = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}
    if name == "kuhn":
        numbers = {"fold": 0, "check": 0, "call": 1, "bet": 1}

    def compare(ours, theirs):
        assert bool(ours.result()) == theirs.is_terminal()
        if ours.result():
            assert list(ours.result().scores) == theirs.returns()
        for seat, choices in ours.asks().items():
            assert seat == theirs.current_player()
            assert [numbers[action] for action in choices] == theirs.legal_actions()
            keys.add((information_set(ours.view(seat)), theirs.information_state_string()))
            for action in choices:
                (after := ours.copy()).step({seat: action})
                compare(after, theirs.child(numbers[action]))
        if not (ours.asks() or ours.result()):
            outcomes = list(chance_outcomes(ours))
            assert sum(chance for chance, _ in outcomes) == pytest.approx(1)
            for chance, after in outcomes:
                twin, their_chance = theirs.clone(), 1
                for card in after.view(0).board or after.view(0).hand + after.view(1).hand:
                    their_chance *= dict(twin.chance_outcomes())[deck.index(card)]
                    twin.apply_action(deck.index(card))
                assert chance == pytest.approx(their_chance)
                compare(after, twin)

    compare(first_state(name), pyspiel.load_game(f"{name}_poker").new_initial_state())
    assert len(keys) == len(dict(keys)) == len({theirs for _, theirs in keys})
