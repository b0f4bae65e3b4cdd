"""`cardtable solve`"""

import click

from cardtable.cli.commands import Group
from cardtable.cli.solve.flops import flops
from cardtable.cli.solve.games import game
from cardtable.cli.solve.preflop import preflop
from cardtable.cli.solve.push_fold import push_fold
from cardtable.cli.solve.spots import open_saved, spot


@click.group(
    cls=Group,
    commands=[spot, open_saved, flops, preflop, push_fold, game],
    invoke_without_command=True,
)
@click.pass_context
def solve(context: click.Context) -> None:
    """Find how to play so that nobody can take advantage."""
    if not context.invoked_subcommand:
        print(context.get_help())
