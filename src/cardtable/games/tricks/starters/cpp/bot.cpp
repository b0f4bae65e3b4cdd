// A bot for tricks. See that it plays legally with: cardtable check tricks FOLDER
// The other callbacks that you may override are in cardtable.hpp. Printing is harmless.
#include "cardtable.hpp"

using namespace cardtable;

class MyBot : public Player {
public:
    Card lead_round() override { return *std::max_element(hand.begin(), hand.end()); }

    Card play_card(Suit suit) override {
        for (Card card : hand)
            if (card.suit == suit) return card;
        return *std::min_element(hand.begin(), hand.end());
    }
};

int main() {
    MyBot bot;
    return run(bot);
}
