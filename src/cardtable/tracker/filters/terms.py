"""The filters by name, as flags, keywords and a page's address all give them."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from cardtable.errors import InputError, quoted
from cardtable.support.words import suggestion

Value = str | float | date | Iterable[str] | None


class Term(NamedTuple):
    """One with no `metavar` is a switch."""

    metavar: str
    help: str


TERMS = {
    "player": Term("NAME", "This player, and not the one whose history it is."),
    "pool": Term("", "All the players but that one."),
    "opponent": Term("NAME", "This player was dealt in too."),
    "hand": Term("ID", "The hand with this number."),
    "site": Term("SITE", "Played on this site, such as GGPoker."),
    "game": Term("GAME", "Only this game, such as omaha."),
    "money": Term("MONEY", "For this currency or kind of chips, such as USD."),
    "stakes": Term("BLIND", "With this big blind, as 0.05, 0.02/0.05 or 0.05..0.25."),
    "in_tournament": Term("NUMBER", "In the tournament with this number."),
    "since": Term("DAY", "Only from this day on, as 2025-08-01 or 2025-08-01T20:30."),
    "until": Term("DAY", "Only up to the end of this day."),
    "position": Term("POSITION", "UTG, MP, HJ, CO, BTN, SB or BB."),
    "against": Term("POSITION", "That of the only other player on the flop."),
    "pot_type": Term("TYPE", "limped, single-raised, three-bet or four-bet."),
    "depth": Term("BLINDS", "The effective stack in big blinds, as 20..40 or 100+."),
    "holding": Term("RANGE", "With two cards of this range, such as 'TT+,AQs+'."),
    "board": Term("BOARD", "Saw a flop, with these cards or textures, as 'Ah K' or monotone."),
    "made": Term("HAND", "Had this at the end or on a street, as top-pair or flop:set."),
    "draw": Term("DRAW", "Had this on the flop or the turn, as flush-draw or turn:gutshot."),
    "preflop": Term("LINE", "Did this before the flop, as 'raise, facing-three-bet, call'."),
    "flop": Term("LINE", "Did this on the flop, as check-raise, or seen."),
    "turn": Term("LINE", "Did this on the turn, as facing-bet."),
    "river": Term("LINE", "Did this on the river, as bet-fold."),
    "chance": Term("HABIT", "Had the chance for this habit, such as three-bet."),
    "did": Term("HABIT", "Took that chance."),
    "declined": Term("HABIT", "Had that chance, and did not take it."),
    "result": Term("RESULT", "won, lost, even, or big blinds, as ..-20 or 50+."),
}


class HandFilter(Mapping[str, tuple[str, ...]]):
    """Filters as they were written, as in `HandFilter(position="BB", turn="facing-bet")`.

    A hand must pass every filter, by any one of its values. A `Sieve` reads the values.
    """

    def __init__(self, **terms: Value) -> None:
        if unknown := sorted(terms.keys() - TERMS.keys()):
            mend = suggestion(unknown[0], TERMS)
            raise InputError(f"there is no filter {quoted(unknown[0])}; {mend}")
        texts = {name: _texts(name, terms.get(name)) for name in TERMS}
        self._terms = {name: values for name, values in texts.items() if values}

    @classmethod
    def from_query(cls, pairs: Iterable[tuple[str, str]]) -> "HandFilter":
        """From the parameters of an address. Empty ones are passed over, as a form sends them."""
        terms: dict[str, list[str]] = {}
        for name, value in pairs:
            terms.setdefault(name.replace("-", "_"), []).extend([value] if value else [])
        if "self" in terms:
            raise InputError("there is no filter 'self'")
        return cls(**terms)

    def to_query(self) -> list[tuple[str, str]]:
        return [(name, value) for name, values in self.items() for value in values]

    def replace(self, **terms: Value) -> "HandFilter":
        return HandFilter(**{**self, **terms})

    def leaves_none(self, of_what: str) -> InputError:
        flags = ", ".join(map(flag_of, self))
        return InputError(f"the filters leave none of the {of_what}: {flags}")

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._terms[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)

    def __repr__(self) -> str:
        return f"HandFilter(**{self._terms!r})"


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _texts(name: str, given: Value) -> tuple[str, ...]:
    if given is None:
        return ()
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not TERMS[name].metavar:
        is_off = all(str(item).lower() in ("false", "0", "no", "off") for item in items)
        return () if is_off else ("true",)
    kinds = (str,) if name in ("player", "opponent", "game") else (str, int, float, date)
    if not all(isinstance(item, kinds) for item in items):
        raise InputError(f"{name} takes a text or a list of texts, not {quoted(given)}")
    texts = (item.isoformat()[:10] if isinstance(item, date) else str(item) for item in items)
    return tuple(dict.fromkeys(texts))
