"""Who plays whom: single games, matches, comparisons, leagues and knockouts."""
