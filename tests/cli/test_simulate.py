import signal

import pytest

from tests.support import Keyboard


@pytest.mark.parametrize(
    ("game", "games"), [("two-match", 900_001), ("tricks", 160_001), ("ship", 230), ("holdem", 350)]
)
def test_one_seed_gives_one_result_on_any_number_of_workers(cli, game, games):
    def run(*more):
        return cli("simulate", game, "--games", games, "--json", *more).json

    report = run("--seed", 5, "--workers", 1)
    assert report["games"] == games
    assert report == run("--seed", 5, "--workers", 3)
    assert report | {"seed": "6"} != run("--seed", 6)


@pytest.mark.parametrize("game", ["two-match", "ship"])
def test_ctrl_c_reports_what_was_played(game):
    with Keyboard("simulate", game, "--games", "1e10" if game != "ship" else "1e5") as keyboard:
        keyboard.read_to("  1%")
        keyboard.process.send_signal(signal.SIGINT)
        assert "games of" in keyboard.read_to("Interrupted.")
        assert keyboard.process.wait() == 130


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("simulate two-match", "a.png", b"\x89PNG"),
        ("simulate tricks", "a.pdf", b"%PDF"),
        ("odds two-match", "a.SVG", b"<?xml"),
    ],
)
def test_plots(cli, tmp_path, command, name, start):
    assert cli(*command.split(), "--plot", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("odds tricks", "no exact odds"),
        ("odds two-match -o piles=0", "piles must be"),
        ("simulate two-match --swaps -1", "swaps must be"),
        ("simulate ship --swaps 5", "shuffled fairly"),
        ("simulate tricks --log", "no log"),
        ("simulate two-match --plot a.doc", ".png"),
        ("simulate two-match --plot no/where.png", "no folder"),
        ("simulate ship -o players=3", "4 to 7"),
        ("play two-match human human", "for 1 player, not 2"),
    ],
)
def test_bad_input(cli, arguments, reason):
    assert cli(*arguments.split()).refused(reason)


@pytest.mark.parametrize(("game", "seats"), [("ship", 5), ("two-match", 1)])
def test_match_and_replay_take_every_game(cli, tmp_path, game, seats):
    cli("match", game, *["heuristic"] * seats, "--games", 10, "--record", tmp_path / "a.jsonl")
    assert "10 games: 10 agreed" in cli("replay", tmp_path / "a.jsonl", "--show").out
