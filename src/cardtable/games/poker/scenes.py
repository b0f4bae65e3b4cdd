"""Poker as it lies on the table, and the controls for betting and drawing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.display.controls import Button, Controls, Selection, Slider
from cardtable.display.money import Money
from cardtable.display.scene import Counter, Mark, Scene, Zone
from cardtable.engine.events import Event
from cardtable.games.poker.actions import SHOW_OR_MUCK, BringInChoices, DrawChoices, PokerChoices
from cardtable.games.poker.betting import Betting
from cardtable.games.poker.events import PokerView, PotWon
from cardtable.games.poker.options import MOST_CHIPS
from cardtable.games.poker.pots import make_pots
from cardtable.games.poker.stakes import Stakes
from cardtable.games.poker.words import best_hand, named, part_of, winning_hand
from cardtable.poker.variants import Variant
from cardtable.support.words import counted, listed


def scene(view: PokerView, variant: Variant, stakes: Stakes) -> Scene:
    counters = [Counter("pot", view.pot, chips=True), *_side_pots(view, stakes)]
    if view.to_call:
        counters.append(Counter("to call", view.to_call))
    if view.seat is not None and (held := _hand_names(view, view.seat, view.hand, variant)):
        counters.append(Counter("you have", " and ".join(held)))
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
    won = [0] * view.players
    for pot in pots:
        for seat, share in zip(pot.winners, pot.shares, strict=True):
            won[seat] += share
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
    counters += [Counter("won", chips, seat, chips=True) for seat, chips in enumerate(won) if chips]
    marks = [
        Mark(name.partition(",")[0], seat)
        for seat, cards in enumerate(view.shown)
        for name in _hand_names(view, seat, cards, variant)
        if not view.earlier_boards
    ]
    return Scene(
        " ".join(_award(pot, names, variant) for pot in pots),
        _zones(view, variant, best),
        tuple(counters),
        (*_button(view, stakes), *marks),
        _folded(view),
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


def controls(view: PokerView, choices: PokerChoices) -> Controls:
    if choices is SHOW_OR_MUCK:
        return Controls("Show your hand?", (Button("Muck", "muck"), Button("Show", "show")))
    if isinstance(choices, DrawChoices):
        least, most = choices[0].amount, choices[-1].amount
        what = counted(least, "card") if least else "cards"
        selection = Selection("Discard", "discard", least, most, Button("Stand pat", "stand pat"))
        return Controls(f"Choose {what} to discard", selection=selection)
    assert view.seat is not None
    stay = Button(f"Call {view.to_call:,}", "call") if view.to_call else Button("Check", "check")
    buttons: tuple[Button, ...] = Button("Fold", "fold"), stay
    if isinstance(choices, BringInChoices):
        buttons = (Button(f"Bring in {view.to_call:,}", "bring-in"),)
    if not (amounts := choices.amounts):
        return Controls("Your turn", buttons)
    least, most = amounts[0], amounts[-1]
    called, pot = view.bets[view.seat] + view.to_call, view.pot + view.to_call
    presets = [("½ pot", called + pot // 2), ("Pot", called + pot)]
    presets = [(label, min(max(amount, least), most)) for label, amount in presets]
    if most == view.bets[view.seat] + view.stacks[view.seat]:
        presets.append(("All in", most))
    slider = Slider("Raise to" if called else "Bet", "raise", least, most, tuple(presets))
    return Controls("Your turn", buttons, slider)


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


def _award(pot: PotWon, names: Sequence[str], variant: Variant) -> str:
    who = listed(names[seat] for seat in pot.winners)
    verb = "wins" if len(pot.winners) == 1 else "split"
    which = f" ({part_of(pot)})" if part_of(pot) else ""
    why = f" with {hand.name}" if (hand := winning_hand(pot, variant)) else ""
    return f"{who} {verb} {sum(pot.shares):,}{which}{why}."
