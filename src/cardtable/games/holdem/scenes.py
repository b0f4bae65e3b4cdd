"""Hold'em as it lies on the table, and the controls for betting."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from cardtable.cards import Card
from cardtable.display.controls import Button, Controls, Slider
from cardtable.display.money import Money
from cardtable.display.scene import Counter, Mark, Scene, Zone
from cardtable.engine.events import Event
from cardtable.games.holdem.actions import SHOW_OR_MUCK, HoldemChoices
from cardtable.games.holdem.betting import Betting
from cardtable.games.holdem.events import HoldemView, PotWon
from cardtable.games.holdem.options import MOST_CHIPS
from cardtable.games.holdem.pots import make_pots
from cardtable.games.holdem.stakes import Stakes
from cardtable.poker import PokerHand
from cardtable.support.words import listed


def scene(view: HoldemView, stakes: Stakes) -> Scene:
    status = "Before the flop" if view.street == "preflop" else f"On the {view.street}"
    counters = [Counter("pot", view.pot, chips=True), *_side_pots(view, stakes)]
    if view.to_call:
        counters.append(Counter("to call", view.to_call))
    if view.hand and len(view.hand + view.board) >= 5:
        counters.append(Counter("you have", _hand_name(view.hand + view.board)))
    last = {each.seat: each for each in view.history if each.street == view.street}
    marks = [Mark("button", view.button, "D")]
    for seat, stack in enumerate(view.stacks):
        counters.append(Counter("stack", stack, seat))
        counters.append(Counter("bet", view.bets[seat] or "", seat, chips=True))
        if view.folded[seat]:
            marks.append(Mark("folded", seat))
        elif not stack and view.pot:
            marks.append(Mark("all in", seat))
        elif (acted := last.get(seat)) and view.bets[seat] == max(view.bets):
            marks.append(Mark("bet" if acted.opens else acted.action.kind, seat))
    return Scene(status, _zones(view), tuple(counters), tuple(marks), _folded(view))


def closing_scene(view: HoldemView, events: Sequence[Event], names: Sequence[str]) -> Scene:
    """The pots lie before their winners, and the best five cards are lit."""
    pots = [event for event in events if isinstance(event, PotWon)]
    won = [0] * view.players
    for pot in pots:
        for seat, share in zip(pot.winners, pot.shares, strict=True):
            won[seat] += share
    hands = {
        seat: PokerHand(cards + view.board)
        for seat, cards in enumerate(view.shown)
        if len(cards + view.board) == 7
    }
    best = [card for seat in pots[0].winners if seat in hands for card in hands[seat].cards]
    counters = [Counter("stack", stack, seat) for seat, stack in enumerate(view.stacks)]
    counters += [Counter("won", chips, seat, chips=True) for seat, chips in enumerate(won) if chips]
    marks = [Mark(str(hand).partition(",")[0], seat) for seat, hand in hands.items()]
    return Scene(
        " ".join(_award(pot, names) for pot in pots),
        _zones(view, best),
        tuple(counters),
        (Mark("button", view.button, "D"), *marks),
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


def controls(view: HoldemView, choices: HoldemChoices) -> Controls:
    if choices is SHOW_OR_MUCK:
        return Controls("Show your hand?", (Button("Muck", "muck"), Button("Show", "show")))
    assert view.seat is not None
    stay = Button(f"Call {view.to_call:,}", "call") if view.to_call else Button("Check", "check")
    buttons = (Button("Fold", "fold"), stay)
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


def _zones(view: HoldemView, lit: Sequence[Card] = ()) -> tuple[Zone, ...]:
    def among(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([card for card in lit if card in cards])

    hands = [view.hand if seat == view.seat else cards for seat, cards in enumerate(view.shown)]
    zones = [Zone("hand", cards, seat, among(cards)) for seat, cards in enumerate(hands) if cards]
    return (Zone("board", view.board, lit=among(view.board), places=5), *zones)


def _folded(view: HoldemView) -> tuple[int, ...]:
    return tuple([seat for seat, folded in enumerate(view.folded) if folded])


def _side_pots(view: HoldemView, stakes: Stakes) -> Iterator[Counter]:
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


def _award(pot: PotWon, names: Sequence[str]) -> str:
    who = listed(names[seat] for seat in pot.winners)
    verb = "wins" if len(pot.winners) == 1 else "split"
    which = "" if pot.name == "pot" else f" ({pot.name})"
    why = f" with {_hand_name(pot.cards)}" if pot.cards else ""
    return f"{who} {verb} {sum(pot.shares):,}{which}{why}."


@lru_cache(maxsize=4096)  # A table draws the same hand again after every action.
def _hand_name(cards: tuple[Card, ...]) -> str:
    return str(PokerHand(cards))
