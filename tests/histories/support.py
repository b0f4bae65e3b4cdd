from decimal import Decimal

from cardtable.records.judging import judge, record_of
from tests.support import CASES, PUBLIC

OWN = CASES / "sites"  # Composed for these tests, in each site's form.
SITES = PUBLIC / "sites"
SESSIONS = SITES / "ggpoker" / "sessions"


def nets(record):
    """What each player won or lost in money, by name."""
    nothing = ["0"] * len(record.players)
    parts = record.result.scores, record.rake or nothing, record.side_payments or nothing
    return {
        name: score * Decimal(record.unit) - Decimal(rake) + Decimal(aside)
        for name, score, rake, aside in zip(record.players, *parts, strict=True)
    }


def readings(path):
    """Each hand's status, with its record or else the reason."""
    return [(j.verdict.status, j.digest or j.verdict.message) for j in judge([path], record_of)]


def own_text(name):
    return (OWN / name).read_text("utf-8")


def own_hand(name, number):
    """One hand of a text file, counted from 1."""
    return [hand.strip() + "\n" for hand in own_text(name).split("\n\n") if hand.strip()][
        number - 1
    ]
