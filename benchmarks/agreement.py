"""Random hands of every poker variant, played side by side with PokerKit."""

from tests.games.poker.test_against_pokerkit import GAMES, compare


def main():
    for title in GAMES:
        outcomes = ", ".join(f"{n:,} {what}" for what, n in compare(title, 2000).most_common())
        print(f"{title} beside PokerKit: {outcomes}", flush=True)
