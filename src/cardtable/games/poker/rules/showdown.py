"""Who takes each pot."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.engine.dealer import UnknownCardsError
from cardtable.games.poker.rules.events import PotWon
from cardtable.games.poker.rules.hands import Cards, Hands
from cardtable.games.poker.rules.pots import Pot, split
from cardtable.poker.hands.rankings import Ranking


def awards(
    pots: Sequence[Pot],
    hands: Hands,
    rankings: Sequence[Ranking],
    mucked: list[int],
    ties_by_suit: bool,
) -> list[PotWon]:
    """Each pot is divided among the runs of the board, and each part between high and low."""
    boards, won = (*hands.earlier_boards, hands.board), []
    for number, pot in enumerate(pots):
        name = _pot_name(number) if len(pots) > 1 else "pot"
        claimants = [s for s in pot.claimants if s not in mucked] if mucked else pot.claimants
        if len(claimants) < 2:
            # Whoever mucked last had by then won this pot unopposed.
            winner = claimants[0] if claimants else max(pot.claimants, key=mucked.index)
            won.append(PotWon(name, (winner,), (pot.chips,)))
        elif len(boards) == 1:
            won += _shares(name, pot.chips, claimants, hands, hands.board, rankings)
        else:
            for run, chips in enumerate(split(pot.chips, len(boards)), 1):
                shares = _shares(name, chips, claimants, hands, boards[run - 1], rankings)
                won += [replace(each, run=run) for each in shares]
    return [_odd_chips_by_suit(each, hands, rankings) for each in won] if ties_by_suit else won


def by_suit(ranking: Ranking, cards: Sequence[Card]) -> list[tuple[int, int]]:
    """Of equal hands in stud, this is greatest for the one whose top card has the highest suit."""
    return sorted([(ranking.rank_of(card), card.suit) for card in cards], reverse=True)


def _odd_chips_by_suit(won: PotWon, hands: Hands, rankings: Sequence[Ranking]) -> PotWon:
    if len(set(won.shares)) == 1:
        return won
    ranking = rankings[1] if won.half == "low" else rankings[0]

    def five_by_suit(seat: int) -> list[tuple[int, int]]:
        cards = hands.hidden[seat] + hands.up[seat] + hands.board
        # Of two cards that would do equally, the earlier plays.
        made = ranking.best(sorted(cards, key=lambda card: card.suit, reverse=True))
        return by_suit(ranking, made.cards if made else ())

    order = sorted(won.winners, key=five_by_suit, reverse=True)
    return replace(won, shares=tuple(won.shares[order.index(seat)] for seat in won.winners))


def _pot_name(number: int) -> str:
    return ("main pot", "side pot")[number] if number < 2 else f"side pot {number}"


def _shares(
    name: str,
    chips: int,
    claimants: Sequence[int],
    hands: Hands,
    board: Cards,
    rankings: Sequence[Ranking],
) -> list[PotWon]:
    """Of one pot on one board. It is halved if somebody has a hand by the second ranking."""
    known: dict[int, Cards] = {}
    for seat in claimants:
        if len(own := hands.hidden[seat] + hands.up[seat]) + len(board) == hands.at_showdown:
            known[seat] = own
    if not known:
        raise UnknownCardsError("the cards that decide the showdown are unknown")

    def award(winners: tuple[int, ...], chips: int, half: str = "") -> PotWon:
        return PotWon(name, winners, split(chips, len(winners)), known[winners[0]] + board, half)

    high = _best(known, board, rankings[0]) or tuple(known)
    if len(rankings) == 1 or not (low := _best(known, board, rankings[1])):
        return [award(high, chips)]
    return [award(high, chips - chips // 2, "high"), award(low, chips // 2, "low")]


def _best(hands: Mapping[int, Cards], board: Cards, ranking: Ranking) -> tuple[int, ...]:
    """Nobody, if no hand qualifies."""
    best, winners = 1, []
    for seat, own in hands.items():
        if (value := ranking.value(own, board)) > best:
            best, winners = value, [seat]
        elif value == best:
            winners.append(seat)
    return tuple(winners)
