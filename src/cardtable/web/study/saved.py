"""Views of the app as one file. It holds the answers that the server would have given."""

from cardtable.engine.record import read_record
from cardtable.poker.solver.solution.points import Solution
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.queries import HandCount
from cardtable.web.bundling import bundled
from cardtable.web.study.hands import hand_view
from cardtable.web.study.packing import packed_tree
from cardtable.web.study.results import results_view

_PAGE = "study/study.html"


def results_page(count: HandCount, wanted: HandFilter) -> str:
    """With the biggest pots to step through. The count must be made `for_report`."""
    results, pots = results_view(count, wanted)
    answers: dict[str, object] = {"results": results, "leaks": count.leaks}
    for key, (row, pot) in enumerate(zip(results.pots, pots, strict=True), 1):
        row.key = key
        answers[f"hands/{key}"] = hand_view(read_record(pot.record), pot.seat, None)
    return bundled(_PAGE, "saved", {"title": "Poker results", "answers": answers})


def solution_page(start: Solution) -> str:
    title = f"Solution on {start.spot.board}"
    return bundled(_PAGE, "saved", {"title": title, "answers": {}, "tree": packed_tree(start)})
