"""Files of games that were played: reading, judging and writing them."""
