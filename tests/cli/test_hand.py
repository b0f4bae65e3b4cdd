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
    assert [game["name"] for game in cli("games", "razz", "--json").json["games"]] == ["razz"]
    assert all("heuristic" in game["bots"] for game in cli("games", "--json").json["games"])


def test_omaha_hands_are_not_judged_as_holdem_in_silence(cli):
    ran = cli("hand", "AsKdQdJc", "AhAd7c6c", "--board", "Ts9s2s")
    assert (ran.status, "--variant omaha" in ran.err) == (0, True)
    assert cli("hand", "AsKdQdJc", "--board", "Ts9s2s3d4d").refused("not 9", "--variant omaha")
    assert cli("equity", "As Ks Qd Jd", "Ah Ad 7c 6c").refused("--variant omaha")
    assert not cli("hand", "AsKd", "--board", "Ts9s2s").err


@pytest.mark.parametrize(
    ("variant", "arguments", "words"),
    [
        ("omaha", "AsKdQdJc AhAd7c6c --board Ts9s2s3s4d", "one pair beats high card"),
        ("short-deck", "AsKs 9h9d --board 9s7s7d6sTc", "Hand 1 wins: flush beats full house"),
        ("short-deck", "As6d ThJd --board 7s8s9d", "highest card decides, jack over nine"),
        ("short-deck", "As6d --board 7s8s9d", "9d 8s 7s 6d As    straight, nine high"),
        ("stud", "AsAh5d9cJh2c3d KsKh4d4c8h7c2d", "two pair beats one pair"),
        ("razz", "8s6d4c3h2sKsKd", "8s 6d 4c 3h 2s  drop Ks Kd  eight-six low"),
        ("razz", "8s6d5c3h2s 8h6c4d3c2c", "Hand 2 wins: the third card decides, four under five"),
        ("razz", "AsAd5c3h2s KhQcJdTc9c", "Hand 2 wins: a low beats one pair"),
        ("razz", "AsAd5c3h4s 2h2c3d4c5d", "Hand 1 wins: the pair decides, aces under twos"),
        ("deuce-seven", "As2d3c4h5s 6s5d4c3h2s", "Hand 1 wins: a low beats straight"),
        ("deuce-seven", "As2d3c4h5s KsQd4c3h2s", "highest card decides, king under ace"),
        ("badugi", "KsQdJcTh As2d3c4c", "a badugi beats a three-card hand"),
        ("badugi", "As 2d 3c 4c", "3c 2d As  drop 4c  three-card three-two"),
        ("stud-hi-lo", "As2d3c4h5s KsKdQcJh9s", "no other hand makes one.\nHand 1 scoops."),
        ("stud-hi-lo", "As2d3c4h9s KsKdQcJh9d", "With no low, the high takes the pot."),
        ("omaha-hi-lo", "As2dKcKh Ah2cQcQh --board 3s4d8c", "Hands 1 and 2 tie for the low"),
    ],
)
def test_the_other_variants(cli, variant, arguments, words):
    ran = cli("hand", *arguments.split(), "--variant", variant)
    assert (words in ran.out, ran.err) == (True, ""), ran.out


def test_hi_lo_has_both_halves_in_json(cli):
    answer = cli("hand", "As2d3c4h8s", "KsKdQcJh9s", "--variant", "stud-hi-lo", "--json").json
    assert (answer["winners"], answer["low_winners"], answer["hands"][1]["low"]) == ([1], [0], None)
    low = answer["hands"][0]["low"]
    assert (low["category"], low["description"]) == ("low", "eight-four low")


@pytest.mark.parametrize(
    ("variant", "arguments", "reason"),
    [
        ("omaha", "AsKd --board Ts9s2s", "4, 5 or 6 cards"),
        ("omaha", "AsKdQdJc9h", "5 cards and no board"),
        ("short-deck", "As2d --board Ts9s8s", "sixes to aces"),
        ("razz", "As2d3c4h", "5 to 7 cards"),
        ("razz", "As2d3c4h5s As7d8c9hTs", "As appears twice"),
        ("deuce-seven", "As2d3c4h5s6s", "five cards"),
        ("badugi", "As2d3c --board 4h", "four cards and there is no board"),
        ("raz", "As2d3c4h5s", "did you mean razz"),
    ],
)
def test_a_refusal_names_the_variants_rule(cli, variant, arguments, reason):
    assert cli("hand", *arguments.split(), "--variant", variant).refused(reason)
