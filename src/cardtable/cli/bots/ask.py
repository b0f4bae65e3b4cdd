"""`cardtable ask`"""

from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.hosting import OWN_BOTS, Hosting, hosting_flags, show_logs
from cardtable.cli.common.output import notice, paint, print_json
from cardtable.errors import CardtableError, FaultError, MoveError
from cardtable.support.crashes import BOT_ERRORS, bot_traceback, describe_crash


@click.command()
@click.argument("bot")
@click.argument("path", type=flags.FILE)
@click.option("--only", type=flags.INDEX, metavar="N", help="Take this game of the file.")
@click.option(
    "--action",
    type=flags.COUNT,
    metavar="N",
    help="Ask in place of this move, and not for the next.",
)
@click.option("--seed", type=flags.INDEX, default=0, metavar="N", help="For the bot's own luck.")
@flags.game_files_flag
@flags.json_flag
@hosting_flags(*OWN_BOTS)
def ask(
    bot: str,
    path: Path,
    only: int | None,
    action: int | None,
    seed: int,
    as_json: bool,
    hosting: Hosting,
) -> bool:
    """Ask a bot what it would do in a recorded game.

    PATH is anything that 'replay' reads, such as an unfinished hand in PHH. What the bot prints is
    shown. The exit status is 1 if it has a fault.

    \b
    Example: cardtable ask my_bot.py results --only 3 --action 12
    """
    from cardtable.arena.matches.asking import OpenTurn
    from cardtable.records.replaying import one_record

    turn = OpenTurn.at(one_record(path, only), action)
    if not as_json:
        print(paint(turn.in_words()), end="\n\n", flush=True)
    with hosting.arena() as arena:
        try:
            answer = turn.put_to(bot, seed, arena)
        except (FaultError, MoveError) as fault:
            notice(f"{getattr(fault, 'traceback', '')}It had a fault: {fault}")
            return False
        except CardtableError:
            raise
        except BOT_ERRORS as error:
            notice(f"{bot_traceback(error)}It had a fault: {describe_crash(error)}")
            return False
        finally:
            show_logs((name, log.text()) for name, log in arena.logs.items())
    if as_json:
        print_json({"seat": turn.seat, "number": turn.replay.next_action, "action": str(answer)})
    else:
        print(paint(f"It chooses {answer}."))
    return True
