"""Which baselines an entry has clearly beaten, at the tables where they met."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.ranking import ranked_scores, ranking_unit
from cardtable.kit.game import Game
from cardtable.support.intervals import Mean


class Leads:
    """Each entry's lead over each baseline by deal: in wins, or in score if that ranks the game."""

    def __init__(self, game: Game, baselines: Collection[int]) -> None:
        self._baselines = baselines
        self._by_score = bool(ranking_unit(game))
        self._worst, best = game.score_range()
        self._most = best - self._worst if self._by_score else 1
        self._leads: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        self._games: Counter[tuple[int, int]] = Counter()

    def add(self, deal: int, outcome: Outcome, entries: Mapping[int, int]) -> None:
        """`entries` says who sat in each seat."""
        for place, baseline in entries.items():
            if baseline in self._baselines:
                gains = self._gains(outcome)
                for seat, entry in entries.items():
                    self._leads[entry, baseline][deal] += gains[seat] - gains[place]
                    self._games[entry, baseline] += 1

    def is_clear(self, entry: int, baseline: int) -> bool:
        """The whole 95% interval of its lead is above zero."""
        if not (leads := self._leads.get((entry, baseline))):
            return False
        mean = Mean()
        for lead in leads.values():
            mean.add(lead)
        games_a_deal = self._games[entry, baseline] // len(leads)
        return mean.interval((-self._most, self._most), per=games_a_deal)[0] > 0

    def _gains(self, outcome: Outcome) -> list[int]:
        if self._by_score:
            return ranked_scores(outcome, self._worst)
        return [seat in outcome.result.winners for seat in range(len(outcome.result.scores))]
