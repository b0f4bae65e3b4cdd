"""The actions of a hand history, read from their text."""

import re
from functools import lru_cache

from cardtable.cards import CARDS, UNKNOWN, Card, parse_cards
from cardtable.errors import InputError, quoted
from cardtable.histories.hands.steps import HistoryStep
from cardtable.histories.phh.amounts import read_decimal

_SEATS = {f"p{seat + 1}": seat for seat in range(10)}
_DEALS = {f"d dh {player} ": seat for player, seat in _SEATS.items()}
_CARDS = {str(card): card for card in CARDS} | {UNKNOWN: None}
_PAIRS = {a + b: (_CARDS[a], _CARDS[b]) for a in _CARDS for b in _CARDS}
_NUMBER = re.compile(r"[0-9]{1,18}(\.[0-9]{0,30})?|\.[0-9]{1,30}")


@lru_cache(maxsize=2**15)  # Room for every pair of cards in every seat.
def read_step(text: str) -> HistoryStep:
    if (seat := _DEALS.get(text[:8])) is not None and (cards := _PAIRS.get(text[8:])):
        return HistoryStep("hole", seat, 0, cards)
    match text.partition("#")[0].split(maxsplit=3):
        case ["d", "dh", player, dealt]:
            return HistoryStep("hole", _seat(player), 0, _cards(dealt))
        case ["d", "db", *words] if words:
            return HistoryStep("board", 0, 0, _cards(" ".join(words)))
        case [player, "cbr", amount] if _NUMBER.fullmatch(amount):
            total = read_decimal(amount) if "." in amount else int(amount)
            return HistoryStep("raise", _seat(player), total)
        case [player, "f"]:
            return HistoryStep("fold", _seat(player))
        case [player, "cc"]:
            return HistoryStep("call", _seat(player))
        case [player, "pb"]:
            return HistoryStep("bring-in", _seat(player))
        case [player, "sd", *words]:
            return HistoryStep("discard", _seat(player), 0, _cards(" ".join(words)))
        case [player, "sm"]:
            return HistoryStep("muck", _seat(player))
        case [player, "sm", *words]:
            return HistoryStep(
                "show", _seat(player), 0, () if words == ["-"] else _cards(" ".join(words))
            )
        case []:
            return HistoryStep("nothing")
    raise InputError(
        f"{quoted(text)} is not a poker action, like 'p1 f', 'p1 cc', 'p1 cbr 60' or 'd db 2c'"
    )


def _seat(player: str) -> int:
    if player not in _SEATS:
        raise InputError(f"{quoted(player)} is not a player: they are p1, p2 and so on to p10")
    return _SEATS[player]


def _cards(text: str) -> tuple[Card | None, ...]:
    try:  # As nearly every file writes them.
        return tuple([_CARDS[text[start : start + 2]] for start in range(0, len(text), 2)])
    except KeyError:
        first, *others = text.split(UNKNOWN)
    cards: list[Card | None] = [*parse_cards(first)]
    for known in others:
        cards += [None, *parse_cards(known)]
    return tuple(cards)
