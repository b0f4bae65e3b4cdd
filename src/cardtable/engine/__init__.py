"""The rules of any game, and the referee, the dealer, the players and the record."""
