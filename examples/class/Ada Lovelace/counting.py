from cardtable import Deck


def is_top(card, view):
    gone = {*view.hand, *view.played, *view.spares}
    return all(other in gone for other in Deck() if other.suit == card.suit and other > card)
