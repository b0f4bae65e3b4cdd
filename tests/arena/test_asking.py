import pytest
from msgspec.structs import replace

from cardtable import CardtableError, Player, load_game, play
from cardtable.arena.matches.asking import ask_bot
from cardtable.records.judging import read_records
from tests.support import CASES, EXAMPLES


class Listener(Player):
    def __init__(self):
        self.heard, self.at_each_turn = [], []

    def observe(self, event):
        self.heard.append(event)

    def choose(self, view, choices):
        self.at_each_turn.append((self.game, view, [*self.heard]))
        return choices[1 % len(choices)]


@pytest.mark.parametrize("name", ["tricks", "ship", "holdem"])
def test_a_bot_knows_exactly_what_it_knew_in_the_game(name):
    game, playing = load_game(name, players=4), Listener()
    record = play(game, ["heuristic", "heuristic", playing, "heuristic"], seed=3)
    own = [number for number, move in enumerate(record.actions, 1) if move.seat == 2]
    for number, then in [*zip(own, playing.at_each_turn, strict=True)][:4]:
        asked = Listener()
        assert str(ask_bot(asked, record, number)) == record.actions[number - 1].action
        assert asked.at_each_turn == [then]


def test_a_bot_by_name_class_or_path():
    (record,) = read_records(CASES / "faults" / "ace-eight-folded.phh")
    assert str(ask_bot("expert", record, 2)) == str(ask_bot(Listener, record, 2)) == "call"
    bot = EXAMPLES / "counting_bot.py"
    record = play(load_game("tricks", players=2), [bot, "random"], seed=1)
    number = [n for n, move in enumerate(record.actions, 1) if move.seat == 0][9]
    assert str(ask_bot(bot, record, number)) == record.actions[number - 1].action


def test_what_cannot_be_asked():
    record = play(load_game("tricks", players=2), ["random"] * 2, seed=1)
    for arguments, reason in [
        (("random", record, 0), "from 1 to 52"),
        (("random", record.to_json(), 1), "needs a record"),
        (("random", replace(record, actions=record.actions[1:]), 1), "broken"),
        (("randm", record, 1), "random"),
    ]:
        with pytest.raises(CardtableError, match=reason):
            ask_bot(*arguments)
