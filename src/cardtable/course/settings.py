"""The one settings file of a course. Reading it runs nothing that it names."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import rtoml
from msgspec import Meta, Struct, field

from cardtable.catalog.games import named_game
from cardtable.course.collecting.sites import read_time
from cardtable.course.marking.schemes import Scheme, check_scheme
from cardtable.engine.options import configure, option_text
from cardtable.errors import InputError, printable, quoted
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.support.files.text import read_text

SETTINGS = "course.toml"

Count = Annotated[int, Meta(ge=1, le=1_000_000)]


class CourseLimits(Struct, forbid_unknown_fields=True):
    move_time: float | None = None
    match_time: float | None = None
    start_time: float = BotLimits.start_time
    memory: int = BotLimits.memory
    block: int = BotLimits.block
    upload_megabytes: Annotated[int, Meta(ge=1, le=100)] = 10
    uploads_an_hour: Count = 20
    challenges_an_hour: Count = 20
    disk_megabytes: Count = 200

    def for_bots(self, *hidden: Path) -> BotLimits:
        return BotLimits(
            self.move_time,
            self.start_time,
            self.memory,
            "require",
            hidden=hidden,
            match_time=self.match_time,
            block=self.block,
            are_strangers=True,
        )


class MarkedRound(Struct, forbid_unknown_fields=True):
    """Its times are written as dates, and once read are seconds since 1970."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    due: Any
    weight: Annotated[float, Meta(ge=0, le=1_000_000)] = 1
    late_until: Any = None
    extensions: dict[str, Any] = {}

    def __post_init__(self) -> None:
        self.due = _seconds(self.due)
        self.late_until = None if self.late_until is None else _seconds(self.late_until)
        self.extensions = {who: _seconds(time) for who, time in self.extensions.items()}
        if any(time <= self.due for time in [*self.extensions.values(), self.late_until] if time):
            raise ValueError(f"extensions and late_until must come after {self.name} is due")


class FinalPlan(Struct, forbid_unknown_fields=True):
    entrants: Annotated[int, Meta(ge=2, le=64)] = 8
    games: Count = 100


class CourseSettings(Struct, forbid_unknown_fields=True):
    game: str
    title: str = "Bot competition"
    task: str = ""
    address: Annotated[str, Meta(pattern=r"^https?://[^/\s]+/?\Z")] = "http://127.0.0.1:8000"
    baselines: list[str] = []
    games: Count = 100
    expert: Literal["flag", "allow", "refuse"] = "flag"
    options: dict[str, Any] = {}
    limits: CourseLimits = field(default_factory=CourseLimits)
    scheme: Scheme = field(default_factory=lambda: Scheme(legal=100))
    teams: dict[str, list[str | int]] = {}
    rounds: list[MarkedRound] = []
    final: FinalPlan = field(default_factory=FinalPlan)

    def option_texts(self) -> dict[str, str]:
        return {
            name: option_text(tuple(value)) if isinstance(value, list) else str(value)
            for name, value in self.options.items()
        }

    def game_file(self) -> str:
        """The file beside the settings that holds the teacher's own game, if it is one."""
        file, suffix, _ = self.game.rpartition(".py")
        return file + suffix

    def load_game(self, folder: Path) -> Game:
        """With as few seats as it can have, unless an option gives the number."""
        kind = named_game(str(folder / self.game) if self.game_file() else self.game)
        if kind.seats[-1] < 2:
            raise InputError(f"{kind.name} has no rivals for a bot to meet: choose another game")
        game = configure(kind, {"players": max(2, kind.seats[0]), **self.option_texts()})
        if game.players < 2:
            raise InputError("a course needs a game of two players or more")
        return game

    def baseline_specs(self, folder: Path) -> list[str]:
        """A file or a folder lies beside the settings. Any other name is a built-in bot's."""
        return [
            str(folder / spec) if ".py" in spec or (folder / spec).is_dir() else spec
            for spec in self.baselines
        ]


def read_settings(path: Path) -> CourseSettings:
    text = read_text(path, megabytes=1)
    try:
        written = rtoml.loads(text)
        check_scheme(written.get("scheme", {"legal": 100}))
        settings = msgspec.convert(written, CourseSettings)
        settings.limits.for_bots()
        for name, times in Counter(each.name for each in settings.rounds).items():
            if times > 1:
                raise InputError(f"two rounds are called {quoted(name)}")
    except (ValueError, RecursionError) as error:
        reason = printable(" ".join(str(error).replace("`$.", "`").split()), 300)
        raise InputError(f"cannot use {path}: {reason}") from None
    return settings


def _seconds(time: object) -> float:
    return read_time(str(time)).timestamp()
