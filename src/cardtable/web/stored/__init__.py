"""Tables as their journal has them: seats, games and moves."""
