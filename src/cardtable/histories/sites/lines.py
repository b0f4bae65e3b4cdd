"""Reading a hand line by line, by a site's patterns."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from cardtable.engine.record import Record
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.histories.format import Format, Verdict
from cardtable.histories.hands.judge import judge
from cardtable.histories.sites.assembling import Assembly
from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.notation import AMOUNT, MONEY
from cardtable.histories.sites.transcript import Transcript

LONGEST_LINE = 1000

_CASH_OUT = re.compile(r"cash(ed)? ?out", re.IGNORECASE)
_FORFEIT = "the site folds a player who is all in, which our rules do not allow"

Meaning = Callable[..., None] | None  # `None` for a line that changes nothing.
Line = tuple[int, str]

_PARTS = {
    "<amount>": f"({AMOUNT})",
    "<any amount>": f"(?:{AMOUNT})",
    "<cards>": r"\[ *([^\[\]]{1,40}?) *\]",
    "<any cards>": r"\[[^\[\]]{0,40}\]",
    "<clock>": r"([0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2})",
    "<seat>": r"([0-9]{1,2})",
}


class Patterns:
    """Each is a regular expression for a whole line, in which the words of `_PARTS` may stand.

    What it captures is passed to its meaning.
    """

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings

    def read(self, text: str) -> tuple[Meaning, tuple[str, ...]] | None:
        by_initial = self._by_initial
        for fullmatch, meaning in by_initial.get(text[:1]) or by_initial[""]:
            if found := fullmatch(text):
                return meaning, found.groups()
        return None

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[Callable[[str], re.Match[str] | None], Meaning]]]:
        """Those that a line with this first letter could match, in their order."""
        texts = [re.sub("<[a-z ]+>", lambda part: _PARTS[part[0]], text) for text in self.meanings]
        initials = [*map(_initial, texts)]
        entries = [
            *zip((re.compile(t).fullmatch for t in texts), self.meanings.values(), strict=True)
        ]
        return {
            initial: [
                entry for entry, own in zip(entries, initials, strict=True) if own in ("", initial)
            ]
            for initial in {"", *initials}
        }


def _initial(pattern: str) -> str:
    """The letter or star with which every match begins, if that is plain to see."""
    outline, groups = re.sub(r"\\.|\[(?:\\.|[^]\\])+\]", "", pattern), 1
    while groups:
        outline, groups = re.subn(r"\([^()]*\)", "", outline)
    found = re.match(r"([A-Za-z]|\\\*)(?![?*{])", pattern)
    return found[1][-1] if found and "|" not in outline else ""


@dataclass(frozen=True, eq=False)
class Site:
    """`of_players` are for what follows a player's name, and `of_the_table` for other lines.

    A name may hold anything, so it is known only by being one of those who have a seat.
    """

    name: str
    first_line: str
    of_players: Patterns
    of_the_table: Patterns
    finish: Callable[[Transcript], None] | None = None
    tidy: Callable[[str], str] | None = None  # Makes a player's lines begin with their name.


class SiteFormat(Format):
    suffixes = ()

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        raise InputError("only a site writes its own format: export to .phhs or .jsonl")


class _Reading:
    def __init__(self, site: Site, told: Transcript) -> None:
        self.unknown: list[Line] = []
        self._site, self._told = site, told

    def read(self, lines: Iterable[Line]) -> None:
        site, told = self._site, self._told
        by_initial, of_the_table = told.by_initial, site.of_the_table.read
        for told.line, line in lines:
            if len(line) > LONGEST_LINE:
                self.unknown.append((told.line, line))
                continue
            for player in by_initial.get(line[0], ()):
                name = player.name
                if line.startswith(name) and (said := _after_a_name(site, line[len(name) :])):
                    if meaning := said[0]:
                        meaning(told, player, *said[1])
                    break
            else:
                if not (said := of_the_table(line)):
                    self.unknown.append((told.line, line))
                elif meaning := said[0]:
                    meaning(told, *said[1])


@lru_cache(maxsize=4096)
def _after_a_name(site: Site, text: str) -> tuple[Meaning, tuple[str, ...]] | None:
    return site.of_players.read(text)


def judged(
    site: Site, told: Transcript, place: str, first_line: int, lines: Iterable[Line]
) -> Verdict:
    """`told` is a new transcript, or one that has what the rest of the file says of the hand."""
    reading = _Reading(site, told)

    def read() -> None:
        reading.read(lines)
        told.line = first_line
        told.close_round()
        if site.finish:
            site.finish(told)

    verdict = verdict_on(told, place, first_line, read)
    if reading.unknown and verdict.status != "skipped":
        return _allowing_for(reading.unknown, verdict, told)
    return verdict


def verdict_on(told: Transcript, place: str, first_line: int, read: Callable[[], None]) -> Verdict:
    """`read` fills the transcript."""
    assembly = None
    try:
        read()
        assembly = Assembly(told)
        verdict = judge(assembly.history(first_line), place)
    except NotPlayedError as error:
        return Verdict("skipped", place, str(error), line=first_line)
    except InputError as error:
        return Verdict("broken", place, str(error), line=told.line)
    except BrokenGameError as error:
        if told.has_forfeit and not (assembly and assembly.reaches_a_showdown()):
            return Verdict("skipped", place, _FORFEIT, line=first_line)
        if told.is_limit_guessed and told.game and told.game.options["betting"] == "pot-limit":
            told.game = told.game.with_limit("no-limit")
            return verdict_on(told, place, first_line, lambda: None)
        line = assembly.lines[error.action - 1] if assembly and error.action else first_line
        return Verdict("broken", place, error.message, line=line)
    if told.notice and not verdict.message:
        verdict.message, verdict.line = told.notice, first_line
    return verdict


def _allowing_for(unknown: list[Line], verdict: Verdict, told: Transcript) -> Verdict:
    """An unknown line is passed over only if the chips are seen to add up without it."""
    of_money = [(number, line) for number, line in unknown if MONEY.search(line[:LONGEST_LINE])]
    number, line = (of_money or unknown)[0]
    doubt = f"line {number} is not understood: '{printable(line, 80)}'"
    if verdict.status != "agreed":
        verdict.message += f" ({doubt})"
    elif cash_outs := [each for each in of_money if _CASH_OUT.search(each[1])]:
        number = cash_outs[0][0]
        reason = f"line {number} is not understood, and no pot can check the cash-out in it"
        return Verdict("broken", verdict.place, reason, line=number)
    elif of_money and told.fees is None:
        reason = f"{doubt}, and the hand states no rake by which to check the chips"
        return Verdict("broken", verdict.place, reason, line=number)
    elif of_money and not verdict.message:
        verdict.message, verdict.line = (
            "a line that names money is not understood, but the pot adds up without it",
            number,
        )
    return verdict
