"""PokerKit replays what we export, under every option that PHH can state."""

import dataclasses
import tomllib

import pokerkit
import pytest

from cardtable import load_game, play
from cardtable.records.judging import export, read_records
from tests.support import act, dealt

OPTIONS = [
    {"small_blind": 0, "big_blind_position": 1},
    {"players": 2, "ante": 1, "button": 0},
    {"players": 2, "big_blind_ante": 2},
    {"players": 2, "ante": (3, 1)},
    {"players": 5, "ante": 1, "button": 0},
    {"big_blind_ante": 2},
    {"big_blind_ante": 2, "stack": (200, 3, 200, 200)},
    {"big_blind_ante": 2, "stack": (200, 4, 200, 200), "ante_first": True},
    {"big_blind_ante": 2, "ante": 1, "ante_trimming": False},
    {"ante": (0, 0, 0, 6)},
    {"ante": 5, "stack": (200, 200, 3, 100)},
    {"ante": 5, "stack": (200, 200, 3, 100), "ante_trimming": False},
    {"big_blind": 10, "small_blind": 3, "min_bet": 20},
    {"small_blind": 0},
    {"small_blind": 2},
    {"straddles": (4, 8)},
    {"posts": (0, 0, 0, 2)},
    {"betting": "fixed-limit"},
    {"betting": "fixed-limit", "big_bet": 6, "cap": 3},
    {"mucking": True},
    {"bomb_pot": True, "ante": 6},
    {"bomb_pot": True, "ante": 6, "players": 2},
]


def test_every_option_is_tried():
    assert {name for each in OPTIONS for name in each} == {
        field.name for field in dataclasses.fields(load_game("holdem"))
    } - {"runs", "dead_money"}  # PHH has no way to write those.


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_pokerkit_pays_as_we_do(tmp_path, options):
    game, path = load_game("holdem", **{"players": 4} | options), tmp_path / "a.phhs"
    bots = ["heuristic", "random", *["heuristic"] * (game.players - 2)]
    records = [play(game, bots, seed=seed) for seed in range(25)]
    export(iter(records), path)
    with path.open("rb") as file:
        histories = [*pokerkit.HandHistory.load_all(file)]
    for ours, again, theirs in zip(records, read_records(path), histories, strict=True):
        assert sorted(again.result.scores) == sorted(ours.result.scores)
        *_, end = theirs
        odd_chips = len(ours.result.winners) - 1  # They give them all to one winner.
        assert not end.status
        assert end.stacks == pytest.approx(theirs.finishing_stacks, abs=odd_chips)


def test_unequal_antes_are_never_called_trimmed(cli, write, tmp_path):
    def exported(top):
        referee = dealt("holdem", top, players=3, ante=(2, 4, 2), stack=(50, 50, 1))
        act(referee, "call", *["check"] * 7)
        path = write("a.jsonl", referee.record("abc").to_json())
        return cli("replay", path, "--export", tmp_path / "a.phh")

    assert exported("As 2c 3c Ah 7d 8d Kd Qc 4h 9s 9h").status == 0
    assert tomllib.loads((tmp_path / "a.phh").read_text())["ante_trimming_status"] is False
    assert exported("2c 3c As 7d 8d Ah Kd Qc 4h 9s 9h").refused("unequal antes", ".jsonl")
