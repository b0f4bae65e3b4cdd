"""The dealer's log: a line for each hand, and then the totals.

A log names the file that defined its game, and no more. So the stakes are read from its first
hands, and are the competition's own where those do not show them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice, starmap
from typing import NamedTuple

from cardtable.engine.record import Record
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.histories.acpc.games import USUAL_STACK, AcpcGame, usual_game
from cardtable.histories.acpc.hands import BETTING, CARDS, LONGEST_LINE, AcpcHand, as_decimal
from cardtable.histories.format import Format, Parcel, Verdict, in_batches
from cardtable.support.files.text import File, open_text

_TELLING_LINES = 10_000
_CHIPS = r"-?[0-9]{1,15}(?:\.[0-9]{1,9})?"
_PAID = rf"((?:{_CHIPS}\|)+{_CHIPS}):(.+)"
_HAND = re.compile(rf"STATE:([0-9]{{1,10}}):({BETTING}):({CARDS}):{_PAID}")
_TOTALS = re.compile(f"SCORE:{_PAID}")
_ROUNDING = 1e-6  # Of each amount that the dealer writes.


class _Hand(NamedTuple):
    line: int
    number: str
    betting: str
    cards: str
    paid: list[float]
    names: list[str]


class AcpcLogs(Format):
    suffixes = ()

    def recognises(self, head: str) -> bool:
        return bool(re.search(r"^[ \t]*(STATE:[0-9]+:|# name/game/hands/seed)", head, re.MULTILINE))

    def batches(self, file: File) -> Iterator[Parcel]:
        return in_batches(_with_games(file), lambda hand: 100, _judged)

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        raise InputError("only the ACPC dealer writes its logs: export to .phhs or .jsonl")


def _with_games(file: File) -> Iterator[tuple[AcpcGame, _Hand] | Verdict]:
    with open_text(file) as text:
        lines = enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1)
        matches = _Matches()
        for _, own in groupby(lines, matches.number_of):
            first = [*islice(own, _TELLING_LINES)]
            hands = [*filter(None, starmap(_hand, first))]
            try:
                game = _game_of(hands, first[0][1]) if hands else None
            except InputError as error:
                for hand in filter(None, starmap(_hand, chain(first, own))):
                    yield Verdict("skipped", f"hand {hand.number}", str(error))
                continue
            yield from _entries(game, chain(first, own))


class _Matches:
    """The dealer can add one match after another to a log, each under its heading."""

    count = 0

    def number_of(self, line: tuple[int, str]) -> int:
        self.count += "# name/game" in line[1]
        return self.count


def _entries(
    game: AcpcGame | None, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[AcpcGame, _Hand] | Verdict]:
    totals, hands = defaultdict[str, float](float), 0
    for number, line in lines:
        if game and (hand := _hand(number, line)):
            hands += 1
            for name, chips in zip(hand.names, hand.paid, strict=True):
                totals[name] += chips
            yield game, hand
        elif score := _TOTALS.fullmatch(line.strip()):
            for name, stated in zip(score[2].split("|"), score[1].split("|"), strict=False):
                totals[name] -= float(stated)
            if any(abs(gap) > _ROUNDING * (hands + 1) for gap in totals.values()):
                reason = "the totals are not those of the hands above, so some are missing or wrong"
                yield Verdict("unreadable", "", reason, line=number)
            totals.clear()
        elif line.strip()[:1] not in "#;":
            reason = f"this is no hand of an ACPC log: '{printable(line.strip(), 60)}'"
            yield Verdict("unreadable", "", reason, line=number)


def _hand(number: int, line: str) -> _Hand | None:
    if not (found := _HAND.fullmatch(line.strip())):
        return None
    paid, names = [*map(float, found[4].split("|"))], found[5].split("|")
    return (
        _Hand(number, found[1], found[2], found[3], paid, names)
        if len(paid) == len(names)
        else None
    )


def _game_of(hands: Sequence[_Hand], heading: str) -> AcpcGame:
    players = len(hands[0].names)
    if hands[0].cards.index("|") == 2:
        has_board = "leduc" in heading.lower() or any("/" in hand.cards for hand in hands)
        return usual_game("leduc" if has_board else "kuhn", {"players": players})
    betting = " ".join(hand.betting for hand in hands)
    amounts = [*map(int, re.findall("[0-9]+", betting))]
    is_limit = not amounts and ("r" in betting or bool(re.search("(?<!no)limit", heading)))
    options: dict[str, object] = {"players": players}
    options["betting"] = "fixed-limit" if is_limit else "no-limit"
    all_ins = re.findall(r"r([0-9]+)[cf]+/+(?: |$)", betting)  # No betting follows them.
    options["stack"] = int(all_ins[0]) if all_ins else max([USUAL_STACK, *amounts])
    small = _blind(hands, 1 if players == 2 else 0, players - 2)
    big = _blind(hands, 0 if players == 2 else 1, players - 1) or 2 * small
    options |= {
        name: chips for name, chips in [("small_blind", small), ("big_blind", big)] if chips
    }
    return usual_game("holdem", options)


def _blind(hands: Sequence[_Hand], position: int, turn: int) -> int:
    """Who folds at their first turn loses just their blind. If nobody does, it is 0."""
    folds = re.compile(rf"(?:[fc]|r[0-9]*+){{{turn}}}f")
    lost = Counter(-hand.paid[position] for hand in hands if folds.match(hand.betting))
    return int(max(lost, key=lost.__getitem__, default=0))


def _judged(entries: Iterable[tuple[AcpcGame, _Hand] | Verdict]) -> Iterator[Verdict]:
    for entry in entries:
        yield entry if isinstance(entry, Verdict) else _verdict(*entry)


def _verdict(game: AcpcGame, told: _Hand) -> Verdict:
    place = f"hand {told.number}"
    try:
        hand = AcpcHand(game, told.betting, told.cards)
        if len(told.names) != game.players:
            raise InputError(f"it names {len(told.names)} players for {game.players} seats")
        if not hand.referee.result:
            raise InputError("the betting stops before the end of the hand")
        won = hand.winnings()
        if any(abs(a - b) > _ROUNDING for a, b in zip(won, told.paid, strict=True)):
            raise InputError(
                f"the rules pay {'|'.join(map(as_decimal, won))}, and the log does not"
            )
    except InputError as error:
        return Verdict("broken", place, str(error), line=told.line)
    except BrokenGameError as error:
        return Verdict("broken", place, error.message, error.action, told.line)
    record = partial(hand.record, [*map(printable, told.names)])
    return Verdict("agreed", place, record=record, game=game, events=hand.events)
