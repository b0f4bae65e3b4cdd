"""Whole games with a Python bot."""

import random
import warnings

import pokerkit
import pyspiel

import cardtable
from benchmarks.measure import rates, report

SIX_PLAYER_POKER = (
    "universal_poker(betting=nolimit,numPlayers=6,numRounds=4,blind=1 2 0 0 0 0,"
    "firstPlayer=3 1 1 1,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,"
    "stack=200 200 200 200 200 200,bettingAbstraction=fcpa)"
)
rng = random.Random(1)


class Picker(cardtable.Player):
    def choose(self, view, choices):
        return self.rng.choice(choices)


def main():
    warnings.simplefilter("ignore")
    poker = pyspiel.load_game(SIX_PLAYER_POKER)
    ours, kit, spiel = rates(
        lambda: our_match("holdem", 6, 3000), pokerkit_hands, lambda: openspiel_hands(poker)
    )
    report("hold'em hands", ours, "PokerKit", kit, 30)
    report("hold'em hands", ours, "OpenSpiel", spiel, 0.5)

    bridge = pyspiel.load_game("bridge(use_double_dummy_result=false)")
    contracts = [bridge_contract(bridge) for _ in range(2000)]
    ours, spiel = rates(lambda: our_match("tricks", 4, 2000), lambda: bridge_play(contracts))
    report("tricks games", ours, "OpenSpiel bridge card play", spiel, 0.45)


def our_match(name, players, games):
    game = cardtable.load_game(name, players=players)
    return cardtable.match(game, [Picker] * players, games=games, workers=1).games


def pokerkit_hands(count=100):
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (1, 2), 2)
    for _ in range(count):
        state = game(200, 6)
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            choice = rng.choice(["fold", "call", *({least, most} - {None})])
            if choice == "fold" and state.can_fold():
                state.fold()
            elif choice in ("fold", "call"):
                state.check_or_call()
            else:
                state.complete_bet_or_raise_to(choice)
    return count


def play_out(state):
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))


def openspiel_hands(game, count=5000):
    for _ in range(count):
        play_out(game.new_initial_state())
    return count


def bridge_contract(game):
    """Dealt and bid, so that only the 52 cards of the play are timed."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for call in ("1NT", "Pass", "Pass", "Pass"):
        state.apply_action(state.string_to_action(call))
    return state


def bridge_play(contracts):
    for contract in contracts:
        play_out(contract.clone())
    return len(contracts)
