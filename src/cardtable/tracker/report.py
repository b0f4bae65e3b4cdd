"""The page that `stats --report` writes."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.display.hand_chart import Figure, HandChart, Mix
from cardtable.display.pages import page_templates
from cardtable.support.words import counted
from cardtable.tables.payments import MOST_FOR_FEWEST
from cardtable.tracker import sheets
from cardtable.tracker.detail import BIGGEST_POTS, BigPot
from cardtable.tracker.graph import graph_of
from cardtable.tracker.players import PlayerStats

MOST_SECTIONS = 20
MOST_ROWS = 200

PlayersPot = tuple[PlayerStats, BigPot]
TableMaker = Callable[[Sequence[PlayersPot]], str]  # A page that steps through the pots.


def report_page(
    players: Sequence[PlayerStats],
    featured: Sequence[PlayerStats],
    home_game: list[PlayerStats],
    warnings: Sequence[str],
    table_of: TableMaker,
) -> str:
    """Those who are `featured` get a section each."""
    others = [player for player in players if player not in home_game]
    tables = {
        money: [p for p in others if p.money == money][:MOST_ROWS]
        for money in dict.fromkeys(player.money for player in others)
    }
    sections: dict[str, list[PlayerStats]] = {}
    for player in [each for each in featured if each.detail][:MOST_SECTIONS]:
        sections.setdefault(player.money, []).append(player)
    page = page_templates(Path(__file__).with_name("templates")).get_template("stats.html")
    return page.render(
        sheets=sheets,
        sections=sections,
        without_sections=len(featured) - sum(map(len, sections.values())),
        biggest_pots=_biggest_pots,
        tables={money: everyone for money, everyone in tables.items() if len(everyone) > 1},
        home_game=home_game,
        is_fewest=sum(bool(player.total.net) for player in home_game) <= MOST_FOR_FEWEST,
        warnings=warnings,
        totals=lambda everyone: [(each.name, each, each.total) for each in everyone],
        groups=lambda player, by: [(n, player, tally) for n, tally in player.split(by).items()],
        graph_of=graph_of,
        winnings_chart=winnings_chart,
        entering_chart=_entering_chart,
        table_of=table_of,
    )


def winnings_chart(player: PlayerStats) -> HandChart:
    """The big blinds won with each starting hand, in all."""
    tallies = player.split("hand")
    won = {name: tally.bb_per_100 * tally.hands / 100 for name, tally in tallies.items()}
    most = max(map(abs, won.values()), default=0) or 1
    cells = {}
    for name, blinds in won.items():
        # By the root, or one large pot would leave all the rest pale.
        level = 0.5 + math.copysign(math.sqrt(abs(blinds) / most), blinds) / 2
        text = f"{blinds:z.0f}" if abs(blinds) < 999.5 else f"{blinds / 1000:.0f}k"
        net = player.in_words(tallies[name].net)
        cells[name] = Figure(text, level, f"{net} in {counted(tallies[name].hands, 'hand')}")
    return HandChart(cells)


def _biggest_pots(players: Sequence[PlayerStats]) -> list[PlayersPot]:
    """A hand in which several of them played comes once, for whoever it meant most to."""
    pots = [(each, pot) for each in players if each.detail for pot in each.detail.biggest]
    by_hand: dict[str, PlayersPot] = {}
    for player, pot in sorted(pots, key=lambda each: (-each[1].size, -each[1].net)):
        by_hand.setdefault(pot.record, (player, pot))
    return [*by_hand.values()][:BIGGEST_POTS]


def _entering_chart(player: PlayerStats) -> HandChart:
    cells = {}
    for name, tally in player.split("hand").items():
        played, raised = (tally.habits()[key].times / tally.hands for key in ("vpip", "pfr"))
        cells[name] = Mix([raised, played - raised, 1 - played], note=counted(tally.hands, "hand"))
    return HandChart(cells, ["raise", "call", "fold"])
