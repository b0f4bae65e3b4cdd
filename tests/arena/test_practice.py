import pytest

import cardtable.poker
from tests.arena.test_isolation import needs_sandbox

# It counts what each process compiles, and crashes if that happens once a real game has begun.
COMPILING = """
    import os

    import numba
    from numba.core import event

    import cardtable

    IS_PRACTICE = os.access(".compiled", os.W_OK)

    @numba.njit(cache=True)
    def last(count):
        return count - 1

    class Bot(cardtable.Player):
        def choose(self, view, choices):
            with event.install_recorder("numba:compile") as compiled:
                cardtable.advise(self.game, view, choices)
                action = choices[last(len(choices))]
            assert IS_PRACTICE or not compiled.buffer
            return action
"""


def faults_of(path, **limits):
    game = cardtable.load_game("tricks", players=2)
    standings = cardtable.match(game, [path, "heuristic"], games=2, seed=1, **limits)
    return [(faults.kind, faults.message) for faults in standings.players[0].faults]


@needs_sandbox
@pytest.mark.long
def test_no_real_game_waits_for_the_compiler(cli, write):
    bots = write("bot.py", COMPILING), *["heuristic"] * 3
    ran = cli("match", "ship", *bots, "--games", 4, "--start-time", 120, "--json")
    assert ran.json["players"][0]["faults"] == []


@needs_sandbox
def test_only_practice_writes_and_only_its_compiled_code(write):
    bot = """
        import contextlib, os, cardtable  # It mentions numba.

        for place in "note", f".compiled/{os.urandom(8).hex()}":
            with contextlib.suppress(OSError):
                open(place, "w").close()

        class Bot(cardtable.Player):
            def choose(self, view, choices):
                assert (len(os.listdir(".compiled")), os.path.exists("note")) == (1, False)
                return choices[0]
    """
    assert faults_of(write("bot.py", bot)) == []


@needs_sandbox
def test_a_fault_in_practice_is_not_charged(write):
    bot = """
        import os, cardtable  # It mentions numba.

        class Bot(cardtable.Player):
            def choose(self, view, choices):
                return "nonsense" if os.access(".compiled", os.W_OK) else choices[0]
    """
    assert faults_of(write("bot.py", bot)) == []


@needs_sandbox
def test_the_sandbox_reads_what_cardtable_has_compiled(write):
    cardtable.poker.evaluate_many([range(7)])
    bot = """
        import os, cardtable.poker

        class Bot(cardtable.Player):
            def choose(self, view, choices):
                cardtable.poker.evaluate_many([range(7)])
                assert not [name for *_, names in os.walk(".compiled") for name in names]
                return choices[0]
    """
    assert faults_of(write("bot.py", bot), move_time=20) == []
