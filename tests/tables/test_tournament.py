import random
from collections import Counter

import pytest

from cardtable.catalog.games import game_class, game_classes
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import RandomPlayer, new_player
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result
from cardtable.engine.runner import run_game
from cardtable.errors import InputError
from cardtable.tables.blinds import Blinds, has_blinds
from cardtable.tables.director import run_tournament
from cardtable.tables.schedule import TournamentOptions
from cardtable.tables.tournament import Tournament, tournament_game


def entered(count, name="holdem", values=None, seed=1, **options):
    options = TournamentOptions.read({"late_levels": 0} | options)
    tournament = Tournament(tournament_game(game_class(name), values or {}, options), options, seed)
    for number in range(count):
        tournament.enter(f"P{number}")
    return tournament


def reseat(tournament, idle=None):
    moved = []
    while transfer := tournament.next_transfer(idle):
        tournament.transfer(*transfer)
        moved.append(transfer.entrant)
    return moved


def hand(tournament, *scores):
    tournament.begin(0, tournament.dealt_in(0), False)
    return tournament.settle(0, Result(scores, ()))


def test_of_two_who_go_out_together_the_one_who_began_with_more_places_higher():
    tournament = entered(4, prizes="50,30,20")
    reseat(tournament)
    a, b, c, d = tournament.tables()[0]
    hand(tournament, 0, 50, -50, 0)
    hand(tournament, 400, -250, -150, 0)
    hand(tournament, 200, -200)
    tournament.finish()
    assert tournament.places() == {a: 1, d: 2, b: 3, c: 4}
    assert tournament.prizes() == {a: 20, d: 12, b: 8, c: 0}


def test_those_who_began_level_share_a_place_and_its_prizes():
    tournament = entered(3, prizes="50,30,20", buy_in=11)
    reseat(tournament)
    a, b, c = tournament.tables()[0]
    assert hand(tournament, 400, -200, -200)[0] == f"{b.name} is out in 2nd place."
    tournament.finish()
    assert tournament.places() == {a: 1, b: 2, c: 2}
    assert tournament.prizes() == {a: 17, b: 8, c: 8}


def test_nobody_is_dealt_in_between_the_button_and_the_small_blind():
    tournament = entered(5, table_size=6)
    for entrant, chair in zip(tournament.entrants, (0, 2, 3, 4, 5), strict=True):
        tournament.transfer(entrant, 0, chair)
    for _ in range(2):  # The blinds of the second are in chairs 0 and 2.
        hand(tournament, *[0] * 5)
    tournament.transfer(late := tournament.enter("Late"), 0, 1)
    assert late not in tournament.dealt_in(0)
    assert tournament.next_game(0).button == 0
    hand(tournament, *[0] * 5)
    assert late in tournament.dealt_in(0)


def test_stud_keeps_its_bring_in_when_players_go_out():
    tournament = entered(4, "stud", {"min_bet": 10, "bring_in": 2})
    reseat(tournament)
    hand(tournament, 0, 0, 0, 0)
    hand(tournament, 0, -200, 200, 0)
    assert tournament.next_game(0).bring_in == 2


def test_on_the_bubble_tables_keep_step_and_finishing_last_gains_no_place():
    tournament = entered(4, table_size=2, prizes="50,30,20")
    reseat(tournament)
    (_, long), (_, short) = tournament.tables().values()

    def begin(table):
        assert not tournament.must_wait(table)
        tournament.begin(table, tournament.dealt_in(table), tournament.is_hand_for_hand)

    begin(0)
    tournament.settle(0, Result((0, 0), ()))
    assert tournament.must_wait(0)
    begin(1)
    assert tournament.must_wait(0)
    tournament.settle(1, Result((50, -50), ()))
    begin(0)
    begin(1)
    tournament.settle(0, Result((200, -200), ()))
    tournament.settle(1, Result((150, -150), ()))
    assert tournament.places() == {long: 3, short: 4}


def test_rebuys_and_late_entries_swell_the_prizes_until_they_close():
    tournament = entered(3, rebuys=1, late_levels=1)
    reseat(tournament)
    _, b, c = tournament.tables()[0]
    hand(tournament, 200, -200, 0)
    tournament.rebuy(b)
    assert (b.chips, tournament.paid(b), tournament.places()) == (200, 20, {})
    hand(tournament, 400, -200, -200)
    assert [tournament.may_rebuy(each) for each in (b, c)] == [False, True]
    tournament.enter("Late")
    assert tournament.prize_money() == [50]
    assert tournament.next_level().endswith("Entries have closed.")
    assert not tournament.may_rebuy(c)


def test_the_blinds_follow_the_list_then_rise_by_themselves_with_breaks():
    tournament = entered(2, blinds="10/20, 25 / 50 / 5", break_every=2)
    assert [tournament.blinds(level) for level in (1, 2, 3, 4)] == [
        Blinds(10, 20),
        Blinds(25, 50, 5),
        Blinds(50, 100, 10),
        Blinds(75, 150, 15),
    ]
    assert [tournament.next_level() for _ in range(3)] == [
        "Level 2: blinds 25/50, ante 5.",
        "There is a break after this hand.",
        "Level 3: blinds 50/100, ante 10.",
    ]
    assert tournament.blinds_in_words(10_000)


