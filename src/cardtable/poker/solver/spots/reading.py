"""From what a user gave to a spot that can be solved, or to an error that says why not."""

import dataclasses
import logging
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from cardtable.cards import Card, parse_cards, spell
from cardtable.errors import InputError, quoted, real_number, whole_number
from cardtable.poker.odds.combos import COUNT, MASKS
from cardtable.poker.odds.question import mask_of, read_question
from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.preflop.named import flop_after
from cardtable.poker.solver.spots.locks import read_locks
from cardtable.poker.solver.spots.spot import Spot, as_weights, can_meet, relative
from cardtable.poker.solver.spots.terms import USUAL_ACCURACY, Locks, SpotTerms
from cardtable.poker.solver.tree.amounts import (
    MOST_CHIPS,
    amount_of,
    chips_per_unit,
    in_chips,
    written,
)
from cardtable.poker.solver.tree.sizes import USUAL_BETS, USUAL_RAISES, read_sizes

DEEPEST = 1000  # Pots in a stack. Beyond it, 32-bit floats lose the pot in the rounding.
BEST_ACCURACY = 0.00001
MOST_STACKS = 10

_ROOM_AFTER_A_LINE = 800 * 2**20
_EVER_FEWER_SIZES = (  # Bets, raises and leads.
    ("33%,75%,150%", "3x", ""),
    ("flop: 33%,75%; 75%", "3x", ""),
    ("flop: 40%; 80%", "3x", "none"),
    ("flop: 40%; 80%", "3x; river: none", "none"),
)


def read_spot(ranges: Sequence[Range | Cards], board: Cards, terms: SpotTerms) -> Spot:
    return _read(ranges, _read_board(board), terms)


def read_spot_for_any_flop(ranges: Sequence[Range | Cards], terms: SpotTerms) -> Spot:
    """It has no board until it is put `on_board`."""
    return _read(ranges, (), terms)


def read_accuracy(accuracy: float) -> float:
    if not BEST_ACCURACY <= real_number("the accuracy", accuracy) < 0.5:
        raise InputError(
            f"the accuracy is a share of the pot from {BEST_ACCURACY:.5f} to under 0.5, "
            f"not {accuracy:g}: half a percent is 0.005 or 0.5%"
        )
    return float(accuracy)


def check_saved(spot: Spot) -> None:
    """All that reading a spot makes sure of."""
    weights, is_open = np.array(spot.weights), MASKS & mask_of(_read_board(spot.board)) == 0
    if weights.shape != (2, COUNT) or not ((weights >= 0) & (weights <= is_open)).all():
        raise InputError("its weights are no ranges")
    for name in "pot", "stack", "per_unit", "least_bet":
        whole_number(name, getattr(spot, name), 1, MOST_CHIPS)
    _check(spot)


def _read(ranges: Sequence[Range | Cards], board: tuple[Card, ...], terms: SpotTerms) -> Spot:
    if terms.preflop:
        return _after_line(ranges, board, terms)
    if isinstance(ranges, Sequence) and not ranges:
        raise InputError("give two ranges, or a line before the flop like 'BTN raise, BB call'")
    if terms.pot is None:
        raise InputError("give the pot, or a line before the flop in place of the ranges")
    if isinstance(ranges, Sequence) and not isinstance(ranges, str) and len(ranges) != 2:
        raise InputError(f"a spot has two ranges, not {len(ranges)}: put each in quotes")
    question = read_question(ranges, board, "")
    bets = read_sizes(USUAL_BETS if terms.bets is None else terms.bets, "bet", USUAL_BETS)
    raises = read_sizes(
        USUAL_RAISES if terms.raises is None else terms.raises, "raise", USUAL_RAISES
    )
    leads = read_sizes(terms.leads or "", "lead")

    if terms.stack is None and not terms.stacks:
        raise InputError("give the shorter stack, or the table's stacks and its prizes")
    pot = amount_of("the pot", terms.pot)
    shorter = [] if terms.stack is None else [amount_of("the stack", terms.stack)]
    table = [amount_of("a stack", each) for each in _listed("stacks", terms.stacks)]
    amounts = [pot, *shorter, *table, *bets.amounts, *raises.amounts, *leads.amounts]
    per_unit = chips_per_unit(amounts)
    stacks = tuple(in_chips("a stack", each, per_unit) for each in table)
    cap = None if terms.rake_cap is None else amount_of("the rake cap", terms.rake_cap)
    spot = Spot(
        ranges=(str(question.ranges[0]), str(question.ranges[1])),
        board=spell(board),
        weights=as_weights(relative(question.weights)),
        pot=in_chips("the pot", pot, per_unit),
        stack=in_chips("the stack", shorter[0], per_unit) if shorter else min(stacks[:2]),
        per_unit=per_unit,
        least_bet=per_unit if any(each.in_blinds for each in amounts) else 1,
        bets=bets.text,
        raises=raises.text,
        leads=leads.text,
        raise_cap=None
        if terms.raise_cap is None
        else whole_number("raise cap", terms.raise_cap, 0),
        all_in_under=real_number("all in under", terms.all_in_under),
        merge=real_number("merge", terms.merge),
        rake=real_number("the rake", terms.rake),
        rake_cap=float(cap.value * per_unit) if cap else None,
        stacks=stacks,
        prizes=tuple(real_number("a prize", each) for each in _listed("prizes", terms.prizes)),
    )
    _check(spot)
    return with_locks(spot, terms.locks)


