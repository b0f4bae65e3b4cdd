"""The habits that are counted. docs/poker/stats.md defines them."""

from typing import NamedTuple

STREETS = ("preflop", "flop", "turn", "river")
NO_CHANCE, DECLINED, DID = "-", "0", "1"  # A player's hand has one such mark for each habit.


class Habit(NamedTuple):
    key: str
    title: str
    chances: str  # What it is a share of.
    street: str


MAIN_HABITS = (
    Habit("vpip", "VPIP", "hands", "preflop"),
    Habit("pfr", "PFR", "hands", "preflop"),
    Habit("three_bet", "Three-bet", "raises faced", "preflop"),
    Habit("fold_to_three_bet", "Fold to a three-bet", "three-bets faced", "preflop"),
    Habit("steal", "Steal", "chances", "preflop"),
    Habit("fold_to_steal", "Fold to a steal", "steals faced", "preflop"),
    Habit("continuation_bet", "Continuation bet", "chances", "flop"),
    Habit("fold_to_continuation_bet", "Fold to a continuation bet", "bets faced", "flop"),
    Habit("went_to_showdown", "Went to showdown", "flops seen", "showdown"),
    Habit("won_at_showdown", "Won at showdown", "showdowns", "showdown"),
)
HABITS = (
    *MAIN_HABITS,
    Habit("four_bet", "Four-bet", "three-bets faced", "preflop"),
    Habit("fold_to_four_bet", "Fold to a four-bet", "four-bets faced", "preflop"),
    Habit("cold_call", "Cold call", "raises faced", "preflop"),
    Habit("squeeze", "Squeeze", "chances", "preflop"),
    Habit("fold_to_squeeze", "Fold to a squeeze", "squeezes faced", "preflop"),
    Habit("second_bet", "Second bet", "chances", "turn"),
    Habit("fold_to_second_bet", "Fold to a second bet", "bets faced", "turn"),
    Habit("third_bet", "Third bet", "chances", "river"),
    Habit("fold_to_third_bet", "Fold to a third bet", "bets faced", "river"),
    *(
        Habit(key.format(street), title, chances, street)
        for street in STREETS[1:]
        for key, title, chances in (
            ("{}_lead", "Lead", "chances"),
            ("fold_to_{}_lead", "Fold to a lead", "leads faced"),
            ("{}_check_raise", "Check-raise", "chances"),
            ("fold_to_{}_check_raise", "Fold to a check-raise", "check-raises faced"),
            ("{}_aggression", "Aggression", "streets played"),
            ("fold_to_{}_aggression", "Fold to a bet or raise", "streets with one"),
        )
    ),
)
PLACES = {habit.key: place for place, habit in enumerate(HABITS)}
