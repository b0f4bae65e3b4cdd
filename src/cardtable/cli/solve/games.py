"""`cardtable solve game`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cards import spell
from cardtable.cli.common import flags
from cardtable.cli.common.hosting import Hosting, hosting_flags
from cardtable.cli.common.output import notice, paint, print_json, progress_bar, table
from cardtable.cli.solve.progress import solving
from cardtable.display.figures import percent
from cardtable.engine.generics import View
from cardtable.errors import InputError, printable
from cardtable.kit.game import Game
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.files.text import write_text
from cardtable.support.progress import counting
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.search.equilibrium import Equilibrium
    from cardtable.search.sequences import GameTree

SOLVED_BOT = FileKind(
    "a bot as solve game wrote it", rb'\A"""An equilibrium of [^{]*\n    strategy = \{.*\}\}\n\Z'
)
_MOST_ROWS = 40


@click.command()
@flags.game_argument
@click.option(
    "--accuracy",
    type=flags.MEASURE,
    default=0.001,
    show_default=True,
    help="The exploitability to reach, in the game's score.",
)
@click.option("--out", type=flags.FILE, metavar="FILE.py", help="Write a bot that plays it.")
@click.option("--bot", metavar="PLAYER", help="Measure this bot's exploitability instead.")
@click.option(
    "--games",
    type=flags.COUNT,
    default=100_000,
    help="To watch a bot that does not tell its probabilities; by default 100,000.",
)
@flags.options_flag
@flags.seed_flag
@flags.json_flag
@hosting_flags()
def game(
    name: str,
    accuracy: float,
    out: Path | None,
    bot: str | None,
    games: int,
    options: Sequence[str],
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Any small game for two players.

    \b
    Examples: cardtable solve game kuhn --out kuhn_bot.py
              cardtable solve game leduc --bot heuristic
    """
    from cardtable.search.equilibrium import Learner
    from cardtable.search.sequences import GameTree

    if out and bot:
        raise InputError("--bot measures a bot and solves nothing, so there is nothing for --out")
    if out and out.suffix != ".py":
        raise InputError(f"the bot is a Python file, so end its name in .py, not {out}")
    check_outputs((out, SOLVED_BOT))
    rules = flags.smallest_game(name, options)
    with progress_bar("Listing the game") as progress:
        tree = GameTree(rules, progress)
    if bot:
        _measure(rules, tree, bot, games, seed, as_json, hosting)
        return
    learner = Learner(tree, accuracy)
    try:
        with solving("{:.3g}".format, accuracy) as progress:
            learner.run(progress)
    finally:
        found = learner.equilibrium()
        if as_json:
            print_json({key: value for key, value in vars(found).items() if key != "strategy"})
        else:
            _print(rules, tree, found)
        if out:
            write_text(out, found.as_a_file(rules))
            notice(f"Wrote {printable(str(out))}, which can play in a match or a league.")


def _print(rules: Game, tree: GameTree, found: Equilibrium) -> None:
    if len(found.strategy) <= _MOST_ROWS:
        rows = [["Seat", "Cards", "After", "Plays"]]
        for seat, own in enumerate(tree.seats):
            for key, decision in sorted(own.decisions.items(), key=lambda d: _order(d[1].view)):
                mix = [(a, p) for a, p in found.strategy[key].items() if p >= 0.005]
                plays = ", ".join(f"{printable(action, 40)} {percent(p, 0)}" for action, p in mix)
                rows.append([str(seat), spell(decision.view.hand), _so_far(decision.view), plays])
        print(paint(table(rows, "<<<<")), end="\n\n")
    print(f"The game is worth {found.value:+.4f} {rules.score_unit} to seat 0.")
    print(
        f"Exploitability: {found.exploitability:.3g}, after "
        f"{counted(found.iterations, 'iteration')} over {counted(len(found.strategy), 'view')}."
    )


def _order(view: View) -> tuple[object, ...]:
    return len(view.history), _so_far(view), view.hand


def _so_far(view: View) -> str:
    """Histories are each game's own, but most entries have an action or a card."""
    moves = [getattr(each, "action", getattr(each, "card", each)) for each in view.history]
    return printable(", ".join(map(str, moves)), 50)


def _measure(
    rules: Game,
    tree: GameTree,
    bot: str,
    games: int,
    seed: int | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    from cardtable.arena.matches.exploiting import exploit

    with hosting.arena() as arena, progress_bar("Watching") as progress:
        (watched,) = arena.invite(rules, [bot])
        found = exploit(rules, tree, watched, games, seed, arena, counting(progress, games))
    if as_json:
        print_json(found)
        return
    print(
        f"{found.name} can be exploited for {found.exploitability:.4f} {rules.score_unit} a game."
    )
    if found.games:
        print(f"Its moves were counted in {counted(found.games, 'game')}, seed {found.seed}.")
        print(f"Luck in the counts raises that figure. Without it, at least {found.at_least:.4f}.")
        print("A bot with a method probabilities is measured exactly with --in-process.")
    else:
        print("That is exact, since it tells its probabilities.")
