"""My Ship Sails: pass cards until someone holds seven of a suit."""

from cardtable.games.ship.players import AutoPlayer, ShipPlayer

__all__ = ["AutoPlayer", "ShipPlayer"]
