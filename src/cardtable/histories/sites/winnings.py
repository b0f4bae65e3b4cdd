"""What a site means by the sum that a player wins. These run when a hand has been read."""

from cardtable.errors import InputError
from cardtable.histories.sites.transcript import Transcript

_ROUNDING = 1_000_000


def check_whole(told: Transcript) -> None:
    """For a site that ends each hand with its pot and fees."""
    if told.fees is None and any(player.collected for player in told.players.values()):
        raise InputError("the hand is cut off before its total pot")


def take_unmatched(told: Transcript) -> None:
    """For a site that counts a bet as won when nobody matched it."""
    for player in told.players.values():
        if player.collected:
            player.collected -= player.unmatched


def take_unmatched_if_counted(told: Transcript, *, is_usual: bool = False) -> None:
    """For a site that does so only at times, and only if the rake is then at most a tenth.

    Unless it `is_usual`, the site must also have paid out more than the pot.
    """
    players = told.players.values()
    if not (unmatched := sum([player.unmatched for player in players if player.collected])):
        return
    pot = told.dead_money + sum([player.put_in - player.unmatched for player in players])
    rake = pot - (told.fees or 0) - sum([player.collected for player in players])
    most = pot // 10 + (told.big_blind if rake < 0 else 0) if told.fees is None else told.rounding
    if (rake < 0 or is_usual) and 0 <= rake + unmatched <= most:
        take_unmatched(told)


def allow_for_rounding(told: Transcript) -> None:
    """partypoker writes a tournament's large amounts with only seven digits right."""
    players = told.players.values()
    for player in players:
        if player.is_all_in and abs(player.stack - player.put_in) <= player.stack // _ROUNDING:
            player.stack = player.put_in
    put_in = sum([player.put_in for player in players])
    pot = put_in - sum([player.unmatched for player in players])
    excess = sum([player.collected for player in players]) - pot
    if told.pot and abs(told.pot - pot) + abs(excess) <= 2 * put_in // _ROUNDING:
        max(players, key=lambda player: player.collected).collected -= excess
        told.pot = pot
