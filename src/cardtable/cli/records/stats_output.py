"""What `stats` writes in the terminal."""

import shutil
import sys
from collections.abc import Iterator, Sequence

from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import table
from cardtable.errors import printable
from cardtable.support.words import counted
from cardtable.tracker import sheets
from cardtable.tracker.figures import PlayerLeaks
from cardtable.tracker.listing import ListedHand
from cardtable.tracker.players import PlayerStats
from cardtable.tracker.splits import HEADINGS, Split
from cardtable.tracker.tournaments import TournamentFigures
from cardtable.tracker.winnings import winnings_chart

MOST_ROWS = 40
MOST_IN_FULL = 3

_FEWEST_COLUMNS = 6  # As far as the interval.


def in_words(
    chosen: Sequence[PlayerStats],
    splits: Sequence[Split],
    home_game: list[PlayerStats],
    by_street: bool,
) -> Iterator[str]:
    """A paragraph for each hero, and a table for each kind of money that several played for."""
    in_full = [p for p in chosen if p.is_hero or len(chosen) <= MOST_IN_FULL]
    for money in dict.fromkeys(player.money for player in chosen if player not in in_full):
        everyone = [player for player in chosen if player.money == money]
        everyone = home_game if everyone[0] in home_game else everyone
        rows = [(printable(p.name, 24), p, p.total) for p in everyone[:MOST_ROWS]]
        yield f"For {printable(money, 60)}:\n" + _table(sheets.side_by_side("Player", rows))
        if rest := everyone[MOST_ROWS:]:
            yield f"And {counted(len(rest), 'more player')}, whom --csv and --json list."
    for player in chosen[:MOST_ROWS] if splits or by_street else in_full:
        heading = printable(f"{player.name}: {sheets.summary(player)}")
        rows_in_full = [*sheets.results(player), *([] if by_street else sheets.habits(player))]
        rows_in_full += sheets.more_results(player)
        yield f"{heading}\n{table(rows_in_full, '<><')}" if player in in_full else heading
        if by_street:
            yield table(sheets.habits_by_street(player), "<<>><")
        for by in splits:
            if not (groups := player.split(by)):
                yield f"None of these hands can be split by {by}."
            elif by == "hand":
                title = "Big blinds won in all. Suited hands are above the diagonal."
                yield f"{title}\n{drawn_chart(winnings_chart(player))}"
            else:
                rows = [(printable(name, 60), player, tally) for name, tally in groups.items()]
                yield _table(sheets.side_by_side(HEADINGS[by], rows))
    if home_game and (payments := sheets.payments(home_game)):
        lines = [[printable(a, 60), "pays", printable(b, 60), amount] for a, b, amount in payments]
        yield f"To settle up:\n{table(lines, '<<<>')}"


def leaks_in_words(everyone: Sequence[PlayerLeaks]) -> Iterator[str]:
    for each in everyone:
        heading = printable(f"The leaks of {each.name} for {each.money}, in big blinds:")
        ranked = table(sheets.leaks(each), "<<>>><") if each.ranked else "Too few hands show any."
        yield f"{heading}\n{ranked}\n{sheets.leaks_sample(each)}"
    if not everyone:
        yield "Leaks are found in hold'em, for a player whose cards are known."


def tournaments_in_words(everyone: Sequence[TournamentFigures], lists: bool) -> Iterator[str]:
    for each in everyone[:MOST_ROWS]:
        heading = sheets.tournaments_title(each)
        yield f"{printable(heading)}\n{table(sheets.tournament_results(each), '<><')}"
        if each.by_tournament and lists:
            yield table(sheets.tournament_list(each), "<<>>>>>")


def list_in_words(hands: Sequence[ListedHand]) -> str:
    return table(sheets.hand_list(hands), "<<<<<<>><")


def _table(rows: sheets.Rows) -> str:
    """A narrow terminal loses the last habits, rather than have every row wrapped."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for columns in range(len(rows[0]), _FEWEST_COLUMNS - 1, -1):
        text = table([row[:columns] for row in rows], "<" + ">" * (columns - 1))
        if len(text.partition("\n")[0]) <= room:
            break
    return text
