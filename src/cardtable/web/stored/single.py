"""The seating of a single table, at which people come and go."""

from collections.abc import Iterator

from cardtable.catalog.games import game_classes
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game, usual_bot
from cardtable.support.words import suggestion
from cardtable.tables.blinds import HasBlinds, has_blinds
from cardtable.tables.cash import CashTable
from cardtable.web.entries import (
    Began,
    BoughtIn,
    CalledLastHand,
    Chose,
    Ended,
    Entry,
    Left,
    RanTwice,
    Sat,
)
from cardtable.web.limits import RefusedError
from cardtable.web.stored.games import for_players, served_game, title_of
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.seating import Seating

_OVER = "The night is over, and the ledger stands."


class SingleSeating(Seating):
    def __init__(self, game: Game, dealers_choice: bool) -> None:
        super().__init__(game, game.players)
        self.table = game.open_table()
        self.runs_on = self.table.runs_on
        self.choices = _choices(game) if dealers_choice else {}  # By name.
        # In format 1, whoever left a hand and sat down again had a new stack that was not in it.
        self._restaked: set[Occupant] = set()

    def ready(self) -> list[Occupant]:
        """Who would be dealt in now. Bots always buy in again."""
        return [
            occupant
            for occupant in self.occupants()
            if (occupant.status == "in" or not self.runs_on)
            and (occupant.bot or occupant.chips != 0)
        ]

    def next_dealer(self) -> Occupant | None:
        """Whose choice the next hand is, once the last is over."""
        chairs = [occupant.chair for occupant in self.ready()]
        if not (self.choices and chairs) or self.is_playing(0) or self.is_over:
            return None
        assert isinstance(self.table, CashTable)
        return self._at(self.table.dealer(chairs))

    def dead_money(self) -> int:
        return sum(self.table.totals) if isinstance(self.table, CashTable) else 0

    def go_on_from(self, hand: Game) -> None:
        """A blind that the dealer posted for their own choice does not move the others' blinds."""
        if isinstance(self.table, CashTable) and not self._is_dealers_blind(hand):
            self.table.go_on_from(hand)

    def bought(self, occupant: Occupant) -> int | None:
        return None if occupant.chips is None else occupant.chips - occupant.total

    def table_for(self, occupant: Occupant | None, wanted: int | None) -> int:
        return 0

    def sitting(self, key: str, name: str) -> Iterator[Entry]:
        """One's own old chair, or an empty one, or else a bot's, from the next game on."""
        self._check_going_on()
        free = [chair for chair, occupant in enumerate(self.chairs) if not occupant]
        if free:
            old = self.known[key].chair if key in self.known else None
            yield self._person(old if old in free else free[0], name, key)
        elif bot := next((occupant for occupant in self.occupants() if occupant.bot), None):
            yield from (Left(bot.chair), self._person(bot.chair, name, key))
        else:
            raise RefusedError("Every seat is taken, but you may watch.")

    def seating_bot(self, chair: int, bot: str) -> Iterator[Entry]:
        self._check_going_on()
        yield from super().seating_bot(chair, bot)

    def calling_last_hand(self, called: bool) -> Iterator[Entry]:
        if not self.runs_on:
            yield from super().calling_last_hand(called)
        self._check_going_on()
        if not self.lineups:
            raise RefusedError("No hand has been dealt yet.")
        if called != self.is_last_hand:
            yield CalledLastHand(called)

    def buying_in(self, occupant: Occupant) -> Iterator[Entry]:
        self._check_going_on()
        if occupant.chips != 0:
            raise RefusedError("You can buy in again only when your chips are gone.")
        yield BoughtIn(occupant.chair)

    def choosing(self, occupant: Occupant, game: str) -> Iterator[Entry]:
        if game not in self.choices:
            raise RefusedError(f"There is no game {quoted(game)}; {suggestion(game, self.choices)}")
        if game != (occupant.choice or self.game.name):
            yield Chose(occupant.chair, game)

    def starting(self) -> Iterator[Entry]:
        """Bots take the empty chairs that the game cannot do without."""
        self._check_going_on()
        if self.is_playing(0):
            raise RefusedError("A game is being played.")
        empty = [chair for chair, occupant in enumerate(self.chairs) if not occupant]
        missing = max(0, self.table.fewest - len(self.ready()))
        if missing > len(empty):
            raise RefusedError("Too few players are ready.")
        for chair in empty[:missing]:
            yield from self.seating_bot(chair, usual_bot(self.game))
        yield from self.dealing(0)

    def dealing(self, table: int) -> Iterator[Entry]:
        yield from (BoughtIn(each.chair) for each in self.ready() if each.chips == 0)
        chairs = tuple(occupant.chair for occupant in self.ready())
        self._deal_in(chairs)
        try:
            game = self._next_game()
        except InputError as error:
            raise RefusedError(f"The next game cannot start: {error}.") from None
        chosen = None if game.name == self.game.name else game.name
        yield Began(chairs, game.options(), game.rules_version, game=chosen)

    def _check_going_on(self) -> None:
        if self.is_over:
            raise RefusedError(f"{_OVER} To play again, open a new table.")

    def _next_game(self) -> Game:
        if not (dealer := self.next_dealer()):
            return self.table.next_game()
        assert isinstance(self.table, CashTable)
        chosen = self.choices.get(dealer.choice or "", self.game)
        hand = self.table.next_game() if chosen is self.game else self.table.next_hand_of(chosen)
        if self._is_dealers_blind(hand):  # Or the button would go to whoever was due the blind.
            hand = hand.with_button(self.table.chairs.index(dealer.chair))
        assert isinstance(hand, Game)
        return hand

    def _is_dealers_blind(self, hand: Game) -> bool:
        return bool(self.choices) and isinstance(hand, HasBlinds) and hand.has_button_blind()

    def _apply(self, entry: Entry) -> list[str]:
        match entry:
            case Chose(chair, game):
                self._at(chair).choice = game
                title = title_of(self.choices.get(game) or served_game(game))
                return [f"{self._at(chair).name} will deal {title}."]
            case CalledLastHand(called):
                self.is_last_hand = called
                news = "calls the last hand" if called else "takes back the last hand"
                return [_OVER if self.is_over else f"The host {news}."]
            case RanTwice(options):
                self.latest[0].options = options
                return ["All agree to run it twice."]
        return super()._apply(entry)

    def _sit(self, entry: Sat) -> Occupant:
        occupant = super()._sit(entry)
        if isinstance(self.table, CashTable) and not (entry.keeps_chips and occupant.has_played):
            occupant.chips = self.table.starting_stack(entry.chair)
            if self.is_dealt_in(occupant):
                self._restaked.add(occupant)
        return occupant

    def _buy_in(self, occupant: Occupant) -> str:
        occupant.chips = self.table.buy_in(occupant.chair)
        return f"{occupant.name} buys in again for {occupant.chips:,}."

    def _begin(self, entry: Began) -> None:
        self._deal_in(entry.chairs)
        super()._begin(entry)

    def _deal_in(self, chairs: tuple[int, ...]) -> None:
        """Chips belong to people, who may change chairs. Doing this twice does no harm."""
        self.table.deal_in(chairs)
        if isinstance(self.table, CashTable):
            for chair in chairs:
                self.table.set_chips(chair, self._at(chair).chips or 0)

    def _settle(self, entry: Ended) -> list[str]:
        self.table.settle(entry.result)
        for occupant, score in zip(self.latest[0].occupants, entry.result.scores, strict=True):
            occupant.total += score
            if occupant.chips is not None and occupant not in self._restaked:
                occupant.chips += score
        self._restaked.clear()
        news = super()._settle(entry)
        return [*news, _OVER] if self.is_over else news


def _choices(own: Game) -> dict[str, Game]:
    """The table's own game, and the other games with blinds that can seat a full table."""
    if not has_blinds(type(own)):
        raise InputError(f"dealers_choice is for poker with blinds, and not for {own.name}")
    choices = {own.name: own}
    for kind in filter(has_blinds, game_classes()):
        if (game := for_players(kind, own.players)) and title_of(game) != title_of(own):
            choices.setdefault(game.name, game)
    return choices
