"""`cardtable submit`"""

from pathlib import Path

import click
from msgspec import structs

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json
from cardtable.errors import printable

_LOG_LINES = 30


@click.command()
@click.argument("bot", type=flags.FILE)
@click.argument("link")
@flags.json_flag
def submit(bot: Path, link: str, as_json: bool) -> bool:
    """Hand a bot in to a course, and wait for the verdict.

    BOT is a file, a folder, a zip or a notebook. LINK is the address of your private page. The
    exit status is 1 if the bot fails its check.
    """
    from cardtable.course import submitting

    receipt = submitting.submit(
        bot, link, stored=lambda version: notice(f"Version {version} is stored. Checking it...")
    )
    if as_json:
        print_json(structs.asdict(receipt))
        return bool(receipt.accepted)
    outcome = "builds and plays legally" if receipt.accepted else "failed"
    lines = [f"Version {receipt.version} of {receipt.alias} {outcome}."]
    lines += [f"  {each.kind}: {each.message}" for each in receipt.faults]
    lines += receipt.notes
    if not receipt.accepted:
        lines += [f"  | {line}" for line in receipt.log.rstrip().splitlines()[-_LOG_LINES:]]
    lines.append(
        f"Version {receipt.counts} counts." if receipt.counts else "No version counts yet."
    )
    print(*(printable(line, 1000) for line in lines), sep="\n")
    return bool(receipt.accepted)
