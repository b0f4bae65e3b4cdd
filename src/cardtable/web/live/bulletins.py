"""The messages that tell a visitor how a table stands."""

from collections.abc import Iterable, Iterator, Set
from itertools import islice

from cardtable.display.controls import Button
from cardtable.kit.game import usual_bot
from cardtable.search.advice import has_advisor
from cardtable.tables.blinds import HasBlinds
from cardtable.web import messages
from cardtable.web.live.agenda import bank_left
from cardtable.web.live.timers import Timers
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.games import title_of
from cardtable.web.stored.house_rules import terms
from cardtable.web.stored.log import LogLine, read_by
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.review import suffixes
from cardtable.web.stored.single import SingleSeating
from cardtable.web.stored.table import StoredTable
from cardtable.web.stored.tournament import TournamentSeating

_GONE_SHOWN = 20


def gives_hints(stored: StoredTable) -> bool:
    return stored.setup.hints and has_advisor(stored.game)


def title(stored: StoredTable) -> str:
    if stored.setup.dealers_choice:
        return "Dealer's choice"
    return title_of(stored.game) + ("" if stored.setup.tournament is None else " tournament")


def welcome(stored: StoredTable, token: str, link: str) -> messages.Welcome:
    game, seating = stored.game, stored.seating
    choices = seating.choices.values() if isinstance(seating, SingleSeating) else ()
    return messages.Welcome(
        token=token,
        title=title(stored),
        rules=game.rules(),
        unit=game.score_unit,
        bots=list(game.bots()),
        bot=usual_bot(game),
        suffixes=suffixes(game),
        runs_on=seating.runs_on,
        hints=gives_hints(stored),
        clock=stored.setup.clock,
        chance=game.chance_of_winning(),
        link=link,
        bank=stored.setup.bank,
        terms=terms(stored.setup, seating),
        games=[messages.GameOnOffer(each.name, title_of(each), each.rules()) for each in choices],
    )


def seat_in(deal: Deal | None, occupant: Occupant | None) -> int | None:
    """Whoever has left, or has yet to be dealt in, sees what a spectator sees."""
    occupants = deal.lineup.occupants if deal else ()
    return occupants.index(occupant) if occupant in occupants else None


def summary(stored: StoredTable, key: str, online: Set[str]) -> messages.TableSummary:
    seating, own = stored.seating, stored.seating.people.get(key)
    deal = stored.deals.get(seating.table_for(own, None))
    waiting = deal.referee.waiting if deal and not seating.is_paused else {}
    is_on = any(map(seating.is_playing, stored.deals))
    return messages.TableSummary(
        title=title(stored),
        others=[each.name for each in seating.occupants() if each is not own],
        progress=f"Game {deal.number}: {deal.picture(None).scene.status}" if deal else "",
        here=[occupant.name for key, occupant in seating.people.items() if key in online],
        to_act=[deal.names[seat] for seat in waiting] if deal else [],
        your_turn=seat_in(deal, own) in waiting,
        status="over"
        if seating.is_over
        else ("paused" if seating.is_paused else "playing" if is_on else "waiting"),
    )


class Bulletin:
    """The table at one moment. What is the same for everyone is worked out once."""

    def __init__(
        self, stored: StoredTable, timers: Timers, online: Set[str], host: Occupant | None
    ) -> None:
        self._stored = stored
        self._timers = timers
        self._host = host
        self._players = list(self._rows(online))
        seating = stored.seating
        self._dealer = seating.next_dealer() if isinstance(seating, SingleSeating) else None

    def state(self, key: str, table: int, log: Iterable[LogLine]) -> messages.TableState:
        stored, seating = self._stored, self._stored.seating
        own, known = seating.people.get(key), seating.known.get(key)
        deal = stored.deals.get(table)
        seat = seat_in(deal, own)
        turn = deal.turn(seat) if deal and not seating.is_paused else None
        plans = deal.offered_plans(seat) if deal and not turn else ()
        return messages.TableState(
            chairs=len(seating.chairs),
            players=self._players,
            you=own.chair if own else None,
            host=self._host.chair if self._host else None,
            game=deal.number if deal else 0,
            step=deal.step if deal else 0,
            picture=deal.picture(seat) if deal else None,
            turn=turn,
            chosen=deal.chosen(seat) if deal else None,
            clocks=self._timers.clocks(table),
            log=read_by(log, own.key if own else None, table),
            paused=seating.is_paused,
            playing=(deal or stored).game.name,
            stakes=deal.stakes if deal else self._first_stakes(),
            plans=[Button(plan.label, plan.action) for plan in plans],
            planned=deal.plans.get(seat) if deal and seat is not None else None,
            run_twice=stored.asked_to_run_twice(deal) if deal else (),
            may_show=bool(deal and deal.may_show(seat)),
            has_played=bool(known and known.games),
            dealer=self._dealer.chair if self._dealer else None,
            countdown=self._timers.countdown(table),
            last_hand=seating.is_last_hand,
            over=seating.is_over,
            dead_money=seating.dead_money(),
            tournament=self._tournament(own, table),
        )

    def _first_stakes(self) -> str:
        seating, game = self._stored.seating, self._stored.game
        if isinstance(seating, TournamentSeating):
            return seating.tournament.blinds_in_words(seating.tournament.level)
        return game.blinds_in_words() if isinstance(game, HasBlinds) else ""

    def _rows(self, online: Set[str]) -> Iterator[messages.PlayerRow]:
        seating = self._stored.seating
        gone = reversed(list(islice(reversed(seating.gone), _GONE_SHOWN)))
        for each in (*seating.occupants(), *gone):
            yield messages.PlayerRow(
                id=each.id,
                chair=None if each.has_left else each.chair,
                name=each.name,
                bot=each.bot,
                status=each.status,
                online=each.key is None or each.key in online,
                chips=each.chips,
                total=each.total,
                wins=each.wins,
                games=each.games,
                bought=seating.bought(each),
                bank=bank_left(self._stored, each),
                muted=each.is_muted,
                choice=each.choice,
            )

    def _tournament(self, own: Occupant | None, table: int) -> messages.TournamentState | None:
        seating = self._stored.seating
        if not isinstance(seating, TournamentSeating):
            return None
        tournament, chair_of = seating.tournament, seating.chair_of
        tables, prizes, left = tournament.tables(), tournament.prizes(), seating.seconds_left()
        return messages.TournamentState(
            tables=[
                [chair_of[entrant] for entrant in tables.get(number, ())]
                for number in range(max(tables, default=-1) + 1)
            ],
            table=table,
            level=tournament.level,
            on_break=tournament.is_on_break,
            seconds=None if left is None else round(left - self._timers.since_tick(), 1),
            hands=tournament.hands_left(table) if tables else tournament.options.level_hands,
            coming="a break"
            if tournament.has_break_next
            else tournament.blinds_in_words(tournament.level + 1),
            open=tournament.is_open,
            may_rebuy=bool(own and seating.may_rebuy(own)),
            awaited=[each.chair for each in seating.awaited()],
            prizes=tournament.prize_money(),
            places=[
                messages.Placing(chair_of[entrant], place, prizes[entrant])
                for entrant, place in tournament.places().items()
            ],
            over=tournament.is_over,
        )
