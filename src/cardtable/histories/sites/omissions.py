"""Working out what a site leaves unsaid: blinds, stakes, and the seats of those who just came."""

from collections.abc import Callable

from cardtable.errors import printable
from cardtable.histories.sites.players import SitePlayer
from cardtable.histories.sites.transcript import Transcript

NO_SEAT = "0"
_ROOM = 16  # Seats are spread so far apart, for newcomers to sit between them.


def after_the_blinds(action: Callable[..., None]) -> Callable[..., None]:
    """The meaning of a line that may be a hand's first action."""

    def meaning(told: Transcript, player: SitePlayer, *words: str) -> None:
        if told.blinds_due:
            post_blinds(told, player)
        action(told, player, *words)

    return meaning


def post_blinds(told: Transcript, first: SitePlayer | None = None) -> None:
    """The `first` to act tells who is the big blind, which the button alone cannot."""
    due, told.blinds_due = told.blinds_due, None
    if not due or told.big_blinds or told.button is None:
        return
    button = told.button
    order = sorted(told.players.values(), key=lambda each: (each.seat <= button, each.seat))
    if len(order := [player for player in order if player.stack]) < 2:
        return
    blinds = order[::-1] if len(order) == 2 else order[:2]
    if len(order) > 2 and first in order[1:]:  # One who was just moved to the table may wait.
        before = order[: order.index(first)]
        while len(before) > 2 and before[-1].ante == before[-1].stack:
            before.pop()
        blinds = before[-2:]
    for player, chips in zip(blinds, due[-len(blinds) :], strict=True):
        player.blind = player.bet = min(chips, player.stack - player.ante)
        player.takes_part = True
    told.big_blinds.append(blinds[-1])


def go_all_in(told: Transcript, player: SitePlayer, amount: str) -> None:
    """Before there is a big blind, it stands for the ante or blind that took the last chips."""
    if told.entries or told.big_blinds or told.is_stud:
        told.add(player, amount)
    elif told.small_blinds:
        told.post_big_blind(player, amount)
    elif not player.ante and any(each.ante for each in told.players.values()):
        told.post_ante(player, amount)
    else:
        told.post_small_blind(player, amount)


def small_bet_of(told: Transcript) -> int:
    """In stud, by the first bet. From fifth street on it is twice that."""
    street = 0
    for entry in told.entries:
        street += entry.kind == "hole"
        if entry.kind == "raise" and entry.player and entry.player.put_in < entry.player.stack:
            return entry.amount // (1 if street < 2 else 2)
    return 2 * max([entry.amount for entry in told.entries], default=0)


def seat_newcomer(told: Transcript, name: str) -> None:
    """One who joins before the cards are dealt may post a blind, with no seat or stack stated."""
    is_under_way = any(told.deals) or any(entry.kind != "leave" for entry in told.entries)
    if not (is_under_way or name in told.players):
        told.sit(NO_SEAT, name, "0")


def place_newcomers(told: Transcript) -> None:
    """Each sits after the player who acts before them, with a stack that covers the table."""
    players = told.players.values()
    unknown = [player for player in players if player.takes_part and not player.stack]
    for player in unknown:
        deepest = max(100 * told.big_blind, *(each.stack for each in players))
        player.stack = player.put_in if player.is_all_in else max(deepest, player.put_in + 100)
        told.notice = f"the stack of {printable(player.name, 60)} is not stated, and is guessed"
    if not any(player.seat == int(NO_SEAT) for player in unknown):
        return
    for player in players:
        player.seat *= _ROOM
    told.button = None if told.button is None else told.button * _ROOM
    acting = [entry.player for entry in told.entries if entry.player and entry.kind != "leave"]
    small = [player for player in players if player.blind and player not in told.big_blinds]
    before = told.button or 0
    for player in dict.fromkeys([*small[:1], *told.big_blinds[:1], *acting]):
        before = player.seat = player.seat or before + 1
