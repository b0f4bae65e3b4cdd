"""Hold'em before the flop, for any number of seats. Hands are played by their 169 classes."""
