"""Tables in memory: who is connected, and what happens by the clock."""
