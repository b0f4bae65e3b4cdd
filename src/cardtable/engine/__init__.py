"""What every game shares: its interface, the dealer, the referee, players and records."""
