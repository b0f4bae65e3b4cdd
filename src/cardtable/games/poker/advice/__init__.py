"""The solver's answer at any turn of hold'em, for hints, reviews and the bot `solver` alike."""
