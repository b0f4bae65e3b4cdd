"""A poker tournament from start to finish without a clock, for the terminal and for matches."""

from collections.abc import Callable, Sequence
from typing import Any

from cardtable.engine.rules import Result
from cardtable.tables.tournament import Entrant, Tournament


def run_tournament(
    tournament: Tournament,
    play: Callable[[int, Sequence[Entrant], Any], Result],
    *,
    rebuys: Callable[[Entrant], bool] = lambda entrant: True,
    tell: Callable[[str], None] = lambda news: None,
) -> None:
    """The tables take turns to `play` a hand, given their number, their players and the game."""

    def reseat(idle: int | None) -> None:
        while transfer := tournament.next_transfer(idle):
            if news := tournament.transfer(*transfer):
                tell(news)

    reseat(None)
    while len(tournament.still_in()) > 1:
        for table in tournament.tables():
            reseat(table)
            if len(tournament.tables().get(table, ())) < 2:
                continue
            if tournament.hands_left(table) == 0:
                tell(tournament.next_level())
            players, game = tournament.dealt_in(table), tournament.next_game(table)
            tournament.begin(table, players, tournament.is_hand_for_hand)
            for news in tournament.settle(table, play(table, players, game)):
                tell(news)
            for entrant in filter(tournament.may_rebuy, players):
                if rebuys(entrant):
                    tell(tournament.rebuy(entrant))
    tell(tournament.finish())
