"""My Ship Sails: pass cards until someone holds seven of a suit."""

from cardtable.games.ship.players import AutoPlayer, ShipPlayer
from cardtable.games.ship.rules import Passed, Received, ShipView

__all__ = ["AutoPlayer", "Passed", "Received", "ShipPlayer", "ShipView"]
