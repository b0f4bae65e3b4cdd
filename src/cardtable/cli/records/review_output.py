"""One review, in words."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardtable.cards import spell
from cardtable.cli.common.narration import drawn
from cardtable.cli.common.output import paint, table
from cardtable.display.sentences import distinct
from cardtable.engine.generics import View
from cardtable.engine.record import Record
from cardtable.errors import printable
from cardtable.records.review import Review, ReviewedDecision
from cardtable.records.wording import Wording, wording_of
from cardtable.search.advisor import Advice
from cardtable.support.words import counted

_WIDTH = 100
_KINDS_SHOWN = 4


@dataclass(frozen=True)
class ToldReview:
    where: str
    record: Record
    found: Review

    def in_brief(self, mistake: ReviewedDecision) -> str:
        chosen, best = (self._move(mistake.view, e) for e in (mistake.chosen, mistake.best))
        cost = f" ({self._worth(-mistake.cost)})" if self.record.origin else ""
        return f"{self.where}: {chosen}, where {best} was better{cost}"

    def print(self) -> None:
        print(paint("\n".join(self._lines())), end="\n\n", flush=True)

    def _lines(self) -> Iterator[str]:
        found, seat = self.found, self.found.seat
        yield f"== {self.where}: review of {self._names[seat]} (seat {seat})"
        for fault in self.record.faults:
            if fault.seat == seat and fault.action:
                yield f"The referee moved for the seat from action {fault.action}, after a fault."
            elif fault.seat == seat:
                yield "The seat had a fault, so some of these moves may be the referee's."
        decisions = counted(len(found.decisions), "decision")
        if found.solved and found.mistakes:
            yield f"It lost {found.loss:,.2f} big blinds in {decisions}, judged on what it knew."
        elif found.mistakes:
            yield f"The costliest of {decisions}, judged on what the seat knew:"
        elif found.decisions or not found.to_decide:
            yield f"No clear mistake in {decisions}."
        if found.mistakes or found.to_decide:
            yield from self._wording.preface()
        if found.solved:
            yield from self._by_the_solver()
        for mistake in () if found.solved else found.mistakes:
            choices = ("Chose", mistake.chosen), ("Better", mistake.best)
            yield from self._position(f"Action {mistake.number}", mistake.view, choices)
        if to_decide := found.to_decide:
            ranked = zip(("Best", "Or", "Or", "Or"), to_decide.advice, strict=False)
            title = f"It stops with {self._names[seat]} to act"
            yield from self._position(title, to_decide.view, ranked)

    def _by_the_solver(self) -> Iterator[str]:
        solved = self.found.solved
        assert solved
        for decision in self.found.decisions:
            yield from self._solved(decision)
        if solved.ranges:
            yield "\nThe ranges before the flop, which --range replaces:"
        for each in solved.ranges:
            text = f"{self._names[each.seat]}, {each.share:.0%} of hands: {each.range}"
            wrapped = textwrap.fill(text.replace(",", ", ").replace(",  ", ", "), _WIDTH - 4)
            yield "  " + wrapped.replace("\n", "\n    ")

    def _solved(self, decision: ReviewedDecision) -> Iterator[str]:
        view: Any = decision.view
        cards = spell(view.hand) + (f" on {spell(view.board)}" if view.board else "")
        loss, verdict = self.found.loss_by(decision), ""
        if decision.is_mistake:
            verdict = f", a mistake that loses {loss:,.2f} big blinds"
        elif loss >= 0.005:
            verdict = f", which may lose {loss:,.2f} big blinds but is no clear mistake"
        chosen = self._move(view, decision.chosen)
        yield f"\nAction {decision.number}, {decision.street}, with {cards}: {chosen}{verdict}"
        if decision.is_mistake:
            yield self._drawn(view)
        if view.board:
            yield f"  {self._rivals(view)}"
        if self.found.solved and self.found.solved.range_assumed(view):
            yield "  A rival did what the solution hardly ever does, so their range is assumed."
        rows = [
            [
                self._label(decision, each),
                self._move(view, each),
                self._worth(each.estimate),
                each.reason,
            ]
            for each in decision.advice
            if view.to_call or each is decision.chosen or each.action.kind != "fold"
        ]
        yield textwrap.indent(table(rows, "<<><"), "  ")

    def _move(self, view: Any, advice: Advice) -> str:
        """In hold'em, as players say it."""
        text, solved = self._wording.action(advice.action), self.found.solved
        if not solved or not advice.action.amount:
            return text
        text = text if any(view.bets) else text.replace("raise", "bet", 1)
        return f"{text} (all in)" if advice.action.amount >= solved.all_in(view) else text

    def _rivals(self, view: Any) -> str:
        solved = self.found.solved
        assert solved
        holds = sorted(solved.rival_holds(view).items(), key=lambda each: -each[1])[:_KINDS_SHOWN]
        kinds = ", ".join(f"{kind.replace('_', ' ')} {share:.0%}" for kind, share in holds)
        if solved.is_estimated(view):
            return f"With three or more players this is an estimate. The best rival has {kinds}."
        return f"The rival has {kinds}."

    @staticmethod
    def _label(decision: ReviewedDecision, advice: Advice) -> str:
        is_better = bool(advice.frequency) and decision.is_mistake
        return "Chose" if advice is decision.chosen else "Better" if is_better else ""

    def _position(
        self, title: str, view: View, choices: Iterable[tuple[str, Advice]]
    ) -> Iterator[str]:
        yield f"\n{title}\n{self._drawn(view)}"
        for label, advice in choices:
            action, worth = self._move(view, advice), self._worth(advice.estimate)
            yield f"  {label:6}  {action} ({worth}): {advice.reason}"

    def _drawn(self, view: View) -> str:
        return textwrap.indent(drawn(self._wording.scene(view), self._names, self.found.seat), "  ")

    def _worth(self, estimate: float) -> str:
        if solved := self.found.solved:
            return f"{estimate / solved.big_blind:+z,.2f} bb"
        return self._wording.estimate_in_words(estimate, self.found.advisor)

    @cached_property
    def _wording(self) -> Wording:
        return wording_of(self.record)

    @cached_property
    def _names(self) -> list[str]:
        return list(distinct([printable(name, 60) for name in self.record.players]))
