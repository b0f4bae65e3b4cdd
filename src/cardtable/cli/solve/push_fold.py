"""`cardtable solve push-fold`"""

import click

from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import print_json
from cardtable.display.figures import percent
from cardtable.display.hand_chart import HandChart, Mix
from cardtable.poker.solver.entry import solve_push_fold


@click.command("push-fold")
@click.option(
    "--stack", type=flags.MEASURE, required=True, metavar="BLINDS", help="The shorter stack."
)
@click.option(
    "--ante",
    type=flags.MEASURE,
    default=0.0,
    metavar="BLINDS",
    help="What each player antes, like 0.125.",
)
@flags.json_flag
def push_fold(stack: float, ante: float, as_json: bool) -> None:
    """Heads-up hold'em, all in or fold.

    Amounts are in big blinds. The stack is counted before the blinds and antes are posted.

    \b
    Example: cardtable solve push-fold --stack 10
    """
    solved = solve_push_fold(stack, ante=ante)
    if as_json:
        print_json(solved)
        return
    for seat, verb, share in [("small", "push", solved.push), ("big", "call", solved.call)]:
        plays = {each.hand: getattr(each, verb) for each in solved.hands}
        chart = HandChart({name: Mix([1 - p, p]) for name, p in plays.items()}, ["fold", verb])
        does = "pushes" if verb == "push" else "calls with"
        print(f"The {seat} blind {does} {percent(share, 1)} of hands.\n{drawn_chart(chart)}\n")
    print(f"The small blind makes {solved.value:+.3f} big blinds a hand.")
    print("Suited hands are above the diagonal.")
