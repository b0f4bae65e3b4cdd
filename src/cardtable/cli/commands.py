"""Where each command is. Only the one that is run is imported, so that it starts sooner.

Click has nothing of its own for that.
"""

from collections import Counter, UserDict
from importlib import import_module
from typing import Any

import click

from cardtable.cli.defaults import flags_from_settings

_HOMES = {
    "games": "play.games:games",
    "play": "play.command:play",
    "serve": "play.serve:serve",
    "simulate": "play.simulate:simulate",
    "odds": "play.simulate:odds",
    "new-bot": "bots.authoring:new_bot",
    "check": "bots.authoring:check",
    "ask": "bots.ask:ask",
    "connect": "bots.connect:connect",
    "match": "bots.match:match",
    "compare": "bots.match:compare",
    "course": "course.course:course",
    "submit": "course.submit:submit",
    "collect": "course.collect:collect",
    "league": "course.league:league",
    "knockout": "course.league:knockout",
    "grade": "course.grade:grade",
    "import": "records.importing:import_",
    "replay": "records.replay:replay",
    "stats": "records.stats:stats",
    "study": "records.study:study",
    "watch": "records.watch:watch",
    "hand": "poker.hand:hand",
    "equity": "poker.equity:equity",
    "range": "poker.ranges:range_",
    "icm": "poker.icm:icm",
    "solve": "solve:solve",
}
_READ_A_COURSE = "check", "league", "knockout", "grade"


class Commands(UserDict[str, Any]):
    def __init__(self) -> None:
        super().__init__(_HOMES)

    def __getitem__(self, name: str) -> Any:
        module, _, command = self.data[name].partition(":")
        return getattr(import_module(f"cardtable.cli.{module}"), command)


class Group(click.Group):
    """Left to itself, Click takes the last of a flag that is given twice."""

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        assert command
        inner = click.Context(command, ctx, name)
        values, _, given = command.make_parser(inner).parse_args(list(rest))
        for flag, times in Counter(given).items():
            if times > 1 and isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag):
                raise click.UsageError(f"{flag.opts[-1]} is given twice: give it once.", inner)
        if name in _READ_A_COURSE and values.get("help") is not True:
            rest = [*flags_from_settings(name, values), *rest]
        return name, command, rest
