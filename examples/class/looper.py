from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        while True:  # This never ends once the bot has no spade to play.
            card = self.rng.choice(choices)
            if str(card).endswith("s") or len(view.hand) > 1:
                return card
