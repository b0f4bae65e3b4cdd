import io
import subprocess

import pytest

import cardtable
from cardtable import Deck, parse_cards
from cardtable.games.ship import AutoPlayer, ShipPlayer
from tests.support import CASES, COMMAND, EXAMPLES, dealt

SHIP = cardtable.load_game("ship")


@pytest.mark.parametrize("name", ["one-winner", "two-winners"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_fixed_text(name, line_end):
    case = CASES / "ship" / name
    keys = case.with_suffix(".keys").read_bytes().replace(b"\n", line_end)
    command = [*COMMAND, "play", "ship", "--deck", case.with_suffix(".deck")]
    done = subprocess.run(command, input=keys, capture_output=True)
    assert done.stdout == case.with_suffix(".txt").read_bytes()
    assert (done.returncode, done.stderr[:5]) == (0, b"Seed:")


@pytest.mark.parametrize("typed", ["", "ab", "A", "quit", "0"])
def test_anything_else_is_an_invalid_choice(cli, typed):
    assert f"cmd: {typed}\nInvalid choice\ncmd: " in cli("play", "ship", keys=typed + "\n").out


def test_a_win_straight_from_the_deal(cli, write):
    deck = write("deck", " ".join(map(str, Deck())))
    lines = cli("play", "ship", "-o", "players=4", "--deck", deck).out.splitlines()
    assert lines[:4] == [f"Player {seat} is a winner!" for seat in range(4)]
    assert lines[5] == "0: C2 C3 C4 C5 C6 C7 C8"


def test_a_stalled_game_says_so_and_ends(cli):
    ran = cli("play", "ship", "-o", "max_rounds=2", "--seed", 1, keys="a\n" * 5)
    assert ran.out.count("cmd:") == 2
    assert "stalled after 2 rounds" in ran.out
    assert "is a winner" not in ran.out


def test_nobody_learns_of_a_round_until_all_have_chosen():
    referee = dealt("ship")
    before = [referee.view(seat) for seat in (*range(5), None)]
    for seat in (3, 0, 4, 1):
        referee.answer(seat, before[seat].hand[seat])
        assert [referee.view(seat) for seat in (*range(5), None)] == before
    with pytest.raises(ValueError, match="out of turn"):
        referee.answer(3, before[3].hand[0])
    referee.answer(2, before[2].hand[2])
    referee.advance()
    assert referee.view(0).hand == (before[4].hand[4], *before[0].hand[1:])
    assert [(p.seat, p.round) for p in referee.view(None).history] == [(s, 1) for s in range(5)]


@pytest.mark.parametrize(
    ("hand", "slot"),
    [("2c 2d 3c 3d 2h 3h 4h", 1), ("2c 2d 2h 3c 4c 5c 2s", 6), ("2h 2c 3c 4c 3h 5c 6c", 0)],
)
def test_the_auto_player(hand, slot):
    player = AutoPlayer()
    player.hand = list(parse_cards(hand))
    assert player.choose_discard() == slot


def test_replenish_finds_the_card_in_the_slot_given():
    slots = []

    class Noting(ShipPlayer):
        def choose_discard(self):
            slots.append(self.rng.randrange(7))
            return slots[-1]

        def replenish(self, card):
            assert self.hand.index(card) == slots[-1]
            assert len(self.discards) == 5 * (len(slots) - 1)
            self.hand.clear()

    record = cardtable.play(SHIP, [Noting, *["heuristic"] * 4], seed=1)
    assert len(slots) == len(record.actions) // 5 > 0


@pytest.mark.parametrize("slot", [-1, 7, None, "a", True])
def test_a_wrong_slot_is_an_illegal_move(slot):
    wrong = type("Wrong", (ShipPlayer,), {"choose_discard": lambda self: slot})
    standings = cardtable.match(SHIP, [wrong, *["heuristic"] * 4], games=5, seed=1)
    assert standings.players[0].faults[0].kind == "illegal"


def test_the_base_player_asks_the_keyboard(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("x\nc\n"))
    game = cardtable.load_game("ship", max_rounds=1)
    record = cardtable.play(game, [ShipPlayer(), *["heuristic"] * 4], seed=1)
    assert record.actions[0].action == record.dealer.cards.split()[10]
    assert "a b c d e f g\ncmd: Invalid choice" in capsys.readouterr().out


def test_the_example_plays_legally_and_sometimes_wins():
    players = [EXAMPLES / "ship_bot.py", *["heuristic"] * 4]
    ours = cardtable.match(SHIP, players, games=100, seed=1, workers=1).players[0]
    assert ours.wins
    assert not ours.faults


def test_about_13_percent_of_games_stall():
    report = cardtable.simulate(cardtable.load_game("ship", max_rounds=60), games=1000, seed=1)
    assert 100 < report.endings["stalled"] < 160
    assert sum(seat.win_share for seat in report.seats) == pytest.approx(
        report.endings["finished"] / 1000
    )
