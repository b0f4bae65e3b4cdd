"""From the outcomes of games to standings, ratings and intervals."""
