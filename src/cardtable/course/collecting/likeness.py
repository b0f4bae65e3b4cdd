"""How alike programs are, whatever their comments, layout and names."""

import hashlib
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from cardtable.catalog.sources import source_text
from cardtable.course.students import Similar

NEARLY = 0.8
_RUN = 8  # Programs are compared by their runs of so many tokens.
_FEWEST_RUNS = 25  # Shorter programs are alike by chance.
_MOST_TOKENS = 50_000
_MOST_HOLDERS = 75  # Of a run that counts, so that the work grows only as the class does.
_CODE = {".py", ".c", ".cc", ".cpp", ".h", ".hpp", ".cs", ".go", ".java", ".js", ".rs", ".ts"}
_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_PYTHON = re.compile(
    rf"""#.*|^[ \t]*(?s:"{{3}}.*?(?:"{{3}}|\Z))|({_STRING}|\w+|\S)""", re.MULTILINE
)
_OTHER = re.compile(rf"//.*|(?s:/\*.*?(?:\*/|\Z))|({_STRING}|\w+|\S)")


def is_code(path: Path) -> bool:
    return _language(path) in _CODE


def tokens_of(path: Path) -> list[str]:
    """Of a very long program, the last is a fingerprint of all the rest."""
    text, pattern = source_text(path), _PYTHON if _language(path) == ".py" else _OTHER
    found = (each for each in pattern.finditer(text) if each[1])
    tokens = [each[1] for each in islice(found, _MOST_TOKENS)]
    rest = next(found, None)
    return [*tokens, fingerprint([text[rest.start() :]])] if rest else tokens


def _language(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".txt")).suffix


def fingerprint(words: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(words).encode(errors="replace")).hexdigest()


def similar(programs: Mapping[str, Sequence[Path]], given: Iterable[list[str]]) -> list[Similar]:
    """Identical entries in sets, then nearly identical ones in pairs. `given` code is left out."""
    twins = defaultdict(list)
    runs: dict[str, set[int]] = {}
    ignored = {run for words in given for run in _runs(words)}
    for name, files in programs.items():
        code = sorted(map(tokens_of, files))
        if any(code):
            twins[key := fingerprint(map(fingerprint, code))].append(name)
            runs[key] = {run for words in code for run in _runs(words)} - ignored
    found = [Similar(names, 1.0, True) for names in twins.values() if len(names) > 1]

    holders = defaultdict(list)
    for key, own in runs.items():
        for run in own:
            holders[run].append(key)
    # What much of the class has was given to it, or is the obvious way.
    most = min(max(8, len(runs) // 4), _MOST_HOLDERS)
    rare = {key: [run for run in own if len(holders[run]) <= most] for key, own in runs.items()}
    for one, mine in rare.items():
        for other, count in Counter(chain.from_iterable(holders[run] for run in mine)).items():
            share = 2 * count / (len(mine) + len(rare[other]))
            if count >= _FEWEST_RUNS and share >= NEARLY and twins[one] < twins[other]:
                found.append(Similar([twins[one][0], twins[other][0]], round(share, 2), False))
    return sorted(found, key=lambda each: (not each.identical, -each.share, each.entries))


def _runs(words: Sequence[str]) -> Iterator[int]:
    """Names are all alike, except for keywords and for the attributes of others' objects."""
    shapes = [
        "name"
        if word.isidentifier()
        and not keyword.iskeyword(word)
        and (words[n - 1] != "." or words[n - 2] == "self")
        else word
        for n, word in enumerate(words)
    ]
    return (hash(tuple(shapes[n : n + _RUN])) for n in range(len(shapes) - _RUN + 1))
