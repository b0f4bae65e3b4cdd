"""`cardtable games`"""

import dataclasses
import inspect
import textwrap
from typing import Any

import click

from cardtable.catalog.games import game_classes, named_game
from cardtable.cli.common.flags import json_flag
from cardtable.cli.common.output import print_json, table
from cardtable.engine.options import option_text
from cardtable.kit.game import Game


@click.command()
@click.argument("name", metavar="[GAME]", required=False)
@json_flag
def games(name: str | None, as_json: bool) -> None:
    """List the games, or one game, with their options and bots."""
    entries = [_entry(game) for game in ([named_game(name)] if name else game_classes())]
    if as_json:
        print_json({"games": entries})
        return
    for entry in entries:
        rows = [
            [f"{o['name']}={option_text(o['default'])}", o["meaning"]] for o in entry["options"]
        ]
        print(f"{entry['name']}: {entry['summary']}")
        print(textwrap.indent(table([["bots:", ", ".join(entry["bots"])], *rows], "<<"), "  "))
        print()
    print("Defaults are shown. Change one like this: cardtable play tricks -o trump=hearts")


def _entry(game: type[Game]) -> dict[str, Any]:
    return {
        "name": game.name,
        "summary": (inspect.getdoc(game) or "").partition("\n")[0],
        "bots": list(game.bots()),
        "options": [
            {"name": f.name, "default": f.default, "meaning": f.metadata.get("meaning", "")}
            for f in dataclasses.fields(game)
        ],
    }
