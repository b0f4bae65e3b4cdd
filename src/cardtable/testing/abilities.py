"""Checks of what a game may offer beyond its rules."""

import random
from collections import Counter

from cardtable.cards import CARDS
from cardtable.kit.encoding import Encoding
from cardtable.kit.game import Game
from cardtable.search.sampling import sample_state
from cardtable.testing.playing import MOST_STEPS, CheckedGame, CheckedStep, require


def check_sample(game: Game, step: CheckedStep, rng: random.Random) -> None:
    seat, seed = rng.choice([*step.choices, *range(game.players)]), rng.getrandbits(64)
    state, twin = (sample_state(game, step.views[seat], random.Random(seed)) for _ in range(2))
    require(state.view(seat) == step.views[seat], "a sampled state gives the seat another view")
    require(state.asks().keys() == step.choices.keys(), "a sampled state asks other seats")
    require(state.asks().get(seat) == step.choices.get(seat), "a sampled state has other choices")
    hands = [state.view(each).hand for each in range(game.players)]
    sizes = [len(step.views[each].hand) for each in range(game.players)]
    sampled = list(map(len, hands))
    require(sampled == sizes, f"a sampled state has hands of the sizes {sampled}, and not {sizes}")
    held, packs = Counter(card for hand in hands for card in hand), Counter(step.dealer.deck)
    require(held <= packs | Counter(CARDS), "a sampled state has a card in two hands at once")
    for _ in range(MOST_STEPS):
        if state.result():
            return
        answers = {each: rng.choice(choices) for each, choices in state.asks().items()}
        is_same = state.asks() == twin.asks() and state.step(answers) == twin.step(answers)
        require(is_same, "a sampled state must take all its luck from rng")
    raise AssertionError(f"a sampled state has not ended after {MOST_STEPS} steps")


def check_teams(game: Game, play: CheckedGame) -> None:
    assert play.referee.result
    winners = set(play.referee.result.winners)
    for team in game.teams:
        is_together = winners.issuperset(team) or winners.isdisjoint(team)
        require(is_together, f"the seats {list(team)} are a team, but only some of them won")


def check_encoding(encoding: Encoding, play: CheckedGame) -> None:
    for step in play.steps:
        for seat, choices in step.choices.items():
            for part, place, _ in encoding.features(step.views[seat]):
                is_within = 0 <= place < encoding.parts.get(part, 0)
                require(is_within, f"the encoding's parts have no place {place} in {part!r}")
            numbered = encoding.numbered(step.views[seat], choices)
            require(numbered, f"the encoding numbers none of {choices}: define numbered")
            for number, action in numbered.items():
                require(0 <= number < encoding.actions, f"the encoding has no action {number}")
                require(action in choices, f"the encoding offers {action}, which is illegal")
