"""Showing who is with whom."""

from msgspec import structs

from cardtable.display.scene import Mark, Scene
from cardtable.engine.rules import Rules
from cardtable.engine.teams import partners_of


def with_teams(scene: Scene, game: Rules, viewer: int | None) -> Scene:
    """A player is shown their partners, and anyone else each seat's team."""
    if not game.teams:
        return scene
    if viewer is None:
        marks = [Mark(f"team {n}", seat) for n, team in enumerate(game.teams, 1) for seat in team]
    else:
        marks = [Mark("your partner", seat) for seat in partners_of(game, viewer)]
    return structs.replace(scene, marks=(*scene.marks, *marks))
