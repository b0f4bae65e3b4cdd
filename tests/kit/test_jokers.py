import pickle

import pytest

import cardtable
from cardtable import Card, games, poker
from cardtable.testing import check_game
from tests.support import EXAMPLES

EUCHRE = str(EXAMPLES / "euchre.py")
BLACK, RED = games.JOKERS


def test_a_joker_is_a_card_after_the_52():
    assert [(str(joker), int(joker), joker.suit) for joker in games.JOKERS] == [
        ("Xb", 52, None),
        ("Xr", 53, None),
    ]
    assert Card.parse("Red Joker") is Card.parse("Xr") is pickle.loads(pickle.dumps(RED)) is RED
    assert games.sort_hand([BLACK, Card(51), Card(0)]) == (Card(0), Card(51), BLACK)


@pytest.mark.parametrize("use", [poker.evaluate, poker.PokerHand, cardtable.parse_cards])
def test_poker_takes_none(use):
    with pytest.raises(ValueError, match="joker"):
        use([BLACK, *cardtable.parse_cards("Ah Kh Qh Jh Th 2c")])


def test_a_record_cannot_slip_one_into_a_plain_deck(cli, write):
    record = cardtable.play(cardtable.load_game("tricks"), ["random"] * 4, seed=1)
    line = record.to_json().replace(record.dealer.cards, "Xb" + record.dealer.cards[2:])
    assert "Xb is not in the deck" in cli("replay", write("a.jsonl", line)).out


def test_euchre_has_the_properties():
    check_game(cardtable.load_game(EUCHRE))


def test_records_and_bots_in_any_language_carry_it(cli, write, tmp_path):
    source = """
        import json, sys
        for line in sys.stdin:
            message = json.loads(line)
            action = max(message.get("choices", [None]))
            print(json.dumps({"id": message["id"], "protocol": 1, "action": action}), flush=True)
    """
    write("raw/bot.py", source)
    raw = write("raw/bot.toml", "run = ['python', 'bot.py']").parent
    python = write(
        "own.py", "import cardtable\nclass B(cardtable.Player):\n choose = lambda s, v, c: max(c)"
    )
    ran = cli(
        "match",
        EUCHRE,
        raw,
        python,
        "--games",
        8,
        "--seed",
        1,
        "--record",
        tmp_path / "a.jsonl",
        "--json",
    )
    assert [player["faults"] for player in ran.json["players"]] == [[], []]
    shown = cli("replay", tmp_path / "a.jsonl", "--show").out
    assert "8 agreed" in shown
    assert {line.split()[0] for line in shown.splitlines() if "plays Xb" in line} == {"raw", "own"}
