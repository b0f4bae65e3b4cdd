"""What one spot comes to on each flop, and on average by texture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cardtable.cards import parse_cards
from cardtable.poker.solver.flops.textures import TEXTURES, textures_of
from cardtable.poker.solver.solution.summaries import SpotAction, SpotPlayer
from cardtable.poker.solver.tree.betting import PLAYERS


@dataclass(frozen=True)
class FlopResult:
    """`weight` is the flop's share of those that come, and `frequency` is the line's on it."""

    board: str
    weight: float
    frequency: float
    exploitability: float
    players: list[SpotPlayer]
    actions: list[SpotAction]


@dataclass(frozen=True)
class TextureResult:
    """Averages over the times that the line is played on such flops."""

    texture: str
    flops: int
    weight: float
    players: list[SpotPlayer]
    actions: list[SpotAction]


@dataclass(frozen=True)
class FlopsReport:
    """It has fewer `flops` than were `asked` only if it was stopped."""

    line: tuple[str, ...]
    player: int | None
    asked: int
    flops: list[FlopResult]
    textures: list[TextureResult]

    def rows(self) -> Iterator[list[object]]:
        """For a spreadsheet: the headings, each flop, and then each texture."""
        figures = [f"{seat}_{name}" for seat in PLAYERS for name in ("ev", "equity", "realisation")]
        names = [each.action for flop in self.flops[:1] for each in flop.actions]
        yield ["board", "suits", "pairs", "straights", "high", "weight", *figures, *names]
        for flop in self.flops:
            yield [flop.board, *textures_of(parse_cards(flop.board)), *_figures(flop)]
        for texture in self.textures:
            yield [texture.texture, "", "", "", "", *_figures(texture)]


def by_texture(flops: Sequence[FlopResult]) -> list[TextureResult]:
    groups: dict[str, list[FlopResult]] = {texture: [] for texture in TEXTURES}
    for flop in flops:
        for texture in "all", *textures_of(parse_cards(flop.board)):
            groups[texture].append(flop)
    return [_averaged(texture, group) for texture, group in groups.items() if group]


def _averaged(texture: str, flops: Sequence[FlopResult]) -> TextureResult:
    is_played = any(flop.frequency for flop in flops)
    weights = [flop.weight * (flop.frequency if is_played else 1) for flop in flops]

    def mean(figure: Callable[[FlopResult], float]) -> float:
        return sum(w * figure(flop) for w, flop in zip(weights, flops, strict=True)) / sum(weights)

    def player(seat: int) -> SpotPlayer:
        def fair(flop: FlopResult) -> float:
            own = flop.players[seat]
            return own.ev / own.realisation if own.realisation else 0

        ev, equity = mean(lambda f: f.players[seat].ev), mean(lambda f: f.players[seat].equity)
        share = mean(fair)
        return SpotPlayer(flops[0].players[seat].range, ev, equity, ev / share if share else None)

    def action(place: int) -> SpotAction:
        return SpotAction(
            flops[0].actions[place].action, mean(lambda f: f.actions[place].frequency)
        )

    actions = [action(place) for place in range(len(flops[0].actions))]
    weight = sum(flop.weight for flop in flops)
    return TextureResult(texture, len(flops), weight, [player(0), player(1)], actions)


def _figures(result: FlopResult | TextureResult) -> list[object]:
    own = [figure for p in result.players for figure in (p.ev, p.equity, p.realisation)]
    figures = [*own, *(each.frequency for each in result.actions)]
    return [round(result.weight, 8), *("" if each is None else round(each, 5) for each in figures)]
