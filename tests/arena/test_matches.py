import gc
import json
import os
import signal
import subprocess
import sys
import tracemalloc

import pytest
from scipy import stats

import cardtable
from cardtable import Player, load_game
from tests.support import COMMAND, descendants, is_running, until

THREE = load_game("tricks", players=3)


class Lowest(Player):
    def choose(self, view, choices):
        return min(choices, key=lambda card: card.rank)


class Revokes(Player):
    def choose(self, view, choices):
        return next((card for card in view.hand if card not in choices), choices[0])


class Crashes(Player):
    def choose(self, view, choices):
        return 1 / 0


class Exits(Lowest):
    def observe(self, event):
        sys.exit(3)


class NeverStarts(Player):
    def __init__(self):
        raise RuntimeError("no model file")


class Mumbles(Player):
    def choose(self, view, choices):
        return None


def test_luck_cancels_between_equal_players():
    standings = cardtable.match(THREE, [Lowest] * 3, games=100, seed=1)
    assert standings.games == 102
    for player in standings.players:
        assert player.win_share == pytest.approx(1 / 3)
        assert player.mean_score == 17 / 3
        assert player.interval == pytest.approx((17 / 3 - 17 / 102, 17 / 3 + 34 / 102))


def test_standings_follow_from_the_records(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    ran = cli(
        "match",
        "tricks",
        "heuristic",
        "random",
        "random",
        "--games",
        360,
        "--record",
        path,
        "--json",
    )
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert len({json.dumps(record["dealer"]) for record in records}) == 120
    seats = [record["players"].index("heuristic") for record in records]
    assert seats == [0, 1, 2] * 120
    results = [(seat, record["result"]) for seat, record in zip(seats, records, strict=True)]
    scores = [result["scores"][seat] for seat, result in results]
    shares = [1 / len(result["winners"]) for seat, result in results if seat in result["winners"]]
    deals = [sum(scores[game : game + 3]) / 3 for game in range(0, 360, 3)]
    assert ran.json["players"][0] == {
        "name": "heuristic",
        "wins": len(shares),
        "win_share": pytest.approx(sum(shares) / 360),
        "mean_score": pytest.approx(sum(scores) / 360),
        "interval": pytest.approx(list(stats.ttest_1samp(deals, 0).confidence_interval())),
        "faults": [],
        "luck_adjusted": None,
    }
    assert int(ran.json["seed"]) > 2**64


def test_one_deal_gives_the_widest_interval():
    assert cardtable.match(THREE, ["random"] * 3, games=1).players[0].interval == (0, 17)


def test_a_player_lives_for_one_block_in_one_seat():
    lives = []

    class Remembers(Lowest):
        def __init__(self):
            self.deals = []
            lives.append(self.deals)

        def observe(self, event):
            if event.kind == "deal":
                self.deals.append((event.seat, event.cards))

    cardtable.match(load_game("tricks", players=2), [Remembers, "random"], games=260, seed=1)
    assert [len(set(life)) for life in lives] == [100, 100, 30, 30]
    assert [{seat for seat, _ in life} for life in lives] == [{0}, {1}, {0}, {1}]


def test_any_number_of_workers_gives_the_same_result(write):
    counting = """
        from cardtable import Player
        moves = 0
        class Bot(Player):
            def choose(self, view, choices):
                global moves
                moves += self.rng.randrange(3)
                return choices[moves % len(choices)]
    """
    game, players = (
        load_game("holdem", players=3),
        [write("bot.py", counting), "random", "heuristic"],
    )
    one, *others = [cardtable.match(game, players, games=750, seed=4, workers=n) for n in (1, 2, 3)]
    assert others == [one, one]


@pytest.mark.parametrize(
    ("bot", "kind", "cause"),
    [
        (Revokes, "illegal", "while holding"),
        (Mumbles, "illegal", "answered None"),
        (Crashes, "crash", "ZeroDivisionError: division by zero (test_matches.py, line"),
        (Exits, "crash", "SystemExit"),
        (NeverStarts, "start", "no model file"),
    ],
)
def test_a_fault_is_recorded_and_the_match_goes_on(bot, kind, cause):
    faulty, *others = cardtable.match(THREE, [bot, Lowest, Lowest], games=12, seed=1).players
    (faults,) = faulty.faults
    assert (faults.kind, faults.count, faulty.wins) == (kind, 12, 0)
    assert faults.message.startswith("game 1: ")
    assert cause in faults.message
    assert sum(player.win_share for player in others) == pytest.approx(1)
    assert not any(player.faults for player in others)


def test_nobody_wins_when_all_have_faults():
    assert [p.wins for p in cardtable.match(THREE, [Crashes] * 3, games=3).players] == [0, 0, 0]


@pytest.mark.parametrize(("bot", "error"), [(Crashes, ZeroDivisionError), (Revokes, ValueError)])
def test_play_raises_a_players_mistake(bot, error):
    with pytest.raises(error):
        cardtable.play(THREE, [bot(), "random", "random"], seed=1)


@pytest.mark.parametrize(
    ("game", "players", "more", "reason"),
    [
        (THREE, ["random"] * 2, {}, "3 seats, not 2"),
        (THREE, [Lowest(), "random", "random"], {}, "not an instance"),
        (THREE, ["human", "random", "random"], {}, "cardtable play"),
        (THREE, ["randon"] * 3, {}, "did you mean random"),
        (THREE, ["random"] * 3, {"games": 0}, "games must be"),
        (THREE, ["random"] * 3, {"workers": 0}, "workers must be"),
        (THREE, ["random"] * 3, {"seed": "x"}, "seed must be"),
        ("tricks", ["random"] * 4, {}, "load_game"),
    ],
)
def test_bad_arguments(game, players, more, reason):
    with pytest.raises(cardtable.CardtableError, match=reason):
        cardtable.match(game, players, **{"games": 3, **more})


def test_memory_does_not_grow_with_the_games():
    """Python keeps up to 2,000 freed pairs, 112 kB, for reuse. A full collection drops them."""

    def peak(games):
        gc.collect()
        tracemalloc.start()
        cardtable.match(load_game("holdem", players=2), [Mumbles] * 2, games=games, seed=1)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(2)
    assert peak(6000) - peak(600) < 150_000


def test_a_script_needs_no_main_guard(write):
    script = """
        import cardtable
        game = cardtable.load_game("tricks", players=2)
        print(cardtable.match(game, ["random"] * 2, games=4, workers=2).games)
    """
    done = subprocess.run([sys.executable, write("a.py", script)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("4\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_match_leaves_whole_records_and_no_workers(tmp_path, cli, stop):
    path = tmp_path / "games.jsonl"
    arguments = f"match tricks random random --games 1e9 --workers 2 --json --record {path}".split()
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as process:
        until(lambda: path.exists() and path.stat().st_size)
        workers = descendants(process.pid)
        os.kill(process.pid, stop)
        out = process.stdout.read()
    assert len(workers) == 2
    until(lambda: not any(map(is_running, workers)))
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert cli("replay", path, "--json").json["agreed"] == json.loads(out)["games"]
