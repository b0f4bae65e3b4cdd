"""One point of a solution in a terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from cardtable.cards import parse_cards, spell
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import notice, paint, print_json, table
from cardtable.display.figures import percent
from cardtable.display.solutions import caveats, chart_of, decimals_for
from cardtable.errors import printable, quoted
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.solution.points import Solution
from cardtable.poker.solver.solution.summaries import LockChanges, SpotHand, SpotKind
from cardtable.poker.solver.tree.betting import PLAYERS
from cardtable.support.words import counted

_FEW_HANDS = 24  # So many are listed without being asked for.
_FEW_CHANGES = 8
_FIGURES = "exploitability", "exploitability_here", "solved_again", "range_assumed", "iterations"


def print_point_as_json(point: Solution, hands: Range | None) -> None:
    lists = {name: getattr(point, name) for name in ("players", "actions", "kinds", "next_cards")}
    lists["hands"] = _chosen(point, hands)
    print_json(
        {name: getattr(point, name) for name in (*_FIGURES, "line", "frequency", "pot", "player")}
        | {"board": spell(point.board)}
        | {name: [*map(asdict, items)] for name, items in lists.items()}
        | {"changes": point.changes and asdict(point.changes)}
    )
    for caveat in caveats(point):
        notice(f"notice: {caveat}")


def print_point(point: Solution, hands: Range | None) -> None:
    print("\n\n".join(_PointText(point, hands, max(decimals_for(point), 1)).parts()))


def realised(share: float | None) -> str:
    return "-" if share is None else f"{share:z.0%}"


@dataclass(frozen=True)
class _PointText:
    point: Solution
    asked: Range | None
    places: int

    def parts(self) -> Iterator[str]:
        point = self.point
        after = f", after {', '.join(point.line)}" if point.line else ""
        yield paint(f"Board {spell(point.board)}, pot {point.pot:,}{after}")
        if point.cursor.is_reached:
            yield self._players()
            if point.player is not None:
                yield from self._decision(point.player)
            else:
                yield self._next_cards() if point.cards else "The hand is over."
            if point.changes:
                yield from self._changes(point.changes)
        yield "\n".join([*caveats(point), self._accuracy()])

    def _players(self) -> str:
        rows = [["", "Range", "Prize EV" if self.point.spot.prizes else "EV", "Equity", "Realised"]]
        for seat, own in zip(PLAYERS, self.point.players, strict=True):
            ev = f"{own.ev:z,.{max(self.places, 2)}f}"
            figures = ev, percent(own.equity), realised(own.realisation)
            rows.append([seat.upper(), printable(own.range, 36), *figures])
        return table(rows, "<<>>>")

    def _decision(self, player: int) -> Iterator[str]:
        point, names = self.point, [each.action for each in self.point.actions]
        plays = ", ".join(f"{each.action} {percent(each.frequency, 1)}" for each in point.actions)
        yield f"{PLAYERS[player].upper()} to act: {plays}\n{drawn_chart(chart_of(point.cursor))}"
        rows = [["", "Share", "Equity", "Realised", *names]]
        for kind in point.kinds:
            figures = percent(kind.share, 1), percent(kind.equity, 0), realised(kind.realisation)
            rows.append([_in_words(kind.kind), *figures, *self._plays(kind)])
        yield f"How often each action is taken, and its EV:\n{_aligned(rows)}"
        hands = _chosen(point, self.asked)
        if self.asked is None and len(hands) > _FEW_HANDS:
            yield "To see single hands, add --hands and a range, like --hands AKs,QQ."
        elif hands:
            rows = [["", "Weight", "Equity", "EV", *names]]
            for hand in hands:
                figures = percent(hand.weight, 0), percent(hand.equity, 0), self._amount(hand.ev)
                rows.append([hand.hand, *figures, *self._plays(hand)])
            yield _aligned(rows)
        possible = [hand for hand in self.asked or () if {*hand}.isdisjoint(point.board)]
        if self.asked and (not hands or len(hands) < len(possible)):
            which = "the other hands of" if hands else "any hand of"
            yield f"The range does not have {which} {quoted(str(self.asked))}."

    def _plays(self, own: SpotHand | SpotKind) -> list[str]:
        width = len(self._amount(-self.point.cursor.pot_worth))
        pairs = zip(own.frequencies, own.action_evs, strict=True)
        return [f"{percent(share, 0):>5} {self._amount(ev):>{width}}" for share, ev in pairs]

    def _next_cards(self) -> str:
        cards = self.point.next_cards
        names = [each.action for card in cards[:1] for each in card.actions]
        rows = [["", "OOP's EV", "Equity", "Realised", *names, ""]]
        for card in cards:
            own, is_rough = card.players[0], card.exploitability_here > self.point.rough_above
            figures = self._amount(own.ev), percent(own.equity, 1), realised(own.realisation)
            plays = [percent(each.frequency, 0) for each in card.actions]
            note = "rough" if is_rough else "solved again" if card.solved_again else ""
            rows.append([card.card, *figures, *plays, note])
        return f"A card comes next.\n{paint(_aligned(rows))}"

    def _changes(self, changes: LockChanges) -> Iterator[str]:
        rows = [["What the locks change", "Before", "Now", "Gain"]]
        pairs = zip(PLAYERS, changes.players, self.point.players, changes.gains, strict=True)
        for seat, was, now, gain in pairs:
            evs = self._amount(was.ev), self._amount(now.ev), f"{gain:+z,.{self.places}f}"
            rows.append([f"{seat.upper()}'s EV", *evs])
        were = {each.action: percent(each.frequency, 1) for each in changes.actions}
        for each in self.point.actions:
            rows.append([each.action, were.get(each.action, "-"), percent(each.frequency, 1), ""])
        yield _aligned(rows)
        hands = [each for each in changes.hands if _is_among(each.hand, self.asked)]
        if hands:
            rows = [["", *(each.action for each in self.point.actions)]]
            for hand in hands if self.asked else hands[:_FEW_CHANGES]:
                moves = zip(hand.before, hand.after, strict=True)
                rows.append([hand.hand, *(f"{was:.0%} to {now:4.0%}" for was, now in moves)])
            some = ", most of all" if len(rows) <= len(hands) else ""
            yield f"The play changes for {counted(len(hands), 'hand')}{some}:\n{_aligned(rows)}"

    def _accuracy(self) -> str:
        point, iterations = self.point, counted(self.point.iterations, "iteration")
        whole = (
            f"Exploitability: {percent(point.exploitability, 3)} of the pot, after {iterations}."
        )
        if not point.line or not point.cursor.is_reached:
            return whole
        here, often = percent(point.exploitability_here, 3), percent(point.frequency, 2)
        return (
            f"{whole}\nFrom here it is {here} of this pot. The line is played {often} of the time."
        )

    def _amount(self, value: float) -> str:
        return f"{value:z,.{self.places}f}"


def _chosen(point: Solution, hands: Range | None) -> list[SpotHand]:
    return [each for each in point.hands if _is_among(each.hand, hands)]


def _is_among(hand: str, hands: Range | None) -> bool:
    return hands is None or parse_cards(hand) in hands


def _in_words(kind: str) -> str:
    return kind.replace("open_ended_straight_draw", "open-ended").replace("_", " ").capitalize()


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    return table(rows, "<" + ">" * (len(rows[0]) - 1))
