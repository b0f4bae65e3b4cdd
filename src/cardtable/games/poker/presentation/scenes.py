"""Poker as it lies on the table, and the controls for betting and drawing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.display.money import Money
from cardtable.display.scene import Counter, Mark, Scene, Zone
from cardtable.engine.events import Event
from cardtable.games.poker.options import MOST_CHIPS
from cardtable.games.poker.presentation import results
from cardtable.games.poker.presentation.words import best_hand, has_a_low_half, named
from cardtable.games.poker.rules.betting import Betting
from cardtable.games.poker.rules.events import PokerView, PotWon
from cardtable.games.poker.rules.pots import make_pots
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.poker.hands.variants import Variant


def scene(view: PokerView, variant: Variant, stakes: Stakes) -> Scene:
    counters = [Counter("pot", view.pot, chips=True), *_side_pots(view, stakes)]
    if view.to_call:
        counters.append(Counter("to call", view.to_call))
    if view.seat is not None and (held := _hand_names(view, view.seat, view.hand, variant)):
        low = ", no low" if has_a_low_half(variant) and len(held) == 1 else ""
        counters.append(Counter("you have", " and ".join(held) + low))
    bets = [each for each in view.history if each.action.kind != "draw"]
    last = {each.seat: each for each in bets if each.street == view.street}
    marks = _button(view, stakes)
    for seat, stack in enumerate(view.stacks):
        counters.append(Counter("stack", stack, seat))
        counters.append(Counter("bet", view.bets[seat] or "", seat, chips=True))
        if view.folded[seat]:
            marks.append(Mark("folded", seat))
        elif not stack and view.pot:
            marks.append(Mark("all in", seat))
        elif (acted := last.get(seat)) and view.bets[seat] == max(view.bets):
            marks.append(Mark("bet" if acted.opens else acted.action.kind, seat))
    counters += _draws(view)
    return Scene(_status(view), _zones(view, variant), tuple(counters), tuple(marks), _folded(view))


def closing_scene(
    view: PokerView, events: Sequence[Event], names: Sequence[str], variant: Variant, stakes: Stakes
) -> Scene:
    """The pots lie before their winners, and the cards that took the first are lit."""
    pots = [event for event in events if isinstance(event, PotWon)]
    won = sorted(results.winnings(pots).items())
    board = (*view.earlier_boards, view.board)[0]
    hands = [
        best_hand(variant.rankings[0], view.shown[seat] + view.up[seat], board)
        for pot in pots[:1]
        for seat in pot.winners
        if view.shown[seat]
    ]
    best = [
        card for hand in hands if hand and not (pots[0].half or pots[0].run) for card in hand.cards
    ]
    counters = [Counter("stack", stack, seat) for seat, stack in enumerate(view.stacks)]
    counters += [Counter("won", chips, seat, chips=True) for seat, chips in won]
    marks = [
        Mark(name.partition(",")[0], seat)
        for seat, cards in enumerate(view.shown)
        for name in _names_that_count(_hand_names(view, seat, cards, variant), seat, pots)
        if not view.earlier_boards
    ]
    return Scene(
        results.summary(pots, names, variant),
        _zones(view, variant, best),
        tuple(counters),
        (*_button(view, stakes), *marks),
        _folded(view),
        results.awards(view, pots, variant),
    )


def in_money(scene: Scene, stakes: Stakes, money: Money) -> Scene:
    """A scene of a recorded hand, whose file may leave stacks unknown."""

    def value(counter: Counter) -> str:
        if counter.label == "stack" and stakes.stacks[counter.seat or 0] == MOST_CHIPS:
            return "unknown"
        if counter.label == "side pots":
            pots = str(counter.value).replace(",", "").split(" + ")
            return " + ".join(money.text(int(chips)) for chips in pots)
        return money.text(counter.value) if isinstance(counter.value, int) else counter.value

    return replace(scene, counters=tuple(replace(c, value=value(c)) for c in scene.counters))


def hidden_count(view: PokerView, variant: Variant) -> int:
    """How many hidden cards a seat holds, though a recorded hand may not say which."""
    place = [street.name for street in variant.streets].index(view.street)
    dealt = sum(street.down for street in variant.streets[: place + 1])
    return len(view.hand) or dealt - sum(street.discard for street in variant.streets[:place])


def _status(view: PokerView) -> str:
    if view.street.startswith("pre"):
        return f"Before the {view.street.removeprefix('pre')}"
    return f"On {named(view.street)}"


def _button(view: PokerView, stakes: Stakes) -> list[Mark]:
    return [] if stakes.bring_in else [Mark("button", view.button, "D")]


def _hand_names(
    view: PokerView, seat: int, hidden: tuple[Card, ...], variant: Variant
) -> list[str]:
    own = hidden and hidden + view.up[seat]
    return [
        hand.name for each in variant.rankings if own and (hand := best_hand(each, own, view.board))
    ]


def _names_that_count(names: list[str], seat: int, pots: Sequence[PotWon]) -> list[str]:
    """A seat has little room, so a low is named only if it won."""
    halves = {pot.half for pot in pots if seat in pot.winners}
    if "low" not in halves:
        return names[:1]
    return names if "high" in halves else names[1:]


def _draws(view: PokerView) -> Iterator[Counter]:
    counts: dict[int, list[str]] = {}
    for acted in view.history:
        if acted.action.kind == "draw" and not view.folded[acted.seat]:
            counts.setdefault(acted.seat, []).append(str(acted.action.amount))
    return (Counter("drew", ", ".join(drawn), seat) for seat, drawn in counts.items())


def _zones(view: PokerView, variant: Variant, lit: Sequence[Card] = ()) -> tuple[Zone, ...]:
    """A player's up cards are part of their hand, if the viewer can see the rest of it."""

    def among(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([card for card in lit if card in cards])

    zones = [
        Zone("board", board, lit=among(board), places=variant.board_size)
        for board in (*view.earlier_boards, view.board)
        if board or variant.board_size
    ]
    for seat, (shown, up) in enumerate(zip(view.shown, view.up, strict=True)):
        if hidden := view.hand if seat == view.seat else shown:
            zones.append(Zone("hand", hidden + up, seat, among(hidden + up)))
        if up and not shown:
            zones.append(Zone("up", up, seat, held=True))
    return tuple(zones)


def _folded(view: PokerView) -> tuple[int, ...]:
    return tuple([seat for seat, folded in enumerate(view.folded) if folded])


def _side_pots(view: PokerView, stakes: Stakes) -> Iterator[Counter]:
    """How the chips of earlier streets are divided, once somebody is all in."""
    if all(view.stacks) or not view.pot:
        return
    gathered = Betting(stakes)
    for seat, stack in enumerate(stakes.stacks):
        spent = stack - view.stacks[seat] - view.bets[seat]
        gathered.antes[seat] = min(stakes.antes[seat], spent)
        gathered.paid[seat] = spent - gathered.antes[seat]
    gathered.pot = view.pot - sum(view.bets)
    gathered.still_in = [seat for seat in stakes.order if not view.folded[seat]]
    pots = make_pots(gathered, stakes)
    if len(pots) > 1:
        yield Counter("main pot", pots[0].chips)
        yield Counter("side pots", " + ".join(f"{pot.chips:,}" for pot in pots[1:]))
