"""Makes the files in src/cardtable/poker/data: `python scripts/preflop_table.py`."""

import numpy as np

from cardtable.poker import equity
from cardtable.poker.odds.combos import COUNT
from cardtable.poker.odds.of_ranges.preflop import matchups
from cardtable.poker.odds.of_ranges.runouts import ORDERS, tally_deals
from cardtable.poker.odds.question import read_question
from cardtable.poker.ranges.starting_hands import DATA


def boards_won_and_tied(question, matchup):
    deal = np.array([divmod(matchup, COUNT)], np.uint16)
    return tally_deals(question, deal, np.ones(1)).winners[[1, 3]] / ORDERS


def write_best_first(variant, path):
    strength = equity(["random", "random"], variant=variant, exact=True).grid
    path.write_text("\n".join(sorted(strength, key=strength.get, reverse=True)) + "\n")


if __name__ == "__main__":
    question = read_question(["random", "random"], "", "")
    table = [boards_won_and_tied(question, matchup) for matchup in np.unique(matchups()[0])[1:]]
    np.save(DATA / "preflop.npy", np.array(table, "<u4").T.copy())
    for variant, name in [("holdem", "best-first"), ("short-deck", "short-deck-best-first")]:
        write_best_first(variant, DATA / f"{name}.txt")
    print(f"{len(table):,} matchups")
