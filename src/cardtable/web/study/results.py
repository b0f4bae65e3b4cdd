"""What the view of results shows, in the app and in a saved report alike."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from cardtable.display.hand_chart import Figure
from cardtable.support.intervals import Interval
from cardtable.tables.payments import MOST_FOR_FEWEST
from cardtable.tracker import sheets
from cardtable.tracker.detail import BIGGEST_POTS, BigPot
from cardtable.tracker.figures import habit_figures
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.habits import HABITS, MAIN_HABITS
from cardtable.tracker.players import PlayerStats
from cardtable.tracker.queries import HandCount
from cardtable.tracker.sheets import Rows
from cardtable.tracker.splits import HEADINGS, Split
from cardtable.tracker.tournaments import TournamentFigures
from cardtable.tracker.winnings import Winnings, winnings_chart, winnings_of

MOST_SECTIONS, MOST_ROWS = 20, 200

Terms = dict[str, str]  # Filters, which are added to those of the view.

_SPLITS: tuple[Split, ...] = (
    "position",
    "pot_type",
    "against",
    "stake",
    "session",
    "tournament",
    "site",
)


class FigureTable(Struct):
    """The first row is the headings. Each other has the `filters` that pick its hands."""

    title: str
    rows: Rows
    filters: list[Terms]


class HabitRow(Struct):
    key: str
    title: str
    street: str
    is_main: bool
    times: int
    chances: int
    noun: str
    interval: Interval | None


class HoldingCell(Struct):
    """One class of starting hand. `level` runs from 0, the worst, to 1."""

    hand: str
    hands: int
    big_blinds: str
    level: float
    net: str
    raised: float
    called: float


class PotRow(Struct):
    """One that `is_shared` is listed for all who played for its money."""

    is_shared: bool
    key: int
    seat: int
    player: str
    money: str
    net: str
    cards: str
    position: str
    time: str
    where: str


class PlayerSection(Struct):
    name: str
    money: str
    currency: str
    summary: str
    filters: Terms
    headline: Rows
    winnings: Winnings
    totals: list[str]  # The ends of the graph's lines.
    habits: list[HabitRow]
    splits: list[FigureTable]
    holdings: list[HoldingCell]


class TournamentSection(Struct):
    """`profits` is the running total. The `table` has the latest first."""

    title: str
    currency: str
    headline: Rows
    profits: list[float]
    table: FigureTable


class Settling(Struct):
    """There are no `payments` if the results do not add up."""

    payments: Rows | None
    is_fewest: bool


class ResultsView(Struct):
    """`seen` counts the hands whether or not they pass the filters."""

    seen: int
    warnings: list[str]
    standings: list[FigureTable]
    settling: Settling | None
    tournaments: list[TournamentSection]
    sections: list[PlayerSection]
    pots: list[PotRow]


def results_view(count: HandCount, wanted: HandFilter) -> tuple[ResultsView, list[BigPot]]:
    """Of a count that was made `for_report`. With it come the pots that it lists."""
    chosen, home_game = count.chosen, count.tracker.home_game()
    heroes = [player for player in chosen if player.is_hero and "player" not in wanted]
    featured = [each for each in dict.fromkeys([*heroes, *chosen]) if each.detail][:MOST_SECTIONS]
    groups = {"The home game": home_game}
    for player in chosen:
        if player not in home_game:
            groups.setdefault(f"Players for {player.money}", []).append(player)
    is_fewest = sum(bool(player.total.net) for player in home_game) <= MOST_FOR_FEWEST
    sharers: dict[object, list[PlayerStats]] = {}
    for player in featured:
        is_apart = player.is_hero and player not in home_game
        sharers.setdefault(player if is_apart else player.money, []).append(player)
    pots = [(len(own) > 1, *pot) for own in sharers.values() for pot in _biggest(own)]
    view = ResultsView(
        seen=count.tracker.seen,
        warnings=[*count.left_out()],
        standings=[
            _standings(title, players[:MOST_ROWS], wanted)
            for title, players in groups.items()
            if len(players) > 1
        ],
        settling=Settling(sheets.payments(home_game), is_fewest) if home_game else None,
        tournaments=[*map(_tournament_section, count.tournaments)],
        sections=[_section(player, wanted) for player in featured],
        pots=[_pot_row(*each) for each in pots],
    )
    return view, [pot for *_, pot in pots]


def _terms(player: PlayerStats, wanted: HandFilter) -> Terms:
    return {"money": player.money} | ({} if "pool" in wanted else {"player": player.name})


def _standings(title: str, players: Sequence[PlayerStats], wanted: HandFilter) -> FigureTable:
    rows = sheets.side_by_side("Player", [(each.name, each, each.total) for each in players])
    return FigureTable(title, rows, [_terms(each, wanted) for each in players])


def _tournament_section(figures: TournamentFigures) -> TournamentSection:
    played, (headings, *rows) = figures.by_tournament or [], sheets.tournament_list(figures)
    filters = [{"in_tournament": each.id} for each in played[::-1][:MOST_ROWS]]
    return TournamentSection(
        sheets.tournaments_title(figures),
        figures.money,
        sheets.tournament_results(figures),
        [*accumulate([each.profit for each in played], initial=0.0)],
        FigureTable("Tournaments", [headings, *rows[::-1][:MOST_ROWS]], filters),
    )


def _section(player: PlayerStats, wanted: HandFilter) -> PlayerSection:
    winnings, shares = winnings_of(player), player.total.habits()
    ends = player.total.net, player.total.all_in_adjusted
    return PlayerSection(
        name=player.name,
        money=player.money,
        currency=player.currency,
        summary=sheets.summary(player),
        filters=_terms(player, wanted),
        headline=[*sheets.results(player), *sheets.more_results(player)],
        winnings=winnings,
        totals=[
            player.in_words(end)
            for end in (*ends, winnings.at_showdown[-1], winnings.without_showdown[-1])
        ],
        habits=[
            HabitRow(
                *(habit.key, habit.title, habit.street, habit in MAIN_HABITS),
                *(share.times, share.chances, habit.chances, habit_figures(*share).interval),
            )
            for habit in HABITS
            if (share := shares[habit.key]).chances
        ],
        splits=[table for by in _SPLITS if (table := _split(player, by)).filters],
        holdings=_holdings(player),
    )


def _split(player: PlayerStats, by: Split) -> FigureTable:
    if len(groups := player.groups(by)) == 1 and by == "site":
        groups = []
    groups = (groups[::-1] if by == "session" else groups)[:MOST_ROWS]
    rows = sheets.side_by_side(HEADINGS[by], [(each.name, player, each.tally) for each in groups])
    return FigureTable(HEADINGS[by], rows, [each.terms for each in groups])


def _holdings(player: PlayerStats) -> list[HoldingCell]:
    figures, cells = winnings_chart(player).cells, []
    for name, tally in player.split("hand").items():
        played, raised = (tally.habits()[key].times / tally.hands for key in ("vpip", "pfr"))
        figure, net = figures[name], player.in_words(tally.net)
        assert isinstance(figure, Figure)
        cells.append(
            HoldingCell(name, tally.hands, figure.text, figure.level, net, raised, played - raised)
        )
    return cells


def _biggest(players: Sequence[PlayerStats]) -> list[tuple[PlayerStats, BigPot]]:
    """A hand in which several of them played comes once, for whoever it meant most to."""
    pots = [(each, pot) for each in players if each.detail for pot in each.detail.biggest]
    by_hand: dict[str, tuple[PlayerStats, BigPot]] = {}
    for player, pot in sorted(pots, key=lambda each: (-each[1].size, -each[1].net)):
        by_hand.setdefault(pot.record, (player, pot))
    return [*by_hand.values()][:BIGGEST_POTS]


def _pot_row(is_shared: bool, player: PlayerStats, pot: BigPot) -> PotRow:
    who, net = (player.name, player.money), player.in_words(pot.net)
    facts = pot.cards, pot.position, pot.time, pot.where
    return PotRow(is_shared, pot.key, pot.seat, *who, net, *facts)
