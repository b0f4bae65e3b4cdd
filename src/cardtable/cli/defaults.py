"""The flags that a course's settings stand for. What is on the command line comes first."""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cardtable.cli.common.output import notice
from cardtable.errors import printable

_FILE = "course.toml"  # Its reader takes a while to load, and is seldom needed.
_LIMITS = "move_time", "match_time", "start_time", "memory", "block"


def flags_from_settings(command: str, given: Mapping[str, Any]) -> list[str]:
    """From the file in the working folder, or for `check` from the one in the bot's kit."""
    given = {name: value for name, value in given.items() if isinstance(value, str | list)}
    places = [Path()]
    if command == "check" and "spec" in given:
        places[:0] = [Path(given["spec"]), Path(given["spec"]).parent]
    path = next((file for place in places if _is_file(file := place / _FILE)), None)
    if not path:
        return []
    words = [word for pair in _flags(command, given, path) for word in pair]
    if words:
        notice(printable(f"From {path}: {shlex.join(words)}"))
    return words


def _flags(command: str, given: Mapping[str, Any], path: Path) -> Iterator[tuple[str, str]]:
    from cardtable.course.keeping.folder import is_course
    from cardtable.course.settings import read_settings

    if command == "grade":
        if "scheme" not in given and not is_course(Path(given.get("results", "."))):
            yield "--scheme", str(path)
        return
    settings = read_settings(path)
    game = "tricks" if command == "knockout" else given.get("name", "")
    if Path(game).name.lower() != Path(settings.game).name.lower():
        return
    own = {each.partition("=")[0].strip().replace("-", "_") for each in given.get("options", ())}
    own |= {"players"} if command == "knockout" or "seats" in given else set()
    for name, text in settings.option_texts().items():
        if name.replace("-", "_") not in own:
            yield "-o", f"{name}={text}"
    values = {name: getattr(settings.limits, name) for name in _LIMITS}
    values |= {"games": settings.games, "expert": settings.expert}
    lacks = {"check": ("block", "games", "expert"), "knockout": ("block", "games")}
    for name, value in values.items():
        if value is not None and name not in given and name not in lacks.get(command, ()):
            yield f"--{name.replace('_', '-')}", str(value)
    if command == "league" and "baselines" not in given:
        yield from (("--baseline", spec) for spec in settings.baseline_specs(path.parent))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name that no file can have is for the command to refuse.
        return False
