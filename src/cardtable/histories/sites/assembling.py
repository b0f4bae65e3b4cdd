"""A site's transcript as the hand that the judge takes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import astuple

from cardtable.cards import Card
from cardtable.engine.record import Origin
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.games.poker.family import ShortDeck, Stud
from cardtable.games.poker.game import FlopPoker, Poker, StudPoker
from cardtable.histories.hands.cards import DealtCards
from cardtable.histories.hands.history import History, Statement
from cardtable.histories.hands.steps import HistoryStep
from cardtable.histories.sites.game_names import NotPlayedError
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript
from cardtable.poker.hands.variants import Variant


class Assembly:
    """`lines` has the line of each of the history's steps."""

    def __init__(self, told: Transcript) -> None:
        if not told.game:
            raise InputError("its heading, which names the game and the time, cannot be read")
        self.lines: list[int] = []
        self._told, self._game = told, told.game
        self._chip = 1 if told.currency or told.has_cents else 100  # In hundredths.
        self._is_paid = any(p.collected or p.has_sold for p in told.players.values())
        self._players = self._from_the_button(self._dealt_in())
        self._seats = {player: seat for seat, player in enumerate(self._players)}

    def history(self, first_line: int) -> History:
        told, players = self._told, self._players
        variant = self._game.variant
        names = [told.names.get(player.name, player.name) for player in players]
        cards = DealtCards(variant, [printable(name, 60) for name in names])
        steps: list[HistoryStep] = []
        unreadable = None
        for line, step in self._steps(variant, first_line):
            self.lines.append(line)
            try:
                cards.take(step)
            except InputError as error:
                unreadable = BrokenGameError(str(error), len(self.lines))
                break
            steps.append(step)
        heroes = [player for player, own in told.deals[0].items() if len(own) > 1]
        hero = self._seats.get(told.hero or heroes[0]) if told.hero or len(heroes) == 1 else None
        pot, fees = (None if each is None else each // self._chip for each in (told.pot, told.fees))
        sellers = [seat for seat, player in enumerate(players) if player.has_sold]
        ids = tuple([told.ids.get(player.name, "") for player in players]) if told.ids else ()
        return History(
            game=self._configured(cards.need_mucking()),
            names=names,
            steps=steps,
            cards=cards,
            scale=100 // self._chip,
            currency=told.currency,
            unreadable=unreadable,
            winnings=[player.collected // self._chip for player in players],
            side_payments=[player.side_payment // self._chip for player in players],
            statement=Statement(pot, fees, sellers, told.rounding),
            origin=Origin(told.site, told.hand, told.time, told.tournament, hero, ids),
        )

    def reaches_a_showdown(self) -> bool:
        boards = sum(len(entry.cards) for entry in self._told.entries if entry.kind == "board")
        return boards >= self._game.variant.board_size > 0

    def _dealt_in(self) -> list[SitePlayer]:
        """Sites also list those who wait or sit out, and do not always say so."""
        told = self._told
        seated = sorted(told.players.values(), key=lambda player: player.seat)
        waiting = () if self._is_paid else [*self._yet_to_act(seated)]
        players = [player for player in seated if player.takes_part or player in waiting]
        if len(players) < 2:
            raise InputError("it has fewer than two players")
        if len({player.seat for player in players}) < len(players):
            raise InputError("two players have the same seat")
        return players

    def _yet_to_act(self, seated: list[SitePlayer]) -> Iterator[SitePlayer]:
        """If a history stops before the turn has gone round once, those whom it has not reached."""
        told = self._told
        actors = [entry.player for entry in told.entries if entry.kind != "leave"]
        last = (told.big_blinds or actors or [None])[0]
        if None in actors or actors.count(last) > (not told.big_blinds):
            return
        start = seated.index(actors[-1]) + 1 if actors and actors[-1] else 0
        for player in seated[start:] + seated[:start]:
            if actors and player is last:
                return
            if player.stack and not player.sits_out:
                yield player

    def _from_the_button(self, players: list[SitePlayer]) -> list[SitePlayer]:
        told = self._told
        if issubclass(self._game.kind, StudPoker):
            return players
        if told.button is not None:
            first = sum(player.seat <= told.button for player in players)
        elif blinds := told.small_blinds or told.big_blinds:
            first = players.index(blinds[0])
        else:
            raise InputError("it does not say where the button is")
        return players[first:] + players[:first]

    def _steps(self, variant: Variant, first_line: int) -> Iterator[tuple[int, HistoryStep]]:
        seats, chip, line = self._seats, self._chip, first_line
        still_in = list(self._players)
        deals = zip(variant.streets, self._told.deals, strict=False)

        def deal() -> Iterator[tuple[int, HistoryStep]]:
            street, known = next(deals, (None, {}))
            if not street or not (count := street.down + street.up):
                raise InputError(f"line {line} deals a street that this game does not have")
            for player in still_in:
                yield (
                    line,
                    HistoryStep("hole", seats[player], 0, _filled(known.get(player, ()), count)),
                )

        yield from deal()
        for line, kind, player, amount, cards in map(astuple, self._told.entries):
            if kind == "board":
                yield line, HistoryStep(kind, 0, 0, tuple(cards))
            elif not player:
                yield from deal()
            elif kind == "hole":
                yield line, HistoryStep(kind, seats[player], 0, _filled(cards, amount))
            elif player in seats:
                yield line, HistoryStep(kind, seats[player], amount // chip, tuple(cards))
                if kind == "fold" and player in still_in:
                    still_in.remove(player)
        for player in self._players:
            if player.revealed:
                yield player.revealed_at, HistoryStep("show", seats[player], 0, player.revealed)
        for player in still_in if self._is_paid and len(still_in) > 1 else ():
            has_shown = len(player.revealed) == variant.hand_size and not player.has_mucked
            if not (player.collected or has_shown):
                yield line, HistoryStep("muck", seats[player])

    def _configured(self, mucking: bool) -> Poker:
        kind, chip, cap = self._game.kind, self._chip, self._told.cap
        options: dict[str, Any] = self._game.options | {
            "players": len(self._players),
            "cap": None,  # A history does not state the house's limit on raises.
            "mucking": mucking,
        }
        options |= self._bring_in() if issubclass(kind, StudPoker) else self._blinds()
        if kind is Stud and options["betting"] == "fixed-limit" and self._has_a_double_bet():
            raise NotPlayedError("we do not play stud's double bet on an open pair")
        # One who is all in for less than the ante wins only that much of the others'.
        ante = max(player.ante for player in self._players)
        options["ante"] = tuple(
            [
                ((ante if p.ante == p.stack else p.ante) + p.dead_blind) // chip
                for p in self._players
            ]
        )
        if issubclass(kind, FlopPoker):
            options["runs"] = self._told.runs
        stacks = tuple([min(p.stack, cap or p.stack) // chip for p in self._players])
        return _table(kind, **options).restacked(stacks)

    def _bring_in(self) -> dict[str, Any]:
        """If it is posted short, the first call tells what it should have been.

        If a raise takes its place, it is not told, and all that matters is that it is less.
        """
        paid = [self._chip if any(entry.kind == "raise" for entry in self._told.entries) else 0]
        for entry in self._told.entries:
            if entry.kind in ("raise", "hole"):
                break
            paid.append(entry.amount)
        small_bet, bring_in = self._told.big_blind // self._chip, max(paid) // self._chip
        return {"min_bet": small_bet, "bring_in": bring_in or None}

    def _has_a_double_bet(self) -> bool:
        """Some sites allow the big bet on fourth street already, when a pair is showing."""
        told = self._told
        first, second = (*told.deals, {})[:2]
        if not any(own[-1].rank is first[p][-1].rank for p, own in second.items() if p in first):
            return False
        street, bet = 0, 0
        for entry in told.entries:
            street += entry.kind == "hole"
            if street == 1 and entry.kind == "raise":
                if entry.amount - bet > told.big_blind:
                    return True
                bet = entry.amount
        return False

    def _blinds(self) -> dict[str, Any]:
        told, players, chip = self._told, self._players, self._chip
        options: dict[str, Any] = {"dead_money": told.dead_money // chip}
        if self._game.kind is ShortDeck:
            options["button_blind"] = False
        usual = 0 if len(players) == 2 else 1
        if self._game.kind is ShortDeck and not any(player.blind for player in players):
            usual = len(players) - 1
        if told.big_blinds:
            place = self._seats[told.big_blinds[0]]
        elif players[usual].ante == players[usual].stack and not self._opens_with_the_flop():
            place = usual
        elif any(player.blind for player in players if player is not players[usual - 1]):
            raise InputError("nobody posts the big blind")
        elif issubclass(self._game.kind, FlopPoker) and self._opens_with_the_flop():
            return options | {"big_blind": told.big_blind // chip or 1, "bomb_pot": True}
        else:
            options |= {"small_blind": players[usual - 1].blind // chip, "big_blind": 0}
            return options | {"min_bet": told.big_blind // chip or 1}
        big, *later, small = players[place:] + players[:place]
        if told.small_blinds and (poster := told.small_blinds[0]) is not small:
            poster.dead_blind, poster.blind = poster.dead_blind + poster.blind, 0
        is_short = big.blind + big.ante + big.dead_blind >= big.stack
        big_blind = (
            max(big.blind, told.big_blind or self._implied(small)) if is_short else big.blind
        )
        least = min(big_blind, told.big_blind or big_blind) if told.straddlers else big_blind
        straddles = [p.blind // chip if p in told.straddlers else 0 for p in later]
        posts = [p.blind // chip if p in later and p not in told.straddlers else 0 for p in players]
        options |= {"small_blind": small.blind // chip, "big_blind": big_blind // chip}
        options |= {"min_bet": least // chip, "posts": tuple(posts) if any(posts) else 0}
        options["straddles"] = tuple(straddles) if any(straddles) else ()
        if (
            place == len(players) - 1
            and self._game.kind is ShortDeck
            and not told.straddlers
            and not small.blind
        ):
            options["button_blind"] = True
        elif place != usual:
            options["big_blind_position"] = place + 1
        return options

    def _implied(self, small: SitePlayer) -> int:
        """The big blind, where it is posted short and the stakes are not stated."""
        for entry in self._told.entries:
            if entry.kind == "call" and entry.player and entry.player.put_in < entry.player.stack:
                return entry.amount + entry.player.blind
            if entry.kind in ("raise", "board"):
                break
        return 2 * small.blind

    def _opens_with_the_flop(self) -> bool:
        kinds = (entry.kind for entry in self._told.entries if entry.kind != "leave")
        return next(kinds, None) == "board"


def _filled(known: Sequence[Card | None], count: int) -> tuple[Card | None, ...]:
    """In stud the cards that are not told, which lie face down, come first."""
    return (None,) * (count - len(known)) + tuple(known)


@lru_cache(maxsize=256)  # From hand to hand, little changes but the stacks.
def _table(kind: type[Poker], **options: Any) -> Poker:
    return kind(**options)
