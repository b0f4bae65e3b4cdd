"""What a site's lines have said of one hand so far. Money is in hundredths."""

import bisect
from collections.abc import Mapping

from msgspec import Struct, field

from cardtable.cards import Card
from cardtable.errors import InputError, quoted
from cardtable.games.poker.game import StudPoker
from cardtable.histories.hands.steps import Kind
from cardtable.histories.sites.game_names import NamedGame, NotPlayedError, named_game, usual_game
from cardtable.histories.sites.notation import cards_in, currency_in, hundredths
from cardtable.histories.sites.players import Entry, SitePlayer

MOST_SEATS = 12


class Transcript(Struct, eq=False):
    """Its methods take text as a site's patterns capture it."""

    site: str
    line: int = 0
    hand: str = ""
    time: str = ""
    tournament: str = ""
    currency: str = ""
    game: NamedGame | None = None
    is_limit_guessed: bool = False
    big_blind: int = 0  # In stud, the small bet.
    lower_stake: int = 0
    blinds_due: tuple[int, int] | None = None  # If they may be posted without a word.
    hero: SitePlayer | None = None  # If not the only one whose cards are dealt face up to us.
    notice: str = ""
    has_forfeit: bool = False
    cap: int | None = None  # The most that a player can lose in the hand.
    button: int | None = None
    dealer: str = ""  # The name of the player on the button, until they have a seat.
    names: Mapping[str, str] = field(default_factory=dict)  # If not as the lines have them.
    ids: Mapping[str, str] = field(default_factory=dict)  # By the name that the lines have.
    players: dict[str, SitePlayer] = field(default_factory=dict)
    by_initial: dict[str, list[SitePlayer]] = field(default_factory=dict)  # Longer names first.
    small_blinds: list[SitePlayer] = field(default_factory=list)
    big_blinds: list[SitePlayer] = field(default_factory=list)
    straddlers: list[SitePlayer] = field(default_factory=list)
    dead_money: int = 0
    entries: list[Entry] = field(default_factory=list)
    deals: list[dict[SitePlayer, tuple[Card, ...]]] = field(default_factory=lambda: [{}])
    runs: int = 1
    pot: int | None = None
    fees: int | None = None
    rounding: int = 0  # The chips by which fees that are each rounded may miss their total.
    is_for_fun: bool = False
    has_cents: bool = False
    has_begun: bool = False

    @property
    def is_stud(self) -> bool:
        return bool(self.game and issubclass(self.game.kind, StudPoker))

    def money(self, text: str) -> int:
        amount = hundredths(text)
        if amount % 100:
            self.has_cents = True
        return amount

    def play(self, title: str, stakes: str) -> None:
        self.game, self.currency = named_game(title), currency_in(stakes)

    def play_as_usual(self, title: str) -> None:
        """For a title that may not give the limit."""
        self.game, self.is_limit_guessed = usual_game(title)

    def set_stakes(self, lower: str, higher: str, *, names_bets: bool) -> None:
        """Some sites name a fixed-limit game by its two bets, and not by its blinds."""
        is_fixed = self.game and self.game.options["betting"] == "fixed-limit"
        self.big_blind = self.money(lower if is_fixed and names_bets else higher)

    def enter_tournament(self, name: str) -> None:
        self.tournament, self.currency = name, ""

    def use_play_money(self) -> None:
        self.currency, self.is_for_fun = "", True

    def set_button(self, seat: str | None) -> None:
        self.button = int(seat) if seat else None

    def sit(self, seat: str, name: str, stack: str, remark: str | None = None) -> None:
        if name in self.players:
            raise InputError(f"{quoted(name)} has two seats")
        if len(self.players) == MOST_SEATS:
            raise InputError(f"there are more than {MOST_SEATS} seats")
        self.players[name] = player = SitePlayer(name, int(seat), self.money(stack), bool(remark))
        if alike := self.by_initial.get(name[0]):
            bisect.insort(alike, player, key=lambda each: -len(each.name))
        else:
            self.by_initial[name[0]] = [player]

    def named(self, name: str) -> SitePlayer:
        if name not in self.players:
            raise InputError(f"{quoted(name)} has no seat")
        return self.players[name]

    def cancel(self) -> None:
        raise NotPlayedError("the hand was cancelled")

    def drop_cash(self, amount: str) -> None:
        self.dead_money += self.money(amount)

    def post_ante(self, player: SitePlayer, amount: str) -> None:
        player.ante += self.money(amount)
        player.takes_part = self.has_begun = True

    def post_dead(self, player: SitePlayer, amount: str) -> None:
        player.dead_blind += self.money(amount)
        player.takes_part = self.has_begun = True

    def post_live(self, player: SitePlayer, amount: str) -> None:
        player.blind = player.bet = self.money(amount)
        player.takes_part = self.has_begun = True

    def post_small_blind(self, player: SitePlayer, amount: str) -> None:
        """Only one counts as a bet. Any other makes up for a blind that was missed."""
        (self.post_dead if self.small_blinds else self.post_live)(player, amount)
        self.small_blinds.append(player)

    def post_big_blind(self, player: SitePlayer, amount: str) -> None:
        if player.blind:  # After a small blind, which so turns out to be a missed one.
            player.dead_blind += player.blind
            self.small_blinds.clear()
        self.post_live(player, amount)
        self.big_blinds.append(player)

    def post_both_blinds(self, player: SitePlayer, amount: str) -> None:
        self.post_live(player, amount)
        big_blind = max([self.big_blind, *(other.blind for other in self.big_blinds[:1])])
        player.dead_blind += max(player.blind - big_blind, 0)
        player.blind = player.bet = min(player.blind, big_blind)

    def straddle(self, player: SitePlayer, amount: str) -> None:
        self.post_live(player, amount)
        self.straddlers.append(player)

    def deal(self, name: str, cards: str | None) -> None:
        player = self.named(name)
        player.takes_part = self.has_begun = True
        if cards and player.to_come is not None:
            player.to_come[:] = cards_in(cards)
        elif cards and (known := cards_in(cards)):
            self.deals[-1][player] = known

    def deal_street(self) -> None:
        self.close_round()
        self.deals.append({})
        self.entries.append(Entry(self.line, "hole", None))

    def deal_board(self, run: str | None, cards: str) -> None:
        self.close_round()
        if run:
            self.runs = max(self.runs, ("first", "second", "third").index(run.lower()) + 1)
        self.entries.append(Entry(self.line, "board", None, 0, cards_in(cards)))

    def close_round(self) -> None:
        players = self.players.values()
        *_, matched, highest = 0, 0, *sorted([player.bet for player in players])
        for player in players:
            if player.bet == highest:
                player.unmatched += highest - matched
            player.earlier_bets += player.bet
            player.bet = 0

    def fold(self, player: SitePlayer, cards: str | None = None) -> None:
        player.has_folded = True
        if 0 < player.stack <= player.ante + player.blind:  # Away, and all in by posting.
            player.has_mucked = self.has_forfeit = True
        else:
            self._act(player, "fold")
        if cards:
            self.show(player, cards)

    def leave(self, player: SitePlayer) -> None:
        if not player.has_folded:
            self.entries.append(Entry(self.line, "leave", player))

    def check(self, player: SitePlayer) -> None:
        self._act(player, "check")

    def call(self, player: SitePlayer, amount: str) -> None:
        self._act(player, "call", chips := self.money(amount))
        player.bet += chips

    def call_to(self, player: SitePlayer, total: str) -> None:
        self._act(player, "call", self.money(total) - player.bet)
        player.bet = self.money(total)

    def bring_in(self, player: SitePlayer, amount: str) -> None:
        player.bet = self.money(amount)
        self._act(player, "bring-in", player.bet)

    def raise_to(self, player: SitePlayer, total: str) -> None:
        player.bet = self.money(total)
        self._act(player, "raise", player.bet)

    def add(self, player: SitePlayer, amount: str) -> None:
        """A call or a raise, whichever these chips make."""
        total = player.bet + self.money(amount)
        owed = max([other.bet for other in self.players.values()])
        for big in self.big_blinds[:1] if owed < total <= self.big_blind else ():
            if big.bet == big.blind == big.stack - big.ante:  # Posted short, and owed in full.
                owed = self.big_blind
        if total <= owed:
            self.call(player, amount)
        else:
            player.bet = total
            self._act(player, "raise", total)

    def discard(self, player: SitePlayer, count: str = "0", cards: str | None = None) -> None:
        self.close_round()
        self._act(player, "discard", 0, cards_in(cards) if cards else (None,) * int(count))
        player.to_come = []
        if int(count):
            self.entries.append(Entry(self.line, "hole", player, int(count), player.to_come))

    def show(self, player: SitePlayer, cards: str) -> None:
        """Cards may be turned up one by one, and more than once."""
        player.revealed = tuple(dict.fromkeys(player.revealed + cards_in(cards)))
        player.revealed_at = self.line

    def muck(self, player: SitePlayer, cards: str | None = None) -> None:
        player.has_mucked = True
        if cards:
            self.show(player, cards)

    def collect(self, player: SitePlayer, amount: str) -> None:
        player.collected += self.money(amount)
        player.takes_part = True

    def receive(self, player: SitePlayer, amount: str) -> None:
        player.side_payment += self.money(amount)

    def sell(self, player: SitePlayer, amount: str) -> None:
        self.receive(player, amount)
        player.has_sold = True

    def pay(self, player: SitePlayer, amount: str) -> None:
        player.side_payment -= self.money(amount)

    def _act(
        self, player: SitePlayer, kind: Kind, amount: int = 0, cards: tuple[Card | None, ...] = ()
    ) -> None:
        player.takes_part = self.has_begun = True
        self.entries.append(Entry(self.line, kind, player, amount, cards))
