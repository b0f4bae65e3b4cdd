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
    ours, kit, bare, observed = rates(
        lambda: our_match("holdem", 6, 3000),
        pokerkit_hands,
        lambda: openspiel_hands(poker, play_out),
        lambda: openspiel_hands(poker, play_observed),
    )
    report("hold'em hands", ours, "PokerKit", kit)
    report("hold'em hands", ours, "OpenSpiel, no observations", bare)
    report("hold'em hands", ours, "OpenSpiel, an observation a move", observed)

    bridge = pyspiel.load_game("bridge(use_double_dummy_result=false)")
    contracts = [bridge_contract(bridge) for _ in range(2000)]
    ours, bare, observed = rates(
        lambda: our_match("tricks", 4, 2000),
        lambda: bridge_play(contracts, play_out),
        lambda: bridge_play(contracts, play_observed),
    )
    report("tricks games", ours, "OpenSpiel bridge card play, no observations", bare)
    report("tricks games", ours, "OpenSpiel bridge card play, an observation a move", observed)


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


def play_observed(state):
    """Like our referee, which builds a view for every decision."""
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor(state.current_player())
        state.apply_action(rng.choice(state.legal_actions()))


def openspiel_hands(game, play, count=5000):
    for _ in range(count):
        play(game.new_initial_state())
    return count


def bridge_contract(game):
    """Dealt and bid, so that only the 52 cards of the play are timed."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    for call in ("1NT", "Pass", "Pass", "Pass"):
        state.apply_action(state.string_to_action(call))
    return state


def bridge_play(contracts, play):
    for contract in contracts:
        play(contract.clone())
    return len(contracts)
