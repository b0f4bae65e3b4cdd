"""The seating of a single table, at which people come and go."""

from collections.abc import Iterator
from functools import cache

from cardtable.catalog.games import game_class, game_classes
from cardtable.engine.options import configure
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game, usual_bot
from cardtable.support.words import suggestion
from cardtable.tables.blinds import has_blinds
from cardtable.tables.cash import CashTable
from cardtable.web.entries import Began, BoughtIn, Chose, Ended, Entry, Left, RanTwice, Sat
from cardtable.web.limits import RefusedError
from cardtable.web.stored.occupants import Occupant
from cardtable.web.stored.seating import Seating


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
        if not (self.choices and chairs) or self.is_playing(0):
            return None
        assert isinstance(self.table, CashTable)
        return self._at(self.table.dealer(chairs))

    def bought(self, occupant: Occupant) -> int | None:
        return None if occupant.chips is None else occupant.chips - occupant.total

    def table_for(self, occupant: Occupant | None, wanted: int | None) -> int:
        return 0

    def sitting(self, key: str, name: str) -> Iterator[Entry]:
        """One's own old chair, or an empty one, or else a bot's, from the next game on."""
        free = [chair for chair, occupant in enumerate(self.chairs) if not occupant]
        if free:
            old = self.known[key].chair if key in self.known else None
            yield self._person(old if old in free else free[0], name, key)
        elif bot := next((occupant for occupant in self.occupants() if occupant.bot), None):
            yield from (Left(bot.chair), self._person(bot.chair, name, key))
        else:
            raise RefusedError("Every seat is taken, but you may watch.")

    def buying_in(self, occupant: Occupant) -> Iterator[Entry]:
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

    def _next_game(self) -> Game:
        dealer = self.next_dealer()
        if not dealer or dealer.choice not in self.choices.keys() - {self.game.name}:
            return self.table.next_game()
        assert isinstance(self.table, CashTable)
        hand: Game = self.table.next_hand_of(self.choices[dealer.choice])
        return hand

    def _apply(self, entry: Entry) -> list[str]:
        match entry:
            case Chose(chair, game):
                self._at(chair).choice = game
                return [f"{self._at(chair).name} will deal {title_of(game_class(game))}."]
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
        return super()._settle(entry)


def title_of(game: Game | type[Game]) -> str:
    return game.title or game.name.capitalize()


def _choices(own: Game) -> dict[str, Game]:
    """The table's own game, and the other games with blinds that can seat a full table."""
    if not has_blinds(type(own)):
        raise InputError(f"dealers_choice is for poker with blinds, and not for {own.name}")
    others = (for_players(kind, own.players) for kind in game_classes() if has_blinds(kind))
    return {own.name: own} | {game.name: game for game in others if game and game.name != own.name}


@cache
def for_players(kind: type[Game], players: int) -> Game | None:
    """A game with its usual options, if so many can play it."""
    try:
        return configure(kind, {"players": players})
    except InputError:
        return None
