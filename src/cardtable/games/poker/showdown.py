"""Who takes each pot."""

from collections.abc import Iterator, Sequence

from cardtable.engine.dealer import UnknownCardsError
from cardtable.games.poker.events import PotWon
from cardtable.games.poker.hands import Cards, Hands
from cardtable.games.poker.pots import Pot, split
from cardtable.poker.rankings import Ranking


def awards(
    pots: Sequence[Pot], hands: Hands, rankings: Sequence[Ranking], mucked: list[int]
) -> list[PotWon]:
    """Each pot is divided among the runs of the board, and each part between high and low."""
    names = ["main pot", "side pot", *(f"side pot {n}" for n in range(2, len(pots)))]
    boards, won = (*hands.earlier_boards, hands.board), []
    for name, pot in zip(names if len(pots) > 1 else ["pot"], pots, strict=False):
        claimants = [seat for seat in pot.claimants if seat not in mucked]
        if len(claimants) < 2:
            # Whoever mucked last had by then won this pot unopposed.
            winner = claimants[0] if claimants else max(pot.claimants, key=mucked.index)
            won.append(PotWon(name, (winner,), (pot.chips,)))
            continue
        for run, chips in enumerate(split(pot.chips, len(boards))):
            board = boards[run]
            best = list(_best(hands, claimants, board, rankings))
            halves = ("high", "low") if len(best) > 1 else ("",)
            for half, winners, part in zip(halves, best, split(chips, len(best)), strict=True):
                cards = hands.hidden[winners[0]] + hands.up[winners[0]] + board
                number = run + 1 if hands.earlier_boards else 0
                won.append(PotWon(name, winners, split(part, len(winners)), cards, half, number))
    return won


def _best(
    hands: Hands, claimants: Sequence[int], board: Cards, rankings: Sequence[Ranking]
) -> Iterator[tuple[int, ...]]:
    """The winners by each ranking for which somebody has a hand."""
    own = {seat: hands.hidden[seat] + hands.up[seat] for seat in claimants}
    known = [seat for seat in claimants if len(own[seat]) + len(board) == hands.at_showdown]
    if not known:
        raise UnknownCardsError("the cards that decide the showdown are unknown")
    for ranking in rankings:
        values = [ranking.value(own[seat], board) for seat in known]
        if (best := max(values)) or ranking is rankings[0]:
            yield tuple([seat for seat, value in zip(known, values, strict=True) if value == best])
