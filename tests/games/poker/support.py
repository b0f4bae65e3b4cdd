from msgspec.structs import replace

from cardtable.poker.ranges.starting_hands import classes
from tests.support import act, dealt

TO_THE_RIVER = "call", *["check"] * 5


def heads_up(first, second, board, *actions, **options):
    """Seat 0 has the big blind, and seat 1 the button."""
    (a, b), (c, d) = first.split(), second.split()
    referee = dealt("holdem", f"{a} {c} {b} {d} {board}", players=2, **options)
    act(referee, *actions)
    return referee


def turn_in(referee):
    seat = next(iter(referee.waiting))
    return referee.view(seat), referee.waiting[seat]


def by_class(referee, ask):
    """What `ask` says of a view and its choices, for each class of hand in that seat."""
    view, choices = turn_in(referee)
    return {
        name: ask(replace(view, hand=tuple(hands[0])), choices) for name, hands in classes().items()
    }


def share_of(by_name):
    return sum(len(classes()[name]) * share for name, share in by_name.items()) / 1326
