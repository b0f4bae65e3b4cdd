from cardtable import Player


class Bot(Player):
    def choose(self, view, choices):
        return choices[0]
