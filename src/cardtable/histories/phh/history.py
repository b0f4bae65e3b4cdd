"""A hand's fields, checked and turned into a game with whole chips."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cardtable.errors import BrokenGameError, InputError, printable, quoted
from cardtable.games.poker.family import ShortDeck
from cardtable.games.poker.game import FlopPoker, Poker, StudPoker
from cardtable.games.poker.options import MOST_CHIPS
from cardtable.histories.phh.amounts import INFINITE, MOST_DECIMALS, Amount
from cardtable.histories.phh.cards import DealtCards
from cardtable.histories.phh.codes import CODES, usual_game
from cardtable.histories.phh.steps import Step, read_step


def is_other_variant(variant: object) -> bool:
    code = variant.strip().upper() if isinstance(variant, str) else ""
    return code not in CODES and bool(re.fullmatch("[A-Z][A-Z0-9/]+", code))


class History:
    """`steps` go as far as they can be read, and `unreadable` says what stopped them."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._decimals = 0
        variant = self._field("variant", str, "text").strip().upper()
        if variant not in CODES:
            raise InputError(f"variant {quoted(variant)} is no code of a game, as NT and FT are")
        self._code, usual = variant, usual_game(variant)
        self.variant = usual.variant
        self.players = len(self._field("starting_stacks", list, "a list"))
        if not 2 <= self.players <= (most := self.variant.most_players):
            raise InputError(
                f"starting_stacks has {self.players} players; {usual.name} has 2 to {most}"
            )
        self._stacks = self._amounts("starting_stacks")
        self._antes = self._amounts("antes")
        self._blinds = [] if usual.stakes.bring_in else self._amounts("blinds_or_straddles")
        sizes = ["small_bet", "big_bet"] if usual.betting == "fixed-limit" else ["min_bet"]
        sizes += ["bring_in"] if usual.stakes.bring_in else []
        self._sizes = [self._amount(size, self._field(size, object, "")) for size in sizes]
        self.cards = DealtCards(self.variant, self.players)
        self.steps: list[Step] = []
        self.unreadable: BrokenGameError | None = None
        self._mucking = False
        self._read_steps()
        # Money is counted in cents at least, so that a pot of 0.5 can be halved.
        self.scale: int = 10 ** max(self._decimals, 2) if self._decimals else 1

    def game(self) -> Poker:
        trimming = self._fields.get("ante_trimming_status", False)
        if not isinstance(trimming, bool):
            raise InputError(f"ante_trimming_status must be true or false, not {quoted(trimming)}")
        lists = map(tuple, (self._stacks, self._antes, self._blinds, self._sizes))
        mucking = self._mucking or self._has_unseen_showdown()
        return _game(self._code, *lists, self.scale, trimming, mucking, self._is_bomb_pot())

    def currency(self) -> str:
        for name, form in ("currency", "[A-Za-z]{3,4}"), ("currency_symbol", r"[A-Z]{0,2}[^\w\s]"):
            if isinstance(text := self._fields.get(name), str) and re.fullmatch(form, text):
                return text.upper()
        return ""

    def names(self) -> list[str]:
        names = self._fields.get("players")
        if not isinstance(names, list) or len(names) != self.players:
            names = [""] * self.players
        return [
            printable(name) if name and isinstance(name, str) else f"p{seat + 1}"
            for seat, name in enumerate(names)
        ]

    def recorded(self, name: str) -> list[int | Fraction | None] | None:
        """`finishing_stacks` or `winnings` in chips, if it is there. `None` in it is infinite."""
        if name not in self._fields:
            return None
        amounts: Any = self._amounts(name, exact=False)
        if self.scale == 1 and Decimal not in map(type, amounts):
            return list(amounts)
        return [
            a * self.scale
            if type(a) is int
            else None
            if a == INFINITE
            else Fraction(a) * self.scale
            for a in amounts
        ]

    def money(self, chips: int | Fraction | None) -> str:
        """Chips as the file would write them."""
        if chips is None:
            return "inf"
        return f"{(Decimal(chips.numerator) / chips.denominator / self.scale).normalize():f}"

    def _is_bomb_pot(self) -> bool:
        """No field says so, but there are only antes, and the flop comes before any bet."""
        if any(self._blinds) or not any(self._antes):
            return False
        kinds = (step.kind for step in self.steps if step.kind not in ("hole", "nothing"))
        return next(kinds, None) == "board"

    def _has_unseen_showdown(self) -> bool:
        """If so, those who do not get the pot give it up by mucking."""
        cards = self.cards
        is_short = len(cards.board) < self.variant.board_size
        if is_short or (cards.are_all_known and not cards.withheld):
            return False
        rivals = {*range(self.players)} - {step.seat for step in self.steps if step.kind == "fold"}
        is_showdown = len(rivals) > 1 and all(map(cards.are_complete, rivals))
        return is_showdown and not all(map(cards.are_seen, rivals))

    def _read_steps(self) -> None:
        players, has_draws = self.players, self.variant.has_draws
        for text in self._field("actions", list, "a list"):
            try:
                if type(text) is not str:
                    raise InputError(f"{quoted(text)} is not the text of an action")
                step = read_step(text)
                if step.seat >= players:
                    raise InputError(f"there is no p{step.seat + 1} among {players} players")
                match step.kind:
                    case "fold":
                        if has_draws:
                            self.cards.fold(step.seat)
                    case "hole" | "board":
                        self.cards.deal(step)
                    case "raise":
                        self._amount("a raise", step.amount)
                    case "show":
                        self.cards.show(step)
                    case "discard":
                        self.cards.discard(step)
                    case "muck":
                        self._mucking = True
            except InputError as error:
                self.unreadable = BrokenGameError(str(error), len(self.steps) + 1)
                return
            self.steps.append(step)

    def _field(self, name: str, kind: type, wanted: str) -> Any:
        if name not in self._fields:
            raise InputError(f"the field {name} is missing")
        if not isinstance(value := self._fields[name], kind):
            raise InputError(f"{name} must be {wanted}, not {quoted(value)}")
        return value

    def _amounts(self, name: str, exact: bool = True) -> list[Amount]:
        amounts: list[Amount] = self._field(name, list, "a list")
        if len(amounts) != self.players:
            raise InputError(f"{name} has {len(amounts)} amounts for {self.players} players")
        if {*map(type, amounts)} == {int}:
            return amounts
        for amount in amounts:
            if not (amount == INFINITE and name.endswith("stacks")):
                self._amount(name, amount, exact)
        return amounts

    def _amount(self, name: str, amount: object, exact: bool = True) -> Amount:
        """An amount that is `exact` must come to whole chips, so it may make chips smaller."""
        if type(amount) is int:
            return amount
        if not isinstance(amount, Decimal) or not amount.is_finite():
            shown = amount if isinstance(amount, Decimal) else quoted(amount)
            raise InputError(f"{name} has {shown}, which is not an amount")
        if abs(amount.adjusted()) > 30 or len(amount.as_tuple().digits) > 60:
            raise InputError(f"{name} has an amount with too many digits")
        if exact:
            decimals = len(f"{amount:f}".partition(".")[2].rstrip("0"))
            if decimals > MOST_DECIMALS:
                raise InputError(f"{name} has {amount}: the limit is {MOST_DECIMALS} decimals")
            self._decimals = max(self._decimals, decimals)
        return amount


