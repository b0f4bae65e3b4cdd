"""In a game of teams an entry takes a whole side, unless partners are mixed."""

from collections import Counter

import pytest

import cardtable
from cardtable import rl
from cardtable.testing import check_game
from tests.support import EXAMPLES

EUCHRE = EXAMPLES / "euchre.py"
ONE_DEAL = "-o", "deals=1", "--seed", 1
CARELESS = """
from cardtable.games.spades.bots import SpadesHeuristic
from cardtable import Player

class Bot(SpadesHeuristic, Player):
    def choose(self, view, choices):
        if self.rng.random() < {}:
            return self.rng.choice(choices)
        return super().choose(view, choices)
"""


def test_sides_are_swapped_on_the_same_deals_and_partners_share_nothing(cli, write, tmp_path):
    source = """
        from cardtable import Player
        seats = set()
        class Bot(Player):
            def choose(self, view, choices):
                seats.add(view.seat)
                assert len(seats) == 1
                return choices.fallback()
    """
    games = tmp_path / "games.jsonl"
    words = "spades", write("own.py", source), "heuristic", *ONE_DEAL, "--games", 4
    own, theirs = cli("match", *words, "--record", games, "--json").json["players"]
    first, swapped, *_ = records = list(cardtable.read_records(games))
    assert first.players == ("own", "heuristic") * 2 == swapped.players[::-1]
    assert first.dealer == swapped.dealer
    assert own["faults"] == []
    assert own["wins"] + theirs["wins"] == 4
    assert own["mean_score"] == sum(r.result.scores[r.players.index("own")] for r in records) / 4


def test_mixed_partners_are_even(cli, tmp_path, write):
    bots = [write(f"{name}.py", CARELESS.format(0)) for name in "abcd"]
    flags = *ONE_DEAL, "--games", 10, "--mix-partners", "--in-process"
    cli("match", "spades", *bots, *flags, "--record", tmp_path / "games.jsonl")
    cli("league", "spades", tmp_path, *flags, "--out", tmp_path / "out")
    for path, times in (tmp_path / "games.jsonl", 4), (tmp_path / "out", 8):
        teams = (r.players[team::2] for r in cardtable.read_records(path) for team in (0, 1))
        assert list(Counter(map(frozenset, teams)).values()) == [times] * 6


def test_a_fault_costs_its_team_the_game(cli, write):
    source = CARELESS.format(0).replace("        if", "        assert view.seat < 2\n        if")
    ran = cli(
        "match", "spades", write("bot.py", source), "random", *ONE_DEAL, "--games", 6, "--json"
    )
    ours, theirs = ran.json["players"]
    assert (ours["wins"], ours["faults"][0]["count"], theirs["wins"]) == (0, 6, 6)


def test_compare_and_a_league_rank_whole_sides(cli, write, tmp_path):
    ran = cli("compare", "spades", "heuristic", "random", *ONE_DEAL, "--block", 20, "--json")
    assert ran.json["verdict"] == "better"
    for name, share in {"c": 0, "a": 0.3, "b": 1}.items():
        write(f"class/{name}.py", CARELESS.format(share))
    words = (
        "league",
        "spades",
        tmp_path / "class",
        *ONE_DEAL,
        "--in-process",
        "--out",
        tmp_path / "o",
    )
    assert cli(*words, "--seats", 4).refused("whole side", "--mix-partners")
    players = cli(*words, "--games", 40, "--json").json["players"]
    assert [(each["name"], each["games"]) for each in players] == [("c", 80), ("a", 80), ("b", 80)]


def test_what_is_refused(cli, write):
    assert cli("match", "spades", *["random"] * 3).refused("each of its 2 teams")
    assert cli("match", "spades", "random", "random", "--mix-partners").refused("4 seats")
    assert cli("match", "tricks", "random", "random", "--mix-partners").refused("no partners")
    source = EUCHRE.read_text("utf-8")
    with pytest.raises(ValueError, match="each of its seats once"):
        cardtable.load_game(str(write("a.py", source.replace("(0, 2), (1, 3)", "(0, 2), (1, 2)"))))
    lonely = write("b.py", source.replace("(team, team + 2)", "(team,)"))
    with pytest.raises(AssertionError, match="only some of them won"):
        check_game(cardtable.load_game(str(lonely)))


GIVING = """
from dataclasses import dataclass
from msgspec import Struct
from cardtable import games

class View(Struct, frozen=True):
    seat: int
    players: int = 3
    hand: tuple = ()
    history: tuple = ()

class State(games.State):
    choice = None
    def asks(self): return {} if self.choice else {0: games.WordChoices(["keep", "give"])}
    def step(self, answers): self.choice = answers.get(0); return []
    def view(self, seat): return View(seat)
    def result(self):
        scores = {"keep": (2, 0, 0), "give": (0, 3, 0)}.get(self.choice)
        return scores and games.Result(scores, (0, 1))

@dataclass(frozen=True, kw_only=True)
class Giving(games.Game):
    name, score_unit, teams = "giving", "points", ((0, 1), (2,))
    players: int = 3
    start = sample_state = lambda self, *given: State()
    score_range = lambda self: (0, 3)
    scene = sentence = None
"""


def test_search_plays_for_its_team_when_partners_score_apart(write, monkeypatch):
    monkeypatch.setattr(cardtable.SearchPlayer, "effort", 200)
    game = cardtable.load_game(str(write("giving.py", GIVING)))
    standings = cardtable.match(game, ["search", "search"], games=2, seed=1)
    assert [player.mean_score for player in standings.players] == [0.75, 0.75]


def test_a_learner_may_have_a_partner_of_its_own():
    seats = []

    class Partner(cardtable.Player):
        def choose(self, view, choices):
            seats.append(view.seat)
            return choices[0]

    env = rl.single_env("spades", "random", partner=Partner, deals=1)
    for seat in range(4):
        (_, info), is_over = env.reset(seed=None if seat else 1), False
        while not is_over:
            _, _, is_over, _, info = env.step(info["action_mask"].argmax())
    assert seats == [partner for partner in (2, 3, 0, 1) for _ in range(14)]
    assert rl.env("spades").unwrapped.teams == [["player_0", "player_2"], ["player_1", "player_3"]]