@pytest.mark.parametrize("seed", range(40))
def test_tables_that_do_not_keep_step_stay_balanced_and_fair(seed):
    """Hands begin and end in any order, while people go out, buy in again and enter late."""
    rng = random.Random(seed)
    size = rng.choice([2, 3, 4, 6, 9])
    tournament = entered(rng.randint(2, 30), seed=seed, table_size=size, rebuys=1, late_levels=1)
    playing, paid_last = {}, set()
    paid_before = {}  # For each chair in use, the others that have paid since it did or was taken.
    moves = Counter(reseat(tournament))
    while len(tournament.still_in()) > 1:
        if rng.random() < 0.02 and tournament.is_open:
            tournament.enter("Late") if rng.random() < 0.6 else tournament.next_level()
        for entrant in filter(tournament.may_rebuy, tournament.entrants):
            if rng.random() < 0.1:
                tournament.rebuy(entrant)
        moves.update(reseat(tournament))
        table = rng.choice(list(tournament.tables()))
        if players := playing.pop(table, None):
            winner, *losers = rng.sample(players, min(len(players), rng.choice([1, 1, 2, 3])))
            lost = {each: each.chips for each in losers if rng.random() < 0.4}
            scores = [sum(lost.values()) * (e is winner) - lost.get(e, 0) for e in players]
            tournament.settle(table, Result(tuple(scores), ()))
            continue
        moves.update(reseat(tournament, table))
        tables = tournament.tables()
        if len(players := tables.get(table, ())) < 2 or tournament.must_wait(table):
            continue
        fewest = min(map(len, tables.values()))
        if len(tournament.still_in()) <= size * (len(tables) - 1):
            assert fewest < len(players), "the smallest table should have broken"
        else:
            assert len(players) <= min(size, fewest + 1)
        assert not any(each in others for others in playing.values() for each in players)
        players, game = tournament.dealt_in(table), tournament.next_game(table)
        assert list(game.starting_stacks()) == [each.chips for each in players]
        payer = players[game.big_blind_seat()]
        assert payer not in paid_last or paid_last.issuperset(players)
        paid_last = paid_last.difference(players) | {payer}
        chairs = {each: (each, table, moves[each], each.buy_ins) for each in players}
        for chair in chairs.values():
            assert chairs[payer] not in paid_before.setdefault(chair, set()), "one was passed by"
            paid_before[chair].add(chairs[payer])
        paid_before[chairs[payer]] = set()
        tournament.begin(table, players, tournament.is_hand_for_hand)
        playing[table] = players
    tournament.finish()
    buy_ins = sum(entrant.buy_ins for entrant in tournament.entrants)
    assert tournament.still_in()[0].chips == 200 * buy_ins
    assert sum(tournament.prizes().values()) == 10 * buy_ins
    assert len(tournament.places()) == len(tournament.entrants)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((kind.name, {}) for kind in game_classes() if has_blinds(kind)),
        ("holdem", {"betting": "fixed-limit", "straddles": "4,8", "big_blind_ante": 2}),
        ("holdem", {"bomb_pot": True, "ante": 2, "runs": 2}),
        ("holdem", {"big_blind_position": 1, "small_blind": 0, "mucking": True}),
        ("omaha", {"hole_cards": 6, "hi_lo": True}),
    ],
)
def test_every_poker_game_plays_down_to_one_winner_with_all_the_chips(name, values):
    tournament, sizes = entered(12, name, values, level_hands=1), []

    def play(table, entrants, game):
        sizes.append(len(tournament.tables()))
        rng = random.Random(len(sizes))
        players = [new_player(RandomPlayer, "random", rng) for _ in entrants]
        return run_game(Referee(game, SeededDealer(1, len(sizes))), players)

    run_tournament(tournament, play)
    assert [entrant.chips for entrant in tournament.still_in()] == [12 * tournament.stack]
    assert (sizes[0], sizes[-1]) == (2, 1)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "tricks"}, "no blinds"),
        ({"values": {"stack": (100, 200)}}, "seat by seat"),
        ({"values": {"dead_money": 5}}, "not for tournaments"),
        ({"values": {"stack": 10**10}}, "stack must be"),
        ({"table_size": 11}, "table_size must be"),
        ({"prizes": "50,30"}, "add up to 100"),
        ({"prizes": "30,70"}, "largest down"),
        ({"blinds": "20/10"}, "small blind and then the big"),
        ({"blinds": "10/20 5/10"}, "must not fall"),
        ({"blinds": "ten"}, "levels like 10/20"),
        ({"blinds": "1/2 " * 101}, "100 levels"),
        ({"rebuys": 1}, "no time for rebuys"),
        ({"level_minutes": "nan"}, "level_minutes must be"),
        ({"level_minutes": 5, "level_hands": 5}, "not both"),
    ],
)
def test_bad_options_are_named(options, reason):
    with pytest.raises(InputError, match=reason):
        entered(2, **options)
