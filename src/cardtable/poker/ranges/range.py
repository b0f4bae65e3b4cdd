"""Ranges of starting hands, as players write them."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from typing import ClassVar

from cardtable.cards import Card, Rank, parse_cards
from cardtable.errors import InputError, printable, quoted
from cardtable.poker.hands.variant_names import SHORT_DECK_RULE
from cardtable.poker.ranges.starting_hands import (
    COMBINATIONS,
    LETTERS,
    Combination,
    best_first,
    classes,
)
from cardtable.support.words import listed

WEIGHT_PLACES = 9

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_GROUP = re.compile(rf"(?<![0-9.])({_NUMBER})% ?\(([^()]*)\)")
_WEIGHTED = re.compile(rf"(.+?)([:@])({_NUMBER}(?:[eE][-+]?[0-9]+)?)(%?)")
_TAGGED = re.compile(rf"\[({_NUMBER})\]([^\[\]]*)\[/({_NUMBER})\]")  # As Flopzilla writes weights.
_LOOSE_TAG = re.compile(rf"\[{_NUMBER}\](?=\w)|\[/{_NUMBER}\]")
_WORD = r"""[^\s,;\[\]{}'"\ufeff]+"""
_OMAHA = "For Omaha, add --variant omaha"
_CLASS = re.compile(r"([2-9TJQKA])([2-9TJQKAX])([SO]?)")
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—−"), "-")


class Range(Mapping[Combination, float]):
    """Two-card combinations, the higher card first, each with a weight above 0 and up to 1."""

    # Reads a line like "BTN raise". The solver needs ranges, so the package sets this.
    named_by: ClassVar[Callable[[str], dict[Combination, float] | None]]

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError(f"{quoted(text)} is not the text of a range, like 'QQ+,AKs'")
        self._text = " ".join(text.split())
        self._weights = self._named() or self._listed()

    def _named(self) -> dict[Combination, float] | None:
        return Range.named_by(self._text)

    def _listed(self) -> dict[Combination, float]:
        _check_two_cards_each(self._text)
        weights: dict[Combination, float] = {}
        changes = []
        for term, weight in _terms(self._text):
            hands = dict.fromkeys(self._hands_in(term), weight)
            earlier = {weights.get(hand, weight) for hand in hands} - {weight}
            if earlier and weight:  # A weight of 0 is the way to take hands out.
                was = listed([f"{each:g}" for each in sorted(earlier)], "or")
                changes.append(f"{term} has {weight:g}, not {was}")
            weights.update(hands)
        if changes:
            taken = printable("; ".join(changes), 200)
            _notice(f"the range gives some hands two weights, and the later holds: {taken}")
        if not any(weights.values()):
            raise InputError(f"the range {quoted(self._text)} is empty: write hands like QQ+,AKs")
        return {hand: weight for hand, weight in weights.items() if weight}

    def __getitem__(self, hand: str | Iterable[Card]) -> float:
        """The weight of two cards, in any order or as text."""
        cards = sorted(parse_cards(hand), reverse=True)
        if len(cards) != 2:
            raise KeyError(hand)
        return self._weights[cards[0], cards[1]]

    def __iter__(self) -> Iterator[Combination]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"

    def _hands_in(self, term: str) -> Iterable[Combination]:
        return _hands(term, best_first)


class ShortDeckRange(Range):
    """`random`, `Ax` and `15%` mean the short deck's hands. A card below the six is refused."""

    def _named(self) -> None:
        """No line is solved for the short deck."""

    def _hands_in(self, term: str) -> Iterable[Combination]:
        try:
            hands = list(_hands(term, partial(best_first, short_deck=True)))
        except InputError as error:
            raise InputError(f"in short deck {error}") from None
        kept = [(high, low) for high, low in hands if low.rank >= Rank.SIX]
        is_open = hands == list(COMBINATIONS) or "x" in term.lower()
        if len(kept) < len(hands) and not (is_open and kept):
            raise InputError(f"{quoted(term)} has a card below the six: {SHORT_DECK_RULE}")
        return kept


def _terms(text: str) -> Iterator[tuple[str, float]]:
    """Each term with its weight, in the order written."""
    text = _TAGGED.sub(_as_group, text)
    if tag := _LOOSE_TAG.search(text):
        raise InputError(f"{quoted(tag[0])} has no partner: write a weight as [50]JJ-99[/50]")
    pieces = _GROUP.split(re.sub(r" ?([-:@]) ?| (?=[+%])", r"\1", text.translate(_DASHES)))
    for plain, share, group in zip(
        pieces[::3], [*pieces[1::3], "0"], [*pieces[2::3], ""], strict=True
    ):
        yield from _weighted(plain, 1)
        yield from _weighted(group, _weight(float(share) / 100, f"{share}%({group})"))


def _as_group(tagged: re.Match[str]) -> str:
    if float(tagged[1]) != float(tagged[3]):
        raise InputError(f"{quoted(tagged[0])} opens with one weight and closes with another")
    return f" {tagged[1]}%({tagged[2]}) "


def _check_two_cards_each(text: str) -> None:
    """Cards that are evenly spaced are one hand, and we must not deal them out as several."""
    parts = re.split(f"({_WORD})", text)
    words, gaps = parts[1::2], parts[2:-1:2]
    if len(words) > 2 and len(set(gaps)) == 1 and all(map(_is_one_card, words)):
        raise InputError(
            f"{quoted(text)} is one hand of {len(words)} cards, and hold'em has two. {_OMAHA}; "
            "write several hold'em hands as AsKs,QdJd"
        )
    if gaps == [" "] and all(re.fullmatch("([2-9TJQKA][cdhs]){2}", word) for word in words):
        _notice(f"{text} is read as either of two hold'em hands. {_OMAHA}")


def _notice(text: str) -> None:
    logging.getLogger("cardtable").warning("notice: %s", text)


def _weighted(text: str, scale: float) -> Iterator[tuple[str, float]]:
    words = iter(re.findall(_WORD, text))
    for word in words:
        if _is_one_card(word):  # A hand with a space in it.
            word += next(words, "")
        if found := _WEIGHTED.fullmatch(word):
            is_percent = found[2] == "@" or found[4]
            if found[2] == "@" and not found[4] and 0 < float(found[3]) < 1:
                meant = f"{found[1]}:{found[3]} is {float(found[3]):.0%}"
                _notice(printable(f"{word} is only {found[3]}%; {meant}", 200))
            yield (
                found[1],
                _weight(scale * _weight(float(found[3]) / (100 if is_percent else 1), word), word),
            )
        else:
            yield word, scale


def _weight(weight: float, term: str) -> float:
    if weight > 1:
        raise InputError(f"{quoted(term)} has a weight above 1: write half as QQ:0.5 or QQ@50")
    if 0 < weight < 10**-WEIGHT_PLACES:
        raise InputError(f"{quoted(term)} has a weight below the limit of one in a billion")
    return round(weight, WEIGHT_PLACES)


def _is_one_card(word: str) -> bool:
    try:
        return len(parse_cards(word)) == 1 and "(" not in word
    except InputError:
        return False


def _hands(term: str, order: Callable[[], list[str]]) -> Iterable[Combination]:
    if term.lower() in ("random", "any", "*", "xx"):
        return COMBINATIONS
    if re.fullmatch(f"{_NUMBER}%", term):
        names = _best(term, order())
    else:
        names = _named(term)
        if not names:
            return [_two_cards(term)]
    return [hand for name in names for hand in classes()[name]]


def _best(term: str, order: list[str]) -> list[str]:
    sizes = list(accumulate((len(classes()[name]) for name in order), initial=0))
    wanted = float(term[:-1]) / 100 * sizes[-1]
    if wanted > sizes[-1]:
        raise InputError(f"{quoted(term)} is more than all the hands")
    return order[: sizes.index(min(sizes, key=lambda size: abs(size - wanted)))]


def _named(term: str) -> list[str]:
    """The classes in a term like AKs, TT+ or A5s-A2s, or none if it has another form."""
    text = term.upper().replace("10", "T")
    ends = [_CLASS.fullmatch(end) for end in (text[:-1],) if text.endswith("+")]
    ends = ends or [_CLASS.fullmatch(end) for end in text.split("-", 1)]
    if not all(ends):
        return []
    kinds = {end[3].lower() for end in ends if end and end[3]}
    if len(kinds) > 1:
        raise InputError(f"{quoted(term)} runs from suited to offsuit: give both ends one kind")
    names = []
    for high, low in _rank_pairs(
        term, [end[1] + end[2] for end in ends if end], text.endswith("+")
    ):
        if high == low and kinds:
            raise InputError(
                f"{quoted(term)} is no hand: a pair is never suited, and takes no s or o"
            )
        endings = [""] if high == low else kinds or ["s", "o"]
        names += [LETTERS[high] + LETTERS[low] + ending for ending in endings]
    return names


def _rank_pairs(term: str, ends: list[str], and_better: bool) -> list[tuple[int, int]]:
    """Ranks are counted down from the ace, which is 0."""
    if any("X" in end for end in ends):
        high = LETTERS.index(ends[0][0])
        if len(ends) > 1 or and_better or high == 12:
            raise InputError(f"{quoted(term)}: x stands for every lower card, as in Axs")
        return [(high, low) for low in range(high + 1, 13)]
    (high, low), *other = sorted(sorted(map(LETTERS.index, end)) for end in ends)
    if and_better and high == low:
        return [(rank, rank) for rank in range(high + 1)]
    if and_better:
        if low == high + 1 and high > 1:
            kind = term[:-1].lstrip("0123456789TJQKAtjqka").lower()
            alone = LETTERS[high] + LETTERS[low] + kind
            _notice(f"{term} is only {alone}; AK{kind}-{alone} gives the connectors")
        return [(high, rank) for rank in range(high + 1, low + 1)]
    last_high, last_low = other[0] if other else (high, low)
    if last_low - last_high == low - high:
        return [(high + step, low + step) for step in range(last_high - high + 1)]
    if last_high == high != low:
        return [(high, rank) for rank in range(low, last_low + 1)]
    raise InputError(
        f"{quoted(term)} is no run: its ends need one top card (A5s-A2s) or one gap (JTs-76s)"
    )


def _two_cards(term: str) -> Combination:
    try:
        if re.search(r"[(){}]", term):
            raise InputError("brackets go round a weighted group, as in 40%(ATs+)")
        cards = parse_cards(term)
    except InputError as error:
        plain = term.isascii() and "is not a card" in str(error)
        reason = "write hands like AhKd, AKs, QQ+, A5s-A2s, JTo:0.5 or 15%" if plain else error
        if plain and re.fullmatch(r"([2-9TJQKA][CDHS]?|[X*]){4,6}", term.upper()):
            reason = f"{reason}. {_OMAHA}"
        raise InputError(f"{quoted(term)} is not a range: {reason}") from None
    if len(cards) != 2:
        reason = f"a hand has two cards, not {len(cards)}"
        if 4 <= len(cards) <= 6:
            reason += f". {_OMAHA}"
        raise InputError(f"{quoted(term)} is not a range: {reason}")
    return max(cards), min(cards)
