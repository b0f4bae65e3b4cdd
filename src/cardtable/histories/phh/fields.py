"""A hand's fields, checked and turned into a game with whole chips."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from cardtable.errors import BrokenGameError, InputError, quoted
from cardtable.games.poker.family import ShortDeck
from cardtable.games.poker.game import FlopPoker, Poker, StudPoker
from cardtable.games.poker.options import MOST_CHIPS
from cardtable.histories.hands.cards import DealtCards
from cardtable.histories.hands.history import Chips, History
from cardtable.histories.hands.steps import HistoryStep
from cardtable.histories.phh.amounts import INFINITE, MOST_DECIMALS, Amount
from cardtable.histories.phh.codes import CODES, usual_game
from cardtable.histories.phh.origins import read_origin
from cardtable.histories.phh.steps import read_step

_LABELS = tuple(f"p{number}" for number in range(1, 11))


def is_other_variant(variant: object) -> bool:
    code = variant.strip().upper() if isinstance(variant, str) else ""
    return code not in CODES and bool(re.fullmatch("[A-Z][A-Z0-9/]+", code))


def read_history(fields: dict[str, Any]) -> History:
    return _Fields(fields).history()


class _Fields:
    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._decimals = 0
        self._code = code = self._field("variant", str, "text").strip().upper()
        if code not in CODES:
            raise InputError(f"variant {quoted(code)} is no code of a game, as NT and FT are")
        self._usual = usual = usual_game(code)
        self.players = len(self._field("starting_stacks", list, "a list"))
        if not 2 <= self.players <= (most := usual.variant.most_players):
            raise InputError(
                f"starting_stacks has {self.players} players; {usual.name} has 2 to {most}"
            )

    def history(self) -> History:
        usual = self._usual
        stacks, antes = self._amounts("starting_stacks"), self._amounts("antes")
        blinds = () if usual.stakes.bring_in else self._amounts("blinds_or_straddles")
        names = ["small_bet", "big_bet"] if usual.betting == "fixed-limit" else ["min_bet"]
        names += ["bring_in"] if usual.stakes.bring_in else []
        sizes = tuple([self._amount(name, self._field(name, object, "")) for name in names])
        cards = DealtCards(usual.variant, _LABELS[: self.players])
        steps, unreadable = self._steps(cards)
        # Money is counted in cents at least, so that a pot of 0.5 can be halved.
        scale = 10 ** max(self._decimals, 2) if self._decimals else 1
        if scale > 1:
            steps = [replace(s, amount=int(s.amount * scale)) if s.amount else s for s in steps]
        trimming = self._fields.get("ante_trimming_status", False)
        if not isinstance(trimming, bool):
            raise InputError(f"ante_trimming_status must be true or false, not {quoted(trimming)}")
        is_bomb_pot = not any(blinds) and any(antes) and _opens_with_the_flop(steps)
        customs = trimming, cards.need_mucking(), is_bomb_pot
        return History(
            game=_game(self._code, stacks, antes, blinds, sizes, scale, *customs),
            names=self._names(),
            steps=steps,
            cards=cards,
            scale=scale,
            currency=self._currency(),
            unreadable=unreadable,
            finishing_stacks=self._recorded("finishing_stacks", scale),
            winnings=self._recorded("winnings", scale),
            side_payments=self._recorded("_side_payments", scale),
            origin=read_origin(self._fields, self.players),
        )

    def _currency(self) -> str:
        for name, form in ("currency", "[A-Za-z]{3,4}"), ("currency_symbol", r"[A-Z]{0,2}[^\w\s]"):
            if isinstance(text := self._fields.get(name), str) and re.fullmatch(form, text):
                return text.upper()
        return ""

    def _names(self) -> Sequence[str]:
        names = self._fields.get("players")
        if not isinstance(names, list) or len(names) != self.players:
            return _LABELS[: self.players]
        if {*map(type, names)} == {str} and all(names):
            return names
        return [
            name if name and type(name) is str else _LABELS[seat] for seat, name in enumerate(names)
        ]

    def _recorded(self, name: str, scale: int) -> tuple[Any, ...]:
        """A list of amounts in chips, if it is there. `None` in it is infinite."""
        if name not in self._fields:
            return ()
        amounts = self._amounts(name, exact=False)
        if scale == 1 and Decimal not in map(type, amounts):
            return amounts
        return tuple([None if each == INFINITE else _in_chips(each, scale) for each in amounts])

    def _steps(self, cards: DealtCards) -> tuple[list[HistoryStep], BrokenGameError | None]:
        steps: list[HistoryStep] = []
        texts, players = self._field("actions", list, "a list"), self.players
        try:
            for text in texts:
                if type(text) is not str:
                    raise InputError(f"{quoted(text)} is not the text of an action")
                step = read_step(text)
                if step.seat >= players:
                    raise InputError(f"there is no p{step.seat + 1} among {players} players")
                if step.kind not in ("call", "raise"):
                    cards.take(step)
                elif type(step.amount) is not int:
                    self._amount("a raise", step.amount)
                steps.append(step)
        except InputError as error:
            return steps, BrokenGameError(str(error), len(steps) + 1)
        return steps, None

    def _field(self, name: str, kind: type, wanted: str) -> Any:
        if isinstance(value := self._fields.get(name), kind) and value is not None:
            return value
        if value is None:
            raise InputError(f"the field {name} is missing")
        raise InputError(f"{name} must be {wanted}, not {quoted(value)}")

    def _amounts(self, name: str, exact: bool = True) -> tuple[Amount, ...]:
        amounts = tuple(self._field(name, list, "a list"))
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
            mend = ": write a number, without quotes" if isinstance(amount, str) else ""
            raise InputError(f"{name} has {shown}, which is not an amount{mend}")
        if abs(amount.adjusted()) > 30 or len(text := f"{amount:f}") > 64:
            raise InputError(f"{name} has an amount with too many digits")
        if exact:
            decimals = len(text.partition(".")[2].rstrip("0"))
            if decimals > MOST_DECIMALS:
                raise InputError(f"{name} has {amount}: the limit is {MOST_DECIMALS} decimals")
            self._decimals = max(self._decimals, decimals)
        return amount


def _in_chips(amount: Amount, scale: int) -> Chips:
    """Whole if it can be, since sums of fractions are slow."""
    above, below = amount.as_integer_ratio()
    return Fraction(above * scale, below) if scale % below else above * scale // below


def _opens_with_the_flop(steps: Sequence[HistoryStep]) -> bool:
    """No field says that a hand is a bomb pot."""
    return next((s.kind for s in steps if s.kind not in ("hole", "nothing")), None) == "board"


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
