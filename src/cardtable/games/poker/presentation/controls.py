"""What a poker player presses: at their turn, and before it."""

from cardtable.display.controls import Button, Controls, Plan, Selection, Slider
from cardtable.games.poker.rules.actions import (
    BRING_IN,
    SHOW_OR_MUCK,
    BringInChoices,
    DrawChoices,
    PokerChoices,
)
from cardtable.games.poker.rules.events import PokerView
from cardtable.support.words import counted


def controls(view: PokerView, choices: PokerChoices) -> Controls:
    if choices is SHOW_OR_MUCK:
        return Controls("Show your hand?", (Button("Muck", "muck"), Button("Show", "show")))
    if isinstance(choices, DrawChoices):
        least, most = choices[0].amount, choices[-1].amount
        what = counted(least, "card") if least else "cards"
        selection = Selection("Discard", "discard", least, most, Button("Stand pat", "stand pat"))
        return Controls(f"Choose {what} to discard", selection=selection)
    assert view.seat is not None
    price = f"{view.to_call:,}{', all in' if view.to_call == view.stacks[view.seat] else ''}"
    stay = Button(f"Call {price}", "call") if view.to_call else Button("Check", "check")
    if BRING_IN in choices:
        stay = Button(f"Bring in {price}", "bring-in")
    buttons = (stay,) if isinstance(choices, BringInChoices) else (Button("Fold", "fold"), stay)
    if not (amounts := choices.amounts):
        return Controls("Your turn", buttons)
    least, most = amounts[0], amounts[-1]
    called, pot = view.bets[view.seat] + view.to_call, view.pot + view.to_call
    presets = [("½ pot", called + pot // 2), ("Pot", called + pot)]
    presets = [(label, min(max(amount, least), most)) for label, amount in presets]
    if all_in := most == view.bets[view.seat] + view.stacks[view.seat]:
        presets.append(("All in", most))
    slider = Slider("Raise to" if called else "Bet", "raise", least, most, tuple(presets), all_in)
    return Controls("Your turn", buttons, slider)


def plans(view: PokerView) -> list[Plan]:
    """Their names make them lapse with the street, and a call also with its price."""
    assert view.seat is not None
    stack, when = view.stacks[view.seat], f"on {view.street}"
    rivals = [seat for seat, out in enumerate(view.folded) if not out and seat != view.seat]
    can_be_asked = view.to_call or any(view.stacks[seat] for seat in rivals)
    if view.folded[view.seat] or not stack or not can_be_asked:
        return []
    offered = [Plan("Fold" if view.to_call else "Check/fold", f"fold {when}", ("check", "fold"))]
    if not view.to_call:
        offered.append(Plan("Check", f"check {when}", ("check",)))
    elif view.to_call < stack:  # Nobody goes all in without looking.
        offered.append(Plan(f"Call {view.to_call:,}", f"call {view.to_call} {when}", ("call",)))
    return offered
