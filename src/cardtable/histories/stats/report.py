"""The page that `stats --report` writes."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.display.hand_chart import Figure, HandChart, Mix
from cardtable.display.pages import page_templates
from cardtable.histories.stats import sheets
from cardtable.histories.stats.graph import graph_of
from cardtable.histories.stats.players import BigPot, PlayerStats
from cardtable.support.payments import MOST_FOR_FEWEST
from cardtable.support.words import counted

MOST_SECTIONS = 6
MOST_ROWS = 200

TableMaker = Callable[[PlayerStats, Sequence[BigPot]], str]  # A page that steps through the pots.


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
    page = page_templates(Path(__file__).with_name("templates")).get_template("stats.html")
    return page.render(
        sheets=sheets,
        featured=[player for player in featured if player.detail][:MOST_SECTIONS],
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


def _entering_chart(player: PlayerStats) -> HandChart:
    cells = {}
    for name, tally in player.split("hand").items():
        played, raised = (tally.habits()[key].times / tally.hands for key in ("vpip", "pfr"))
        cells[name] = Mix([raised, played - raised, 1 - played], note=counted(tally.hands, "hand"))
    return HandChart(cells, ["raise", "call", "fold"])
