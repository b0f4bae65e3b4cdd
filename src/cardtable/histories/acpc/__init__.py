"""The protocol and the logs of the Annual Computer Poker Competition's dealer, version 2."""
