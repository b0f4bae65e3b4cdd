"""Random hands of every variant, written as PokerStars writes them, must be read back."""

import random
from collections import Counter, defaultdict

import pytest
from msgspec.structs import replace

from cardtable import load_game, play
from cardtable.cards import spell
from cardtable.engine.events import Dealt, Shown
from cardtable.engine.replay import replay_record
from cardtable.games.poker import Acted, Board, DealtUp, Discarded, Posted, PotWon, Returned
from tests.histories.support import nets, readings

GAMES = {
    "Hold'em No Limit": ("holdem", {"runs": 2}),
    "Hold'em Limit": ("holdem", {"betting": "fixed-limit"}),
    "Hold'em Pot Limit": ("holdem", {"betting": "pot-limit"}),
    "6+ Hold'em No Limit": ("short-deck", {}),
    "Omaha Pot Limit": ("omaha", {}),
    "Omaha Hi/Lo No Limit": ("omaha", {"hi_lo": True, "betting": "no-limit"}),
    "5 Card Omaha Hi/Lo Pot Limit": ("omaha", {"hi_lo": True, "hole_cards": 5}),
    "6 Card Omaha Pot Limit": ("omaha", {"hole_cards": 6}),
    "7 Card Stud Limit": ("stud", {}),
    "7 Card Stud Hi/Lo Limit": ("stud", {"hi_lo": True}),
    "Razz Limit": ("razz", {}),
    "5 Card Draw No Limit": ("draw", {}),
    "Single Draw 2-7 Lowball No Limit": ("deuce-seven", {}),
    "Triple Draw 2-7 Lowball Limit": ("deuce-seven", {"draws": 3}),
    "Badugi Limit": ("badugi", {}),
}
HERO = 0
STREETS = ["3rd STREET", "4th STREET", "5th STREET", "6th STREET", "RIVER"]


class Writer:
    """Tells only the cards that the hero would see."""

    def __init__(self, game, record):
        self.game, self.names = game, record.players
        self.lines, self.hands, self.board = [], defaultdict(list), []
        self.bets, self.dealt, self.pot = Counter(), Counter(), 0
        self.streets, self.thrown = 0, ()
        events = replay_record(game, record)
        for event, following in zip(events, [*events[1:], None], strict=True):
            self.tell(event, following)
        self.lines += ["*** SUMMARY ***", f"Total pot {self.pot} | Rake 0"]

    def tell(self, event, following):
        name = self.names[getattr(event, "seat", 0)]
        match event:
            case Posted(_, "ante", chips):
                self.lines.append(f"{name}: posts the ante {chips}")
            case Posted(seat, blind, chips):
                self.bets[seat] = chips
                self.lines.append(f"{name}: posts {blind} {chips}")
            case Dealt(seat, cards) | DealtUp(seat, cards):
                self.deal(seat, cards, isinstance(event, DealtUp))
            case Board(street, cards, run):
                self.bets.clear()
                which = ("", "FIRST ", "SECOND ")[run]
                self.lines.append(f"*** {which}{street.upper()} *** [{spell(cards)}]")
            case Acted(seat, action, _, chips):
                self.lines.append(f"{name}: {self.verb(seat, action, chips, following)}")
            case Discarded(seat, cards):
                self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
            case Returned(_, chips):
                self.lines.append(f"Uncalled bet ({chips}) returned to {name}")
            case Shown(seat):
                self.lines.append(f"{name}: shows [{spell(self.hands[seat])}]")
            case PotWon(_, winners, shares):
                self.pot += sum(shares)
                for seat, share in zip(winners, shares, strict=True):
                    self.lines.append(f"{self.names[seat]} collected {share} from pot")

    def deal(self, seat, cards, is_up):
        if self.game.stakes.bring_in and (street := len(self.hands[seat]) - 2) >= 0:
            if street == self.streets:
                self.lines.append(f"*** {STREETS[street]} ***")
                self.streets += 1
                self.bets.clear()
            cards_before = self.hands[seat] if seat == HERO and not street else []
            told = [*cards_before, *cards] if is_up or seat == HERO else []
        else:
            told = cards if seat == HERO and not self.game.stakes.bring_in else []
        self.hands[seat] += cards
        if told:
            self.lines.append(f"Dealt to {self.names[seat]} [{spell(told)}]")

    def verb(self, seat, action, chips, following):
        highest = max(self.bets.values(), default=0)
        self.bets[seat] += chips
        match action.kind:
            case "raise" if highest or self.streets == 1:
                return f"raises {action.amount - highest} to {action.amount}"
            case "draw":
                self.bets.clear()
                cards = f" [{spell(following.cards)}]" if seat == HERO and action.amount else ""
                return f"discards {action.amount} cards{cards}" if action.amount else "stands pat"
        words = {"raise": "bets", "call": "calls", "bring-in": "brings in for"}
        return f"{words[action.kind]} {chips}" if chips else f"{action.kind}s"


def written(number, title, game, record):
    stakes = game.stakes
    is_fixed = game.betting == "fixed-limit"
    level = f"{stakes.min_bet}/{stakes.big_bet}" if is_fixed else f"5/{stakes.big_blind}"
    return [
        f"PokerStars Hand #{number}:  {title} ({level}) - 2025/01/01 10:00:00 ET",
        f"Table 'Any' 8-max Seat #{stakes.order[-1] + 1} is the button",
        *(
            f"Seat {seat + 1}: {name} ({stakes.stacks[seat]} in chips)"
            for seat, name in enumerate(record.players)
        ),
        *Writer(game, record).lines,
    ]


def compare(title, count, write):
    name, options = GAMES[title]
    rng, hands, records = random.Random(title), [], []
    for number in range(count):
        players = rng.randint(2, 5)
        stacks = tuple(rng.choice([rng.randint(1, 30), 120, 400, 400]) for _ in range(players))
        is_stud = name in ("stud", "razz")
        own = {"min_bet": 10, "bring_in": 3, "ante": 2} if is_stud else {"big_blind": 10}
        own |= {} if is_stud else {"button": rng.randrange(players), "ante": rng.choice([0, 0, 3])}
        game = load_game(name, players=players, stack=stacks, **own | options)
        record = play(game, ["random"] * players, seed=number)
        record = replace(record, players=tuple(f"P {seat}" for seat in range(players)))
        hands.append("\n".join(written(number, title, game, record)))
        records.append(record)
    found = readings(write("hands.txt", "\n\n".join(hands)))
    for text, record, (status, again) in zip(hands, records, found, strict=True):
        assert status == "agreed", f"{again}\n{text}"
        assert (again.game, again.options["betting"]) == (name, record.options["betting"])
        assert again.result, text
        assert nets(again) == nets(record), text
        assert again.players[again.origin.hero] == "P 0"


@pytest.mark.parametrize("title", GAMES)
def test_random_hands_are_read_back(title, write):
    compare(title, 60, write)
