import pytest


def test_who_wins_and_why_and_what_to_drop(cli):
    out = cli("hand", "AhKd", "KcQs", "--board", "Ks 7d 4c 4h 2s").out
    assert "drop 7d 2s  two pair, kings and fours, ace kicker" in out
    assert out.endswith("Hand 1 wins: the kicker decides, ace over queen.\n")


def test_json(cli):
    report = cli("hand", "2c3c", "2d3d", "7c8d", "--board", "AhAdKsKhQc", "--json").json
    assert report["winners"] == [0, 1, 2]
    first = report["hands"][0]
    assert (first["category"], first["dropped"]) == ("two_pair", ["2c", "3c"])
    assert first["cards"] == ["Ah", "Ad", "Ks", "Kh", "Qc"]


def test_one_hand_without_quotes(cli):
    assert cli("hand", "Ah", "Kh", "Qh", "Jh", "10h", "--json").json["hands"][0]["value"] == 7462


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("AhKh", "5 to 7 cards, not 2"),
        ("AhKhQhJhAh", "Ah appears twice"),
        ("AhKh AhQd --board 2c3c4c", "Ah appears twice"),
        ("AhKh --board Ah3c4c", "Ah appears twice"),
        ("AhKhQhJhZz", "'Zz'"),
    ],
)
def test_bad_hands(cli, arguments, reason):
    assert cli("hand", *arguments.split()).refused(reason)


def test_games_lists_options_and_bots(cli):
    assert "trump=none" in cli("games").out
    assert all("heuristic" in game["bots"] for game in cli("games", "--json").json["games"])


def test_omaha_hands_are_not_judged_as_holdem_in_silence(cli):
    ran = cli("hand", "AsKdQdJc", "AhAd7c6c", "--board", "Ts9s2s")
    assert (ran.status, "Omaha" in ran.err) == (0, True)
    assert cli("hand", "AsKdQdJc", "--board", "Ts9s2s3d4d").refused("not 9", "Omaha")
    assert cli("equity", "As Ks Qd Jd", "Ah Ad 7c 6c").refused("Omaha")
    assert not cli("hand", "AsKd", "--board", "Ts9s2s").err
