"""Damaged files get verdicts: never a traceback, and never a long wait."""

import random
import re
import time
from collections import Counter

import pytest

from cardtable.catalog.games import game_of
from cardtable.engine.record import read_record
from cardtable.engine.replay import replay_record
from cardtable.records.judging import judge
from cardtable.records.wording import wording_of
from cardtable.support.files.text import read_text
from cardtable.tracker.blocks import ReadBlock
from cardtable.tracker.facts import HandFacts, facts_of
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.queries import StatsQuery, gathered
from tests.histories.support import OWN, SITES, own_text
from tests.support import needs_public

WORDS = ["", "0", "1", "99", "0.001", "-1", "1e9", "9" * 30, "Ah", "X", "[", "]", "(", '"', ":"]
WORDS += ["\0", "\ud800", "٣", "$", "folds", "calls", "FLOP", "SECOND", "Omaha", "Razz", "Limit"]
MOST_SECONDS = 2


def damaged(text, others, rng):
    lines = text.split("\n")
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        words = re.split(r"(\W)", lines[at])
        place = rng.randrange(len(words))
        match rng.randrange(8):
            case 0:
                lines[at] = ""
            case 1:
                lines.insert(at, lines[other])
            case 2:
                lines[at], lines[other] = lines[other], lines[at]
            case 3:
                lines.insert(at, rng.choice(rng.choice(others).split("\n")))
            case 4:
                lines = [*lines[:at], "".join(words[:place])]
            case 5:
                number = str(rng.choice([0, 1, 2, 5, 10, 100, 10**14]))
                lines[at] = re.sub(r"[0-9.]+(?=\D*$)", number, lines[at])
            case _:
                words[place] = rng.choice([rng.choice(WORDS), rng.choice(text.split())])
                lines[at] = "".join(words)
    return "\n".join(lines)


def fuzz(texts, rounds, seed, path):
    """A hand that still agrees must also replay from its record, and be told and counted."""
    rng, statuses = random.Random(seed), Counter()
    facts = []
    for _ in range(rounds):
        path.write_bytes(damaged(rng.choice(texts), texts, rng).encode(errors="surrogatepass"))
        start = time.process_time()
        verdicts = [*judge([path])]
        assert time.process_time() - start < MOST_SECONDS
        for judged in verdicts:
            statuses[judged.verdict.status] += 1
            assert str(judged).isprintable()
            if judged.verdict.record:
                record = read_record(judged.verdict.record().to_json())
                replay_record(game_of(record), record)
                assert [*wording_of(record).story(record.players)] or not record.result
                facts.append(facts_of(judged.verdict, with_decisions=True))
    if hands := [each for each in facts if isinstance(each, HandFacts)]:
        query = StatsQuery(HandFilter(), for_report=True)
        assert gathered(query, [ReadBlock(hands, [""] * len(hands))]).hands == len(hands)
    return statuses


def single_hands(paths):
    texts = [read_text(path, 1) for path in sorted(paths)]
    parts = (re.split(r"\n\n+(?=Poker|Winamax|\*{5}|#Game)", text) for text in texts)
    return [hand for each in parts for hand in each[:5] if 20 < len(hand) < 9000]


@pytest.mark.parametrize("path", sorted(OWN.iterdir()), ids=lambda path: path.stem)
def test_our_own_cases(path, tmp_path):
    statuses = fuzz(single_hands([path]), 300, path.name, tmp_path / "a.txt")
    assert min(statuses["agreed"], statuses["broken"]) > 20


def public_hands():
    return single_hands(path for path in SITES.rglob("*") if path.suffix in (".txt", ".csv"))


@needs_public
def test_the_public_files(tmp_path):
    statuses = fuzz(public_hands(), 1000, 1, tmp_path / "a.txt")
    assert min(statuses["agreed"], statuses["broken"]) > 200


@pytest.mark.parametrize("path", sorted(OWN.iterdir()), ids=lambda path: path.stem)
def test_lines_made_to_slow_a_pattern_down(path, write):
    """Each kind of line is stretched nearly to the limit, with a part of itself."""
    lines = own_text(path.name).split("\n")[:45]
    for filler in (" ", "1", "(", " [", " - ", '" @ a" ', " (1)"):
        stretched = [
            line[:cut] + filler * (850 // len(filler)) + line[cut:-1]
            for line in lines
            for cut in [len(line) * 2 // 3]
        ]
        for text in ([*lines[:9], *stretched], [*lines[:2], *stretched]):
            start = time.process_time()
            assert [*judge([write("a.txt", "\n".join(text))])]
            assert time.process_time() - start < MOST_SECONDS, filler
