"""`cardtable connect`"""

from collections.abc import Sequence
from pathlib import Path

import click

from cardtable.cli.common import flags
from cardtable.cli.common.hosting import OWN_BOTS, Hosting, hosting_flags, show_logs
from cardtable.cli.common.output import notice, print_json
from cardtable.errors import InputError, quoted
from cardtable.support.seeds import seed_or_secret
from cardtable.support.words import counted


@click.command()
@click.argument("bot")
@click.argument("address", metavar="HOST:PORT")
@click.option(
    "--game",
    "name",
    required=True,
    metavar="GAME",
    help="holdem, kuhn or leduc, or the dealer's .game file.",
)
@flags.options_flag
@flags.seed_flag
@flags.record_flag
@flags.json_flag
@hosting_flags(*OWN_BOTS)
def connect(
    bot: str,
    address: str,
    name: str,
    options: Sequence[str],
    seed: int | None,
    record: Path | None,
    as_json: bool,
    hosting: Hosting,
) -> None:
    """Play a bot against a dealer of the ACPC protocol.

    The dealer never says what its stakes are. By default hold'em is heads-up no-limit, with blinds
    of 50 and 100 and stacks of 20,000. With -o betting=fixed-limit the blinds are 5 and 10.

    \b
    Example: cardtable connect my_bot.py localhost:18791 --game holdem --record hands.jsonl
    """
    from cardtable.arena.matches.connecting import Visit, line_to
    from cardtable.histories.acpc.games import defined_game, usual_game
    from cardtable.histories.acpc.hands import as_decimal

    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise InputError(
            f"give the dealer as HOST:PORT, such as localhost:18791, not {quoted(address)}"
        )
    if (is_file := name.endswith(".game")) and options:
        raise InputError("a .game file says it all: give no -o with it")
    game = defined_game(Path(name)) if is_file else usual_game(name, flags.option_values(options))
    with hosting.arena(record) as arena, flags.recording(record) as keep:
        (guest,) = arena.invite(game, [bot])
        visit = Visit(game, guest, arena.limits, seed_or_secret(seed))
        try:
            with line_to(host.strip("[]"), int(port)) as line:
                notice("Connected. The dealer begins when all its players are there.")
                visit.play(line, keep)
        except BaseException:
            if visit.games:
                notice(
                    f"{counted(visit.games, 'hand')} played, for {as_decimal(visit.score)} chips."
                )
            raise
        finally:
            show_logs([(guest.name, visit.seat.log.text())])
    if as_json:
        score = int(visit.score) if visit.score.denominator == 1 else float(visit.score)
        print_json({"games": visit.games, "score": score, "faults": len(visit.faults)})
        return
    print(
        f"{guest.name} played {counted(visit.games, 'hand')}, for {as_decimal(visit.score)} chips."
    )
    if visit.faults:
        print(f"It had a fault in {len(visit.faults):,}. The first: {visit.faults[0].message}")
