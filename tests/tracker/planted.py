"""GGPoker hands with a leak planted in them. The big blind is $1."""

from cardtable.games.poker.advice.terms import AdviceEffort

LITTLE_EFFORT = AdviceEffort(0, 16, 0, 3, 1)
ROYAL_POT = 23  # What the hero would win by calling.

_START = """\
Poker Hand #RC{number}: Hold'em No Limit ($0.5/$1) - 2025/04/01 10:00:00
Table 'RushAndCash1' 6-max Seat #1 is the button
Seat 1: {button} (${stack} in chips)
Seat 2: sb (${stack} in chips)
Seat 3: {blind} (${stack} in chips)
Seat 4: utg (${stack} in chips)
Seat 5: hj (${stack} in chips)
Seat 6: co (${stack} in chips)
sb: posts small blind $0.5
{blind}: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [{cards}]
utg: folds
hj: folds
co: folds
"""
_END = """\
Uncalled bet (${back}) returned to {winner}
*** SHOWDOWN ***
{winner} collected ${pot} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $0 | Jackpot $0 | Bingo $0 | Fortune $0 | Tax $0


"""
_TO_THE_RIVER = """\
btn: raises $1.5 to $2.5
sb: folds
Hero: calls $1.5
*** FLOP *** [Qh Jh Th]
Hero: checks
btn: checks
*** TURN *** [Qh Jh Th] [2c]
Hero: checks
btn: checks
*** RIVER *** [Qh Jh Th 2c] [7d]
Hero: checks
btn: bets $17.5 and is all-in
"""


def folds_the_button(number, cards):
    start = _START.format(number=number, button="Hero", blind="bb", stack=100, cards=cards)
    return f"{start}Hero: folds\nsb: folds\n{_END.format(back=0.5, winner='bb', pot=1)}"


def folds_aces(times, hands):
    """In the rest of the hands the hero folds rubbish, and rightly."""
    return "".join(folds_the_button(n, "As Ad" if n < times else "7c 2d") for n in range(hands))


def faces_a_bet_with_a_royal_flush(number):
    start = _START.format(number=number, button="btn", blind="Hero", stack=20, cards="Ah Kh")
    return start + _TO_THE_RIVER


def folds_a_royal_flush(number):
    end = _END.format(back=17.5, winner="btn", pot=5.5)
    return f"{faces_a_bet_with_a_royal_flush(number)}Hero: folds\n{end}"
