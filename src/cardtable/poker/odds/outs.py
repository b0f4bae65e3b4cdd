"""How each next card of the board changes a showdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.cards import Card, parse_cards
from cardtable.errors import InputError
from cardtable.poker.hands.variant_names import NamedVariant, named_variant
from cardtable.poker.hands.variants import SHORT_DECK
from cardtable.poker.odds.equities import prepare
from cardtable.poker.odds.results import Effort, Equity
from cardtable.poker.ranges.range import Range, ShortDeckRange

Hand = tuple[Card, ...]


@dataclass(frozen=True)
class Outs:
    """`equities` are the players' after each card. `outs` and `ties` are by player.

    Where all the hands are known, an out gives a player the best hand, and a tie gives them an
    equal one. Otherwise an out makes them the favourite.
    """

    equities: dict[Card, list[float]]
    outs: list[list[Card]]
    ties: list[list[Card]]
    are_hands_known: bool
    exact: bool


def read_players(texts: Sequence[str], board: str, game: NamedVariant) -> Sequence[Range | str]:
    """Ranges are read once, for all the cards."""
    if not game.variant.board_size:
        raise InputError(f"--outs goes by the next card of the board, and {game.title} has none")
    if len(parse_cards(board)) not in (3, 4):
        raise InputError("--outs needs a --board of 3 or 4 cards, so that one is to come")
    kind = ShortDeckRange if game.variant is SHORT_DECK else Range
    return [*map(kind, texts)] if game.has_ranges else texts


def outs_of(
    players: Sequence[Range | str],
    now: Equity,
    board: str,
    dead: str,
    variant: str,
    effort: Effort,
    progress: Callable[[float], None],
) -> Outs:
    """`now` is the players' equity on this board."""
    game, shared = named_variant(variant), tuple(parse_cards(board))
    hands = [*map(_known, players)]
    gone = {*shared, *parse_cards(dead)}.union(*filter(None, hands))
    cards = [card for card in reversed(game.variant.deck) if card not in gone]
    equities, exact = {}, True
    for done, card in enumerate(cards, 1):
        try:
            calculation = prepare(players, (*shared, card), dead, variant, effort)
            calculation.run()
        except InputError:  # The ranges cannot be dealt without this card.
            continue
        equities[card] = [player.equity for player in calculation.result().players]
        exact &= calculation.exact
        progress(done / len(cards))
    known = [hand for hand in hands if hand]
    if len(known) == len(hands):
        before = _best_hands(known, shared, game)
        after = {card: _best_hands(known, (*shared, card), game) for card in equities}
    else:
        before = [_greatest([player.equity for player in now.players])]
        after = {card: [_greatest(shares)] for card, shares in equities.items()}
    outs: list[list[Card]] = [[] for _ in players]
    ties: list[list[Card]] = [[] for _ in players]
    for card, halves in after.items():
        changes = list(zip(before, halves, strict=True))
        for player in range(len(players)):
            if any(new == {player} != old for old, new in changes):
                outs[player].append(card)
            elif any(player in new - old for old, new in changes):
                ties[player].append(card)
    return Outs(equities, outs, ties, len(known) == len(hands), exact)


def _known(player: Range | str) -> Hand | None:
    if isinstance(player, Range):
        return next(iter(player)) if len(player) == 1 else None
    try:
        return tuple(parse_cards(player))
    except InputError:  # It has a card that is not known.
        return None


def _best_hands(hands: Sequence[Hand], board: Hand, game: NamedVariant) -> list[set[int]]:
    """Who would take each half of the pot, if no more cards came."""
    by_ranking = ([each.value(hand, board) for hand in hands] for each in game.variant.rankings)
    return [_greatest(values) for values in by_ranking]


def _greatest(values: Sequence[float]) -> set[int]:
    return {player for player, value in enumerate(values) if value and max(values) - value < 1e-9}
