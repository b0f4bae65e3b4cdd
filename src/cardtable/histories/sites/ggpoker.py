"""GGPoker, which writes as PokerStars does, and has customs of its own."""

from cardtable.histories.sites import pokerstars, winnings
from cardtable.histories.sites.lines import Patterns, Site
from cardtable.histories.sites.transcript import Transcript

GGPOKER = Site(
    "GGPoker",
    r"Poker Hand #\w+:",
    Patterns(
        pokerstars.OF_PLAYERS
        | {
            r": posts missed blind <amount>(?: and is all-in)?": Transcript.post_dead,
            r": Bet & Muck <amount>(?: and is all-in)?": Transcript.add,
            r": Bet & Muck folds": Transcript.muck,
            r": Receives Cashout \(<amount>\)": Transcript.receive,
            r": Pays Cashout Risk \(<amount>\)": Transcript.pay,
            r": pay premium of all-in insurance \(<amount>\)": Transcript.pay,
            r": Chooses to EV Cashout|: get an all-in insurance .*": None,
        }
    ),
    Patterns(
        {
            rf"Poker Hand {pokerstars.HEADING}": pokerstars.read_heading,
            **pokerstars.OF_THE_TABLE,
            r"Cash Drop to Pot ?: total <amount>": Transcript.drop_cash,
        }
    ),
    winnings.check_whole,
)
