"""What a visitor asks of a table: who may ask it, and what then happens."""

from cardtable.search.advice import advise
from cardtable.web import messages
from cardtable.web.entries import Muted, Paced, Paused
from cardtable.web.limits import RefusedError
from cardtable.web.live import bulletins as news
from cardtable.web.live.table import LiveTable
from cardtable.web.live.threads import BOT_THREADS, run_on
from cardtable.web.live.visitor import Visitor
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.single import SingleSeating

_TOO_LATE = "That came too late: the game has moved on."


def handle(live: LiveTable, visitor: Visitor, request: messages.Request) -> None:
    """Carry out a request, or refuse it. Everyone is told of whatever has changed."""
    before, table = live.stored.changes, None
    try:
        if isinstance(request, messages.Ping):
            visitor.send(messages.Pong())
        elif isinstance(request, messages.AtTheDeal):
            table = live.table_of(visitor)
            _at_the_deal(live, visitor, live.stored.deals.get(table), request)
        elif isinstance(request, messages.ForTheHost):
            if not _is_dealing(live, visitor, request):
                _require_host(live, visitor)
            _for_the_host(live, request)
        elif isinstance(request, messages.AboutOneself):
            _about_oneself(live, visitor, request)
        else:
            raise RefusedError("You have said hello already.")
    except RefusedError as error:
        visitor.send(messages.Refusal(str(error), error.field))
    except Exception:  # A game's own code may be anybody's.
        live.fail()
    if live.stored.changes != before:
        live.publish(table)


def _at_the_deal(
    live: LiveTable, visitor: Visitor, deal: Deal | None, request: messages.AtTheDeal
) -> None:
    stored = live.stored
    if deal and request.game != deal.number:
        raise RefusedError(_TOO_LATE)
    seat = news.seat_in(deal, stored.seating.people.get(visitor.key))
    if not deal or seat is None:
        raise RefusedError("You are not playing in this game.")
    match request:
        case messages.Play(_, step, action):
            _require_running(live)
            _require_turn(deal, seat, step)
            stored.answer(deal, seat, action)
            live.timers.charge_bank(deal, seat)
            if (occupant := deal.lineup.occupants[seat]).status == "away":
                stored.rest(occupant, "in")
        case messages.AskHint(_, step):
            if not news.gives_hints(stored):
                raise RefusedError("This table gives no hints.")
            _require_turn(deal, seat, step)
            visitor.await_hint(lambda: _hint(deal, seat, step))
        case messages.PlanMove(_, None):
            deal.plans.pop(seat, None)
            live.publish_to(visitor.key)
        case messages.PlanMove(_, str(action)):
            if all(plan.action != action for plan in deal.offered_plans(seat)):
                raise RefusedError(_TOO_LATE)
            deal.plans[seat] = action
            live.publish_to(visitor.key)
        case messages.RunTwice(_, agree):
            stored.consent(deal, seat, agree)
        case messages.Show():
            stored.show(deal, seat)


def _about_oneself(live: LiveTable, visitor: Visitor, request: messages.AboutOneself) -> None:
    stored, seating = live.stored, live.stored.seating
    match request:
        case messages.Sit(name):
            if visitor.key in seating.people:
                raise RefusedError("You have a seat already.")
            stored.enter(seating.sitting(visitor.key, name))
        case messages.Leave(chair):
            stored.enter(seating.leaving(_leaver(live, visitor, chair)))
        case messages.SitOut(out):
            stored.rest(_occupant(live, visitor), "out" if out else "in")
        case messages.BuyIn():
            stored.enter(seating.buying_in(_occupant(live, visitor)))
        case messages.ChooseGame(name):
            if not (isinstance(seating, SingleSeating) and seating.choices):
                raise RefusedError("The dealer has no choice at this table.")
            stored.enter(seating.choosing(_occupant(live, visitor), name))
        case messages.Say(text):
            live.tell(live.chat.say(_occupant(live, visitor, field="chat"), text))
        case messages.Watch(table):
            visitor.watching = table
            live.publish_to(visitor.key)


def _for_the_host(live: LiveTable, request: messages.ForTheHost) -> None:
    stored, seating = live.stored, live.stored.seating
    match request:
        case messages.SeatBot(chair, bot):
            stored.enter(seating.seating_bot(chair, bot))
        case messages.StartGame(game):
            _require_running(live)
            if isinstance(seating, SingleSeating) and game != len(seating.lineups) + 1:
                raise RefusedError(f"The next game is not number {game}.")
            stored.enter(seating.starting())
        case messages.Pause(paused) if paused != seating.is_paused:
            stored.enter([Paused(paused)])
        case messages.LastHand(called):
            stored.enter(seating.calling_last_hand(called))
        case messages.SetPace(pace) if pace != stored.pace:
            stored.enter([Paced(pace)])
        case messages.Mute(chair, muted):
            other = next((each for each in seating.people.values() if each.chair == chair), None)
            if not other or other is live.host():
                raise RefusedError("Only another person at the table can be muted or unmuted.")
            if muted != other.is_muted:
                stored.enter([Muted(chair, muted)])


async def _hint(deal: Deal, seat: int, step: int) -> messages.Hint:
    tips = []
    if deal.step == step and (choices := deal.referee.waiting.get(seat)):
        advice = await run_on(BOT_THREADS, advise, deal.game, deal.view(seat), choices)
        tips = [messages.Tip(str(a.action), float(a.estimate), a.reason) for a in advice[:3]]
    return messages.Hint(deal.number, step, tips)


def _occupant(live: LiveTable, visitor: Visitor, field: str | None = None) -> Occupant:
    if occupant := live.stored.seating.people.get(visitor.key):
        return occupant
    raise RefusedError("You have no seat at this table.", field=field)


def _leaver(live: LiveTable, visitor: Visitor, chair: int | None) -> Occupant:
    """A dropped connection alone costs nobody the game that they are in."""
    own, seating = _occupant(live, visitor), live.stored.seating
    if chair in (None, own.chair):
        return own
    _require_host(live, visitor)
    if other := next((each for each in seating.occupants() if each.chair == chair), None):
        is_idle = other.status == "out" or not seating.is_dealt_in(other)
        if other.bot or other.status == "away" or (is_idle and other.key not in live.online()):
            return other
    raise RefusedError("Only a bot, or somebody who is away, can be sent from the table.")


def _is_dealing(live: LiveTable, visitor: Visitor, request: messages.ForTheHost) -> bool:
    """Once the host has started the night, whoever chooses the next game may also deal it."""
    seating = live.stored.seating
    if not (isinstance(request, messages.StartGame) and isinstance(seating, SingleSeating)):
        return False
    return bool(seating.lineups) and seating.next_dealer() is _occupant(live, visitor)


def _require_host(live: LiveTable, visitor: Visitor) -> None:
    if _occupant(live, visitor) is not live.host():
        raise RefusedError("Only the host can do that.")


def _require_running(live: LiveTable) -> None:
    if live.stored.seating.is_paused:
        raise RefusedError("The host has paused the game.")


def _require_turn(deal: Deal, seat: int, step: int) -> None:
    if step != deal.step:
        raise RefusedError(_TOO_LATE)
    if seat not in deal.referee.waiting:
        raise RefusedError("It is not your turn.")
