"""GGPoker's text, read with patterns alone and none of the product's code."""

import re
from collections import Counter
from decimal import Decimal

from tests.histories.support import SESSIONS

PLACES = ["BTN", "SB", "BB", "UTG", "HJ", "CO"]
VERBS = r"^(\w+): (fold|check|call|bet|raise)s"


class Hand:
    """`streets` have each action as a name and a verb."""

    def __init__(self, text):
        self.text = text
        self.id, self.time = re.match(r"Poker Hand #(\w+):.* - (.*)", text).groups()
        self.big_blind = Decimal(re.search(r"/\$([\d.]+)\)", text)[1])
        seats = re.findall(r"^Seat \d: (\w+) \(\$([\d.]+) in chips", text, re.M)
        assert len(seats) == 6
        assert "Seat #1 is the button" in text
        self.stacks = {name: Decimal(stack) for name, stack in seats}
        self.positions = dict(zip(self.stacks, PLACES, strict=True))
        self.cards = re.search(r"Dealt to Hero \[(.*)\]", text)[1].split()
        play = re.split(r"\*\*\* (?:SECOND|SUMMARY)", text.partition("HOLE CARDS")[2])[0]
        self.parts = re.split(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\*", play)
        self.streets = [re.findall(VERBS, part, re.M) for part in self.parts]
        last_deal = self.parts[-1].partition("\n")[0] if self.parts[1:] else ""
        self.board = re.findall(r"[2-9TJQKA][cdhs]", last_deal)

    @property
    def position(self):
        return self.positions["Hero"]

    @property
    def raises(self):
        return sum(verb == "raise" for _, verb in self.streets[0])

    @property
    def depth(self):
        others = [stack for name, stack in self.stacks.items() if name != "Hero"]
        return min(self.stacks["Hero"], max(others)) / self.big_blind

    @property
    def net(self):
        def total(pattern, text):
            return sum(map(Decimal, re.findall(pattern, text)))

        paid, blind = 0, total(r"Hero: posts .*?\$([\d.]+)", self.text)
        for part in self.parts:
            *_, (raised, after) = (
                (blind, part),
                *(
                    (Decimal(each[1]), part[each.end() :])
                    for each in re.finditer(r"Hero: raises \S+ to \$([\d.]+)", part)
                ),
            )
            paid, blind = paid + raised + total(r"Hero: (?:calls|bets) \$([\d.]+)", after), 0
        back = r"\(\$([\d.]+)\) returned to Hero", r"Hero collected \$([\d.]+)"
        back += (r"Hero: Receives Cashout \(\$([\d.]+)",)
        paid += total(r"Hero: Pays Cashout Risk \(\$([\d.]+)", self.text)
        return sum(total(pattern, self.text) for pattern in back) - paid

    def still_in(self, street):
        out = {name for each in self.streets[:street] for name, verb in each if verb == "fold"}
        return [name for name in self.stacks if name not in out and street < len(self.streets)]

    def saw(self, street):
        return "Hero" in self.still_in(street)

    @property
    def against(self):
        rivals = [self.positions[name] for name in self.still_in(1) if name != "Hero"]
        return rivals[0] if self.saw(1) and len(rivals) == 1 else None

    def turns(self, street, player="Hero"):
        """The bets and raises that came before each of the player's actions, and its verb."""
        actions = self.streets[street] if street < len(self.streets) else []
        return [
            (sum(each in ("bet", "raise") for _, each in actions[:n]), verb)
            for n, (name, verb) in enumerate(actions)
            if name == player
        ]

    def has_set_on_the_flop(self):
        (one, _), (other, _) = self.cards
        ranks = [rank for rank, _ in self.board[:3]]
        return self.saw(1) and one == other and ranks.count(one) == 1 and len({*ranks}) == 3

    def has_four_of_a_suit_on_the_flop(self):
        suits = Counter(suit for _, suit in self.cards + self.board[:3])
        return self.saw(1) and 4 in suits.values()


def hands():
    texts = [path.read_text("utf-8") for path in sorted(SESSIONS.iterdir())]
    return [Hand(each.strip()) for text in texts for each in text.split("\n\n") if each.strip()]