def _after_line(ranges: Sequence[object], board: tuple[Card, ...], terms: SpotTerms) -> Spot:
    """Such ranges are wide and the stacks deep, so sizes that are not given are cut to fit."""
    if ranges or terms.pot is not None or terms.stack is not None or terms.stacks:
        raise InputError(
            "the line gives the ranges, the pot and the stacks, so leave those out. For another "
            "table write it like 'players=9 stack=40: BTN raise, BB call'"
        )
    cap = None if terms.rake_cap is None else float(amount_of("the cap", terms.rake_cap).value)
    start = flop_after(terms.preflop, terms.rake, cap)
    terms = dataclasses.replace(terms, preflop="", pot=start.pot, stack=start.stack)
    terms = dataclasses.replace(terms, rake=start.rake, rake_cap=start.rake_cap)
    if terms.bets is not None or terms.raises is not None:
        return _read(start.ranges, board, terms)
    for bets, raises, leads in _EVER_FEWER_SIZES:
        fewer = dataclasses.replace(
            terms,
            bets=bets,
            raises=raises,
            leads=terms.leads or leads,
            raise_cap=1 if terms.raise_cap is None else terms.raise_cap,
            all_in_under=terms.all_in_under or 0.25,
        )
        spot = _read(start.ranges, board, dataclasses.replace(fewer, locks=()))
        dealt = spot if board else spot.on_board(parse_cards("Ks8d3c"))
        if dealt.solver(USUAL_ACCURACY).memory() <= _ROOM_AFTER_A_LINE:
            break
    logging.getLogger("cardtable").info('The sizes are --bets "%s" --raises "%s".', bets, raises)
    return with_locks(spot, terms.locks)


def with_locks(spot: Spot, locks: Locks) -> Spot:
    return replace(spot, locks=read_locks(locks or (), spot.line, np.array(spot.weights)))


def _read_board(board: Cards) -> tuple[Card, ...]:
    if not 3 <= len(cards := parse_cards(board)) <= 5:
        raise InputError(f"a spot needs a board of 3, 4 or 5 cards, not {len(cards)}")
    return cards


def _listed(name: str, given: object) -> Sequence[object]:
    if not isinstance(given, list | tuple):
        raise InputError(f"the {name} are a list of numbers, not {quoted(given)}")
    return given


def _check(spot: Spot) -> None:
    if spot.stack > DEEPEST * spot.pot:
        raise InputError(f"the stack can be at most {DEEPEST:,} times the pot")
    if not 0 <= spot.rake <= 0.5:
        raise InputError(f"the rake is a share of the pot up to a half, like 5%: not {spot.rake}")
    if spot.rake_cap is not None and not (spot.rake and 0 <= spot.rake_cap <= MOST_CHIPS):
        raise InputError("a rake cap is a number of chips, and needs a rake to go with it")
    for name, share in ("all in under", spot.all_in_under), ("merge", spot.merge):
        if not 0 <= share <= 1:
            raise InputError(f"{name} takes a share from 0 to 1, like 10%: not {share:g}")
    if spot.stacks or spot.prizes:
        _check_table(spot)
    if not can_meet(np.array(spot.weights)):
        raise InputError("no deal is possible: each hand of one range blocks all of the other")


def _check_table(spot: Spot) -> None:
    if not (spot.stacks and spot.prizes):
        raise InputError("prize money needs both the prizes and the stacks of the whole table")
    if not 2 <= len(spot.stacks) <= MOST_STACKS or min(spot.stacks) <= 0:
        raise InputError(
            f"give the stacks of 2 to {MOST_STACKS} players, not {len(spot.stacks)}: "
            "first oop's and ip's, and then the others'"
        )
    if spot.stack != (shorter := min(spot.stacks[:2])):
        raise InputError(
            f"the shorter of the first two stacks is {written(shorter, spot.per_unit)}, "
            f"not {written(spot.stack, spot.per_unit)}: leave the stack out"
        )
    paid = [*spot.prizes, *[0] * len(spot.stacks)][: len(spot.stacks)]
    if min(spot.prizes) < 0 or any(first < second for first, second in pairwise(spot.prizes)):
        raise InputError("the prizes fall from first place down: write them like 50,30,20")
    if paid[0] == paid[-1]:
        raise InputError("every place pays the same, so there is nothing to play for")
    if spot.rake:
        raise InputError("a tournament's pots are not raked: leave out the rake, or the prizes")
