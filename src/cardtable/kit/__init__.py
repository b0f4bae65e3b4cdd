"""The parts from which a game is made. `cardtable.games` has the public ones."""
