from my_ideas import Clever  # This file was never handed in.


class MyBot(Clever):
    pass
