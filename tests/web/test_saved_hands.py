"""What a player saves from a table replays, and comes to what the ledger says."""

import random

import pytest
from msgspec.structs import replace

from cardtable import read_records
from cardtable.catalog.games import game_classes
from cardtable.tables.blinds import has_blinds
from cardtable.web.journal import Journal
from cardtable.web.live.new_tables import carry_out
from cardtable.web.messages import NewTable
from cardtable.web.stored import review
from cardtable.web.stored.occupants import key_of
from cardtable.web.stored.table import StoredTable

TABLES = [
    *((kind.name, 6, {}) for kind in game_classes() if has_blinds(kind)),
    ("holdem", 3, {"stack": 5, "runs": 2, "big_blind_ante": 2}),
    ("omaha", 4, {"hi_lo": True, "mucking": True}),
    ("stud", 8, {"hi_lo": True}),
    ("draw", 9, {}),
    ("deuce-seven", 9, {"draws": 3, "stack": 9}),
    ("badugi", 8, {"mucking": True}),
]


def move(choices, rng):
    """Most stay in and many cards are thrown, so that the deck runs out."""
    if "call" in choices and rng.random() < 0.9:
        return "call"
    return choices[-1] if rng.random() < 0.5 else rng.choice(choices)


def played(journal, name, players, options, hands, seed):
    """A table, and its people's keys by name."""
    setup, entries, token = carry_out(NewTable(name, "P0", [None] * (players - 1), options))
    journal.add_table("table", setup := replace(setup, seed=str(seed)), entries)
    table, rng = StoredTable("table", setup, journal, 1000), random.Random(seed)
    list(table.restore())
    keys = {f"P{chair}": f"key {chair}" for chair in range(1, players)}
    for person, key in keys.items():
        table.enter(table.seating.sitting(key, person))
    for _ in range(hands):
        for broke in [each for each in table.seating.occupants() if not each.chips]:
            table.enter(table.seating.buying_in(broke))
        table.enter(table.seating.starting())
        referee = (deal := table.deals[0]).referee
        while not referee.result:
            if referee.waiting:
                seat, choices = next(iter(referee.waiting.items()))
                table.answer(deal, seat, move(choices, rng))
            else:
                table.play(deal, (None, None))
    return table, keys | {"P0": key_of(token)}


def check_saved(folder, name, players, options, hands=2, seed=1):
    journal = Journal(folder)
    table, keys = played(journal, name, players, options, hands, seed)
    for person, key in keys.items():
        numbers = table.games_of(key)
        lines = [review.record_line(*table.finished_game(number), key) for number in numbers]
        (path := folder / "saved.jsonl").write_text("".join(lines), "utf-8")
        nets = [each.result.scores[each.players.index(person)] for each in read_records(path)]
        assert (len(nets), sum(nets)) == (hands, table.seating.known[key].total)
        if ".phh" in review.steps(*table.finished_game(hands), key)[-1].suffixes:
            text = review.download(*table.finished_game(hands), key, ".phh")
            (path := folder / "saved.phh").write_text(text, "utf-8")
            (record,) = read_records(path)
            assert record.result.scores[record.players.index(person)] == nets[-1]
    journal.close()


@pytest.mark.parametrize(("name", "players", "options"), TABLES, ids=str)
def test_every_seat_s_file_replays_and_equals_the_ledger(tmp_path, name, players, options):
    check_saved(tmp_path, name, players, options)
