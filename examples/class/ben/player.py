from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        print("my cards are", *view.hand)
        return self.rng.choice(choices)
