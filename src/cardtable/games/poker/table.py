"""Poker hand after hand: with other stacks, another button and other blinds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardtable.engine.rules import Result
from cardtable.games.poker.options import BlindOptions, PokerOptions
from cardtable.games.poker.rules.events import PokerView
from cardtable.tables.blinds import Blinds
from cardtable.tables.cash import CashTable

OptionsT = TypeVar("OptionsT", bound=PokerOptions)


class PokerTable(CashTable):
    """It also carries over the options that go seat by seat."""

    _is_first = True

    def next_game(self) -> Any:
        game, chairs, hand = self._game, self.chairs, super().next_game()
        changes: dict[str, Any] = {}
        if isinstance(game.ante, tuple):
            changes["ante"] = tuple(game.ante[chair] for chair in chairs)
        if getattr(game, "posts", 0) and self._is_first and len(chairs) == game.players:
            changes["posts"] = game.posts  # They pay for coming in, once.
        return replace(hand, **changes) if changes else hand

    def settle(self, result: Result) -> None:
        super().settle(result)
        self._is_first = False


def blind_sizes(game: PokerOptions) -> Blinds:
    ante = game.ante if isinstance(game.ante, int) else max(game.ante)
    if isinstance(game, BlindOptions):
        return Blinds(game.small_blind or 0, game.big_blind, ante)
    return Blinds(game.stakes.bring_in, game.stakes.min_bet, ante)


def blinds_in_words(game: PokerOptions) -> str:
    stakes, ante = game.stakes, blind_sizes(game).ante
    blinds = [f"{chips:,}" for _, chips, name in stakes.blinds if name != "post"]
    parts = [
        blinds and f"{'blinds' if blinds[1:] else 'blind'} {'/'.join(blinds)}",
        ante and f"ante {ante:,}",
        (chips := getattr(game, "big_blind_ante", 0)) and f"big-blind ante {chips:,}",
        stakes.bring_in and f"bring-in {stakes.bring_in:,}",
        stakes.betting == "fixed-limit" and f"bets {stakes.min_bet:,}/{stakes.big_bet:,}",
        stakes.betting == "pot-limit" and "pot-limit",
    ]
    return ", ".join(str(part) for part in parts if part)


def all_in_seats(game: PokerOptions, view: PokerView) -> Sequence[int]:
    """Nobody, if there is more to come than the board, or too few cards to deal that twice."""
    variant, seats = game.variant, [seat for seat, out in enumerate(view.folded) if not out]
    if game.stakes.runs > 1 or sum(view.stacks[seat] > 0 for seat in seats) > 1:
        return ()
    dealt = [street.name for street in variant.streets].index(view.street) + 1
    if any(each.changes_hands or each.down or each.up for each in variant.streets[dealt:]):
        return ()
    own = sum(street.down + street.up for street in variant.streets)
    spare = len(variant.deck) - view.players * own - variant.board_size
    return seats if 0 < variant.board_size - len(view.board) <= spare else ()


def with_blinds(game: OptionsT, blinds: Blinds) -> OptionsT:
    own = blind_sizes(game)
    if blinds == own:
        return game

    def scaled(chips: int) -> int:
        return chips and max(1, chips * blinds.big // own.big) if own.big else chips

    stakes = game.stakes
    changes: dict[str, Any] = {"ante": blinds.ante or scaled(own.ante)}
    if isinstance(game, BlindOptions):
        changes |= {"small_blind": blinds.small, "big_blind": blinds.big}
        changes |= {"min_bet": scaled(stakes.min_bet), "big_bet": scaled(game.big_bet or 0)}
        changes["big_blind_ante"] = scaled(game.big_blind_ante)
        changes["straddles"] = tuple(map(scaled, game.straddles))
    else:
        bet = max(2, blinds.big)  # The bring-in must be less.
        changes |= {"min_bet": bet, "big_bet": max(bet, scaled(game.big_bet or 0))}
        changes["bring_in"] = min(blinds.small or bet // 2, bet - 1)
    return replace(game, **changes)


def moved_on(game: OptionsT, hands: int) -> OptionsT:
    """Stud has no button to move."""
    if not isinstance(game, BlindOptions):
        return game
    steps = hands % game.players
    by_seat = {name: getattr(game, name) for name in ("stack", "ante", "posts")}
    changes: dict[str, Any] = {
        name: value[-steps:] + value[:-steps]
        for name, value in by_seat.items()
        if isinstance(value, tuple)
    }
    changes["button"] = (game.stakes.order[-1] + steps) % game.players
    return replace(game, **changes)


def with_stacks(game: OptionsT, stacks: Sequence[int], seat: int, is_small_dead: bool) -> OptionsT:
    players = len(stacks)
    changes: dict[str, Any] = {"players": players, "stack": tuple(stacks)}
    changes["ante"] = blind_sizes(game).ante
    if not isinstance(game, BlindOptions):
        return replace(game, **changes)
    changes |= {"button": 0, "straddles": game.straddles[: players - 2], "posts": 0}
    if is_small_dead:  # Nobody sits between the button and the big blind.
        changes |= {"small_blind": 0, "big_blind_position": 1}
    hand = replace(game, **changes)
    return replace(hand, button=(seat - hand.big_blind_seat()) % players)


def with_button(game: OptionsT, seat: int) -> OptionsT:
    changes: dict[str, Any] = {"button": seat} if isinstance(game, BlindOptions) else {}
    return replace(game, **changes)
