"""A position in words, a bot that asks a model, and asking a bot."""

import json
import random
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import cardtable
from cardtable.catalog.games import game_classes
from cardtable.engine.redaction import cards_in
from tests.support import EXAMPLES, act, dealt

NAMES = [kind.name for kind in game_classes() if kind.seats[-1] > 1]
UNFINISHED = """
    variant = "NT"
    antes = [0, 0]
    blinds_or_straddles = [1, 2]
    min_bet = 2
    starting_stacks = [200, 200]
    actions = ["d dh p1 AhKh", "d dh p2 ????", "p2 cbr 6"]
"""
TALKER = """
    from cardtable import Player
    class Bot(Player):
        def choose(self, view, choices):
            print("holding", len(view.hand))
            return {}
"""


def test_a_hand_of_holdem():
    referee = dealt("holdem", "Ah Qc Kh Qd", players=2)
    act(referee, "raise 6")
    text = cardtable.describe(referee.game, referee.view(0), referee.waiting[0])
    assert text.startswith("Texas Hold'em for 2. You are seat 0.")
    assert "hand: Ah Kh" in text
    assert "Seat 1 raises to 6" in text
    assert "Your choices: fold, call, raise N (to a total of 10 to 200)" in text


@pytest.mark.parametrize(
    "name", [*NAMES, *(str(EXAMPLES / f"{n}.py") for n in ("hearts", "euchre"))]
)
def test_every_game_tells_the_seats_cards_and_no_secret(name):
    referee, rng = dealt(name), random.Random(1)
    for _ in range(12):
        if not referee.result:
            seat = min(referee.waiting)
            view, choices = referee.view(seat), referee.waiting[seat]
            text = cardtable.describe(referee.game, view, choices)
            named = set(re.findall(r"\b(?:[2-9TJQKA][cdhs]|Xb)\b", text))
            assert set(map(str, view.hand)) <= named <= set(map(str, cards_in(view)))
            assert text.endswith(choices.describe())
            act(referee, rng.choice(choices))


def test_the_example_asks_a_model(cli, monkeypatch):
    asked = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.append((self.path, self.headers["Authorization"], request["model"]))
            chat = request["messages"]
            choice = re.search(r"Your choices: (\w+)", chat[1]["content"])[1]
            text = f"Let me think.\n**{choice}**" if chat[2:] else "I pass the salt."
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": text}}]}).encode())

        def log_message(self, *details):
            pass

    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        own = {"URL": f"http://127.0.0.1:{server.server_port}/v1", "NAME": "tiny", "KEY": "k"}
        flags = ["--network", "--games", 2, "--move-time", 20, "--json"]
        for name, value in own.items():
            monkeypatch.setenv(f"MODEL_{name}", value)
            flags += ["--env", f"MODEL_{name}"]
        ran = cli("match", "kuhn", EXAMPLES / "model_bot.py", "random", *flags)
        server.shutdown()
    assert ran.json["players"][0]["faults"] == []
    assert set(asked) == {("/v1/chat/completions", "Bearer k", "tiny")}


def test_a_bot_is_asked_for_the_next_move_of_an_unfinished_hand(cli, write):
    bot, hand = write("bot.py", TALKER.format("'raise 20'")), write("hand.phh", UNFINISHED)
    (record,) = cardtable.read_records(hand)
    assert str(cardtable.ask_bot(bot, record)) == "raise 20"
    ran = cli("ask", bot, hand)
    assert "hand: Ah Kh" in ran.out
    assert ran.out.endswith("It chooses raise 20.\n")
    assert "| holding 2" in ran.err
    for flags in [], ["--in-process"]:
        crashed = cli("ask", write("bad.py", TALKER.format("1 / 0")), hand, *flags)
        assert (crashed.status, "return 1 / 0" in crashed.err) == (1, True)


def test_a_finished_game_needs_the_number_of_a_move(cli, tmp_path):
    cli(
        "match",
        "tricks",
        "random",
        "heuristic",
        "--games",
        2,
        "--record",
        path := tmp_path / "a.jsonl",
    )
    assert cli("ask", "heuristic", path).refused("--only")
    assert cli("ask", "heuristic", path, "--only", 2).refused("name an action, 1 to 52")
    record = list(cardtable.read_records(path))[1]
    number, move = next((n, m) for n, m in enumerate(record.actions, 1) if m.seat == 0)
    ran = cli("ask", "heuristic", path, "--only", 2, "--action", number, "--json")
    assert ran.json == {"seat": 0, "number": number, "action": move.action}


def test_a_log_tells_the_game_and_the_move(cli, write, tmp_path):
    for name in "ab":
        write(f"class/{name}.py", TALKER.format("choices[0]"))
    cli("league", "tricks", tmp_path / "class", "--games", 4, "--out", out := tmp_path / "out")
    expected = [
        f"[game {number}, move {count}]"
        for number, record in enumerate(cardtable.read_records(out), 1)
        for count, move in enumerate(record.actions, 1)
        if record.players[move.seat] == "a"
    ]
    assert (out / "logs" / "a.log").read_text().splitlines()[::2] == expected


@pytest.mark.parametrize("answer", ["choices[len(view.hand) == 3]", "__import__('time').sleep(9)"])
def test_the_command_from_check_shows_the_fault_with_its_cards(cli, write, answer):
    checked = cli(
        "check",
        "tricks",
        write("bot.py", TALKER.format(answer)),
        "--move-time",
        0.05,
        "--seed",
        1,
        "--json",
    )
    fault = checked.json["faults"][0]
    again = cli(*shlex.split(fault["repeat"])[1:])
    assert "bot is dealt " in again.err
    assert "(the referee's move)" in again.err
    assert f"({fault['kind']}): {fault['message']}" in again.err
