"""A tournament whose tables do not keep step is rebuilt from its journal as it stood."""

import random
from contextlib import closing

from msgspec.structs import replace

from cardtable.web.entries import Began
from cardtable.web.journal import Journal
from cardtable.web.live.new_tables import carry_out
from cardtable.web.messages import NewTable
from cardtable.web.stored.table import StoredTable


def restored(journal):
    table = StoredTable("table", journal.setup("table"), journal, 10_000)
    list(table.restore())
    return table


def places(table):
    return {entrant.name: place for entrant, place in table.seating.tournament.places().items()}


def test_hand_for_hand_runs_to_the_end_and_keeps_its_places(tmp_path):
    schedule = {"table_size": 3, "late_levels": 0, "prizes": (40, 25, 16, 11, 8)}
    order = NewTable("holdem", "Ann", ["random"] * 7, {"stack": 8}, tournament=schedule)
    setup, entries, _ = carry_out(order)
    with closing(Journal(tmp_path)) as journal:
        journal.add_table("table", replace(setup, seed="1"), entries)
        table, rng = restored(journal), random.Random(1)
        seating = table.seating
        while len(seating.tournament.still_in()) > 1:
            tables = seating.tournament.tables()
            number = rng.choice(
                [n for n in tables if seating.is_playing(n) or seating.can_go_on(n)]
            )
            if not seating.is_playing(number):
                table.enter(seating.dealing(number))
            elif waiting := (deal := table.deals[number]).referee.waiting:
                ((seat, choices),) = waiting.items()
                table.answer(deal, seat, rng.choice(choices))
            else:
                table.play(deal, (None, None))
        begun = [each for page in journal.entries("table") for each in page if type(each) is Began]
        assert {each.hand_for_hand for each in begun} == {False, True}
        assert len(places(table)) == 7
        assert places(restored(journal)) == places(table)