@lru_cache(maxsize=64)
def _game(
    code: str,
    stacks: tuple[Amount, ...],
    antes: tuple[Amount, ...],
    blinds: tuple[Amount, ...],
    sizes: tuple[Amount, ...],
    scale: int,
    trimming: bool,
    mucking: bool,
    bomb_pot: bool,
) -> Poker:
    def chips(amounts: tuple[Amount, ...]) -> tuple[int, ...]:
        return tuple(MOST_CHIPS if a == INFINITE else int(a * scale) for a in amounts)

    kind, by_seat = CODES[code].kind, slice(None, None, -1 if len(stacks) == 2 else 1)
    options: dict[str, Any] = {
        "players": len(stacks),
        "stack": chips(stacks),
        "ante": chips(antes)[by_seat],
        "ante_trimming": trimming,
        "cap": None,  # A file does not state the house's.
        "mucking": mucking,
    }
    options |= zip(("min_bet", "big_bet", "bring_in"), chips(sizes), strict=False)
    if not issubclass(kind, StudPoker):
        options |= _blind_options(chips(blinds), by_seat, issubclass(kind, ShortDeck))
    if issubclass(kind, FlopPoker):
        options["bomb_pot"] = bomb_pot
    return kind(**options, **CODES[code].options)


def _blind_options(blinds: tuple[int, ...], by_seat: slice, is_short_deck: bool) -> dict[str, Any]:
    *others, on_button = blinds[by_seat]
    if is_short_deck and on_button > 0 and not any(others):
        return {"big_blind": on_button}
    # A negative blind is posted out of turn, by a player who has just sat down.
    small_blind, big_blind, *straddles = [max(blind, 0) for blind in blinds]
    while straddles and not straddles[-1]:
        straddles.pop()
    return {
        "small_blind": small_blind,
        "big_blind": big_blind,
        "straddles": tuple(straddles),
        "posts": tuple(max(-blind, 0) for blind in blinds)[by_seat],
    } | ({"button_blind": False} if is_short_deck else {})
