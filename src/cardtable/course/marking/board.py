"""The standings for the whole class, under names or aliases."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from cardtable.arena.leagues.knockout import Bracket
from cardtable.arena.leagues.league import LeagueTable
from cardtable.arena.leagues.results import Summary, standings_page
from cardtable.support.seeds import derive

_COLOURS = "Amber Azure Bronze Coral Crimson Golden Indigo Ivory Jade Olive Ruby Silver Teal Violet"
_ANIMALS = (
    "Badger Bison Crane Falcon Finch Fox Gecko Hare Heron Ibis Lark Lynx Marten Moth Newt Orca "
    "Otter Owl Panda Puffin Raven Robin Seal Stoat Swift Tapir Tiger Wolf Wren Zebra"
)


def alias_for(number: int) -> str:
    pool = [f"{colour} {animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]
    rest, pick = divmod(number, len(pool))
    return f"{pool[pick]} {rest % 900 + 100}"


def aliases(summary: Summary) -> dict[str, str]:
    """From the seed and the name, so that an alias outlasts an update and tells nothing."""
    found: dict[str, str] = {}
    for name in sorted(name for own in summary.entrants.values() for name in own):
        found[name] = alias_for(derive(summary.results.seed, "alias", name))
        while list(found.values()).count(found[name]) > 1:
            found[name] += "b"
    return found


def board(summary: Summary, names: Mapping[str, str]) -> str:
    """`names` has the alias of each entry that goes by one."""
    league = summary.league and _league(summary.league, names)
    knockout = summary.knockout and _knockout(summary.knockout, names)
    return standings_page(structs.replace(summary, league=league, knockout=knockout))


def _league(table: LeagueTable, names: Mapping[str, str]) -> LeagueTable:
    players = [
        replace(
            each,
            name=names.get(each.name, each.name),
            against={names.get(name, name): share for name, share in each.against.items()},
        )
        for each in table.players
    ]
    # Or equals would stand in the order of their real names.
    return replace(table, players=sorted(players, key=lambda each: (each.rank, each.name)))


def _knockout(bracket: Bracket, names: Mapping[str, str]) -> Bracket:
    def shown(name: str) -> str:
        return names.get(name, name)

    rounds = [
        replace(
            each,
            bye=each.bye and shown(each.bye),
            pairings=[
                replace(
                    p, players=(shown(p.players[0]), shown(p.players[1])), winner=shown(p.winner)
                )
                for p in each.pairings
            ],
        )
        for each in bracket.rounds
    ]
    players = [replace(each, name=shown(each.name)) for each in bracket.players]
    players.sort(key=lambda each: (each.rank, -(each.qualifying or 0), each.name))
    champion = bracket.champion and shown(bracket.champion)
    return replace(bracket, rounds=rounds, players=players, champion=champion)
