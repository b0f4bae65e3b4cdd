"""The rules of poker games, as players are shown them."""

from collections.abc import Iterator

from cardtable.games.poker.presentation.words import named
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.poker.hands.rankings import AceToFive, Badugi, DeuceToSeven, High, ShortDeckHigh
from cardtable.poker.hands.variants import Variant

HOLDEM = """\
Everyone gets two hidden cards. Five shared cards follow: three on the flop, one on the turn and
one on the river. Your hand is the best five of those seven."""
OMAHA = """\
Everyone gets {count} hidden cards. Five shared cards follow: three on the flop, one on the turn and
one on the river. Your hand is exactly two of your own cards and exactly three shared ones."""
SHORT_DECK = f"""\
The deck has only the sixes to the aces. {HOLDEM}"""
STUD = """\
Everyone gets two hidden cards and one face up, then three more face up, one at a time, and a last
hidden one. Your hand is the best five of your seven. If the deck is too short for the last card,
one card is dealt for all to share."""
DRAW = """\
Everyone gets {count} hidden cards. There {draws}, in which you may throw away any of your cards and
get new ones. Everyone sees how many you take. If the deck runs out, the discards are shuffled."""

_BLINDS = "The two players left of the button post the blinds."
_BUTTON_BLIND = "Everyone antes, and the button posts the only blind."
_BOMB_POT = "Everyone antes, there are no blinds, and the betting starts on the flop."
_BRING_IN = """\
Everyone antes. The worst card showing must post the bring-in, or make a full bet. After each later
card the best hand showing starts."""
_BETTING = """\
There is a round of betting after each deal or draw. On your turn fold, check if you owe nothing,
call, or raise. A raise is named by your total for the round, and adds at least as much as the last
bet or raise."""
_LIMITS = {
    "no-limit": "You may stake your whole stack at any time.",
    "pot-limit": "It adds at most the pot, as that would stand after your call.",
    "fixed-limit": "Bets have one fixed size at first, and another from {street} on.",
}
_POTS = """\
If all others fold, you take the pot without showing. Otherwise the best hand takes it, and equal
hands split it. Whoever is all in can win only as much from each player as they put in; the rest
goes into a side pot."""
_RUNS = "After an all-in the rest of the board is dealt {times}, each for an equal part of the pot."
_RANKINGS = {
    High: """\
From high to low: royal flush, straight flush, four of a kind, full house, flush, straight, three
of a kind, two pair, one pair, high card. The ace is high, or low in A-2-3-4-5. Suits never break
a tie.""",
    ShortDeckHigh: """\
From high to low: royal flush, straight flush, four of a kind, flush, full house, straight, three
of a kind, two pair, one pair, high card. The ace is high, or low in A-6-7-8-9. Suits never break
a tie.""",
    AceToFive: """\
The lowest hand wins, going by its highest card and then its next. Aces are low, pairs count against
you, and straights and flushes do not, so 5-4-3-2-A is best.""",
    DeuceToSeven: """\
The worst poker hand wins. Aces are only high, and pairs, straights and flushes count against you,
so 7-5-4-3-2 in two suits or more is best.""",
    Badugi: """\
Your hand is the most cards that you hold with no rank and no suit twice. More cards win, and then
the lower highest card. Aces are low, so 4-3-2-A in four suits is best.""",
}
_HI_LO = """\
Half of each pot goes to the best low hand: five different ranks of eight or under, with aces low.
Straights and flushes do not spoil a low. You may use different cards for high and low. If nobody
has a low, the high hand takes all."""


def common_rules(variant: Variant, stakes: Stakes) -> Iterator[str]:
    """The paragraphs that follow a game's own."""
    big = next((street.name for street in variant.streets if street.big_bet), "start")
    limit = _LIMITS[stakes.betting].format(street=named(big))
    yield f"{_forced_bets(stakes)}\n{_BETTING}\n{limit}"
    runs = _RUNS.format(times="twice" if stakes.runs == 2 else "three times")
    yield f"{_POTS}\n{runs}" if stakes.runs > 1 else _POTS
    yield _RANKINGS[type(variant.rankings[0])]
    if len(variant.rankings) > 1:
        yield (
            _HI_LO
            if getattr(variant.rankings[1], "qualifier", 0) == 8
            else (
                f"Half of each pot goes by another ranking. {_RANKINGS[type(variant.rankings[1])]}"
            )
        )


def _forced_bets(stakes: Stakes) -> str:
    if stakes.bring_in or stakes.bomb_pot:
        return _BRING_IN if stakes.bring_in else _BOMB_POT
    is_alone = [(seat, name) for seat, _, name in stakes.blinds] == [
        (stakes.order[-1], "big blind")
    ]
    return _BUTTON_BLIND if is_alone else _BLINDS
