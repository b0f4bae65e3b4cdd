"""`cardtable new-bot` and `cardtable check`"""

import shlex
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from cardtable.arena.matches import checking
from cardtable.arena.matches.checking import tables_to_check
from cardtable.arena.statistics.standings import LESSONS
from cardtable.catalog.bots import Bot, find_bots
from cardtable.catalog.games import named_game
from cardtable.catalog.sources import Source
from cardtable.catalog.starters import LANGUAGES, starter
from cardtable.cli.common import flags
from cardtable.cli.common.hosting import OWN_BOTS, SHARING_OUT, Hosting, hosting_flags, last_lines
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.engine.options import option_text
from cardtable.errors import InputError, printable
from cardtable.isolation.limits import BotLimits
from cardtable.isolation.portable.needs import needs_of
from cardtable.support.files.text import explained
from cardtable.support.progress import counting
from cardtable.support.seeds import seed_or_secret
from cardtable.support.words import counted, listed


@click.command("new-bot")
@flags.game_argument
@click.argument("path", type=flags.FILE)
@click.option("--language", type=click.Choice(LANGUAGES), default="python", show_default=True)
def new_bot(name: str, path: Path, language: str) -> None:
    """Write a starter bot that plays legally.

    PATH is a new .py file, or a folder. Other languages than Python need a folder.
    """
    flags.smallest_game(name, ())
    texts = starter(named_game(name), language, _command_line([name]))
    if path.suffix and not path.is_dir() and (language, path.suffix) != ("python", ".py"):
        wanted = "a folder or a .py file" if language == "python" else "a folder"
        raise InputError(f"name {wanted}, not {path}")
    is_one_file = path.suffix == ".py" and not path.is_dir()
    files = {path if is_one_file else path / file: text for file, text in texts.items()}
    if taken := [file for file in files if file.exists()]:
        raise InputError(f"{taken[0]} exists already: choose another name")
    for file, text in files.items():
        with explained(file, "write"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        print(f"Wrote {printable(str(file))}")
    print(f"Next: {_command_line(['cardtable', 'check', name, str(path)])}")


@click.command()
@flags.game_argument
@click.argument("spec", metavar="BOT")
@flags.options_flag
@flags.seed_flag
@flags.json_flag
@hosting_flags(*SHARING_OUT, *OWN_BOTS)
def check(
    name: str, spec: str, options: Sequence[str], seed: int | None, as_json: bool, hosting: Hosting
) -> bool:
    """See whether a bot plays a legal game.

    It plays at tables of several sizes. The exit status is 1 if it has any fault.
    """
    game, seed = flags.smallest_game(name, options), seed_or_secret(seed)
    tables = tables_to_check(game, flags.option_values(options))
    with hosting.arena() as arena, progress_bar("Checking") as progress:
        (found,) = find_bots(game, [spec])
        _say_what_it_is(found)
        needs = needs_of(found.source) if isinstance(found.source, Source) else ""
        (bot,) = arena.admit(game, [found])
        games, findings = checking.check(
            bot, tables, seed, arena, counting(progress, 2 * len(tables))
        )
    faults = [
        {"kind": f.kind, "message": f.message, "count": f.count, "log": f.log}
        | {"repeat": _repeat(name, f, seed, hosting.limits)}
        for f in findings
    ]
    if as_json:
        verdict = {"legal": not findings, "portable": not needs, "needs": needs or None}
        print_json(verdict | {"games": games, "seed": seed, "faults": faults})
    elif not findings:
        played = f"{counted(games, 'game')} at {counted(len(tables), 'table')}"
        print(f"{bot.name} played {played} without a fault.")
    for finding in () if as_json else findings:
        times = f" in {finding.count:,} of {counted(games, 'game')}" if games else ""
        print(f"{bot.name}: {finding.kind}{times}\n  {finding.message}\n")
        print(textwrap.fill(LESSONS[finding.kind], 80), end="\n\n")
        if finding.log.strip():
            print(f"Its log:\n{last_lines(finding.log)}\n")
        print(f"This plays it again as game {finding.number}, and shows it:")
        print(f"  {_repeat(name, finding, seed, hosting.limits)}\n")
    if not as_json and isinstance(found.source, Source):
        lacks = f"It is not portable: it needs {needs}, so a league with it needs Linux."
        notice(lacks if needs else "It is portable, so a league on any system can run it.")
    return not findings


def _say_what_it_is(bot: Bot) -> None:
    if not isinstance(source := bot.source, Source):
        return
    if Path(bot.spec).is_dir():
        notice(f"Checking {printable(str(source.path))}.")
    elif others := [printable(file) for file in source.files[1:6]]:
        notice(f"It needs {listed(others)}: hand them in together, in a folder.")


def _repeat(name: str, finding: checking.Finding, seed: int, limits: BotLimits) -> str:
    table = finding.table
    words = ["cardtable", "match", name, *(bot.spec for bot in finding.bots)]
    usual = type(table)(players=table.players).options()
    for option, value in table.options().items():
        words += ["-o", f"{option}={option_text(value)}"] if value != usual.get(option) else []
    games = finding.number + -finding.number % table.players
    words += ["--games", str(games), "--show", str(finding.number), "--seed", str(seed)]
    if finding.kind == "timeout":  # In-process there is no clock to run out.
        words += ["--move-time", f"{limits.longest_move:g}"]
        words += ["--match-time", f"{limits.match_time:g}"] if limits.match_time else []
        words += [] if limits.sandbox == "auto" else ["--sandbox", limits.sandbox]
    else:
        words += ["--in-process", "--workers", "1"]
    return _command_line(words)


def _command_line(words: Sequence[str]) -> str:
    """As this system's shell takes it."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return printable(join(words))
