"""A stand-in for the ACPC dealer. Its rules are the dealer's own, as OpenSpiel carries them."""

import random
import socket
import threading
from contextlib import contextmanager

import pyspiel

HOLDEM = "numRounds = 4\nnumSuits = 4\nnumRanks = 13\nnumHoleCards = 2\nnumBoardCards = 0 3 1 1\n"
LIMIT = "limit\nraiseSize = 10 10 20 20\nmaxRaises = 3 4 4 4\n"
SMALL = "limit\nnumPlayers = 2\nblind = 1 1\nnumRanks = 3\nnumHoleCards = 1\n"
NO_LIMIT = f"nolimit\n{HOLDEM}"
COUNTS = "numPlayers", "numRounds", "numSuits", "numRanks", "numHoleCards"
GAMES = {
    "no-limit": f"{NO_LIMIT}numPlayers = 2\nstack = 400 400\nblind = 4 2\nfirstPlayer = 2 1 1 1",
    "three": f"{NO_LIMIT}numPlayers = 3\nstack = 41 41 41\nblind = 1 2 0\nfirstPlayer = 3 1 1 1",
    "limit": f"{LIMIT}numPlayers = 2\nblind = 10 5\n{HOLDEM}firstPlayer = 2 1 1 1",
    "kuhn": f"{SMALL}numRounds = 1\nraiseSize = 1\nmaxRaises = 1\nnumSuits = 1\nfirstPlayer = 1\n"
    "numBoardCards = 0",
    "leduc": f"{SMALL}numRounds = 2\nraiseSize = 2 4\nmaxRaises = 2 2\nnumSuits = 2\n"
    "firstPlayer = 1 1\nnumBoardCards = 0 1",
}


def definition(name):
    return f"GAMEDEF\n{GAMES[name]}\nEND GAMEDEF\n"


class Match:
    """The guest is `ann`. The others play at random, and so does she if there is no `line`."""

    def __init__(self, name, hands):
        betting, *lines = GAMES[name].splitlines()
        pairs = (line.split(" = ") for line in lines)
        given = {key: int(value) if key in COUNTS else value for key, value in pairs}
        abstraction = "fcpa" if betting == "limit" else "fullgame"
        given |= {"betting": betting, "bettingAbstraction": abstraction}
        self.game = pyspiel.load_game("universal_poker", given)
        self.names = ["ann", "bo", "cy"][: self.game.num_players()]
        self.hands, self.rng = hands, random.Random(1)
        self.totals, self.log = dict.fromkeys(self.names, 0.0), []

    def play(self, line=None):
        assert not line or line.readline() == "VERSION:2.0.0\r\n"
        for number in range(self.hands):
            own, state = number % len(self.names), self.game.new_initial_state()
            while not state.is_terminal():
                action = self._any(state)
                if line and not state.is_chance_node():
                    told = self._tell(line, state, own, number)
                    if state.current_player() == own:
                        echo, _, move = line.readline().strip().rpartition(":")
                        assert echo == told
                        action = (
                            {"f": 0, "c": 1, "r": 2}.get(move) if move.isalpha() else int(move[1:])
                        )
                        assert action in state.legal_actions(), f"{told}:{move}"
                state.apply_action(action)
            if line:
                self._tell(line, state, own, number)
            self._log(state, number, self.names[-own:] + self.names[:-own])
        self.log.append(f"SCORE:{chips(self.totals.values())}:{'|'.join(self.names)}")
        return self

    def _any(self, state):
        legal = state.legal_actions()
        if state.is_chance_node():
            return self.rng.choice(legal)
        return self.rng.choice([legal[0], 1, 1, legal[-1], self.rng.choice(legal[:5])])

    def _tell(self, line, state, own, number):
        betting, cards = written(state)
        hands, slash, board = cards.partition("/")
        folded = {each.player for each in state.full_history() if each.action == 0} - {-1}
        is_showdown = state.is_terminal() and len(folded) + 1 < len(self.names)
        shown = {own} | ({*range(len(self.names))} - folded if is_showdown else set())
        hands = "|".join(hand * (place in shown) for place, hand in enumerate(hands.split("|")))
        told = f"MATCHSTATE:{own}:{number}:{betting}:{hands}{slash}{board}"
        line.write(told + "\r\n")
        line.flush()
        return told

    def _log(self, state, number, names):
        for name, won in zip(names, state.returns(), strict=True):
            self.totals[name] += won
        parts = "STATE", str(number), *written(state), chips(state.returns()), "|".join(names)
        self.log.append(":".join(parts))


def written(state):
    return str(state).partition("ACPC State: STATE:0:")[2].splitlines()[0].split(":")


def chips(amounts):
    return "|".join(f"{each:.6f}".rstrip("0").removesuffix(".") for each in amounts)


@contextmanager
def listening(serve):
    """The address at which `serve` is given one connection."""

    def accept():
        with listener.accept()[0] as client:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with client.makefile("rw", newline="") as line:
                serve(line)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=accept, daemon=True)
        thread.start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        thread.join(10)
