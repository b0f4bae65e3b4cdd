// A bot for {title}. See that it plays legally with: cardtable check {game} FOLDER
// What you print goes to the bot's log.
#include "protocol.hpp"

class MyBot : public cardtable::Player {
public:
    std::string choose(const Json& view, const std::vector<std::string>& choices) override {
        // `view` is all that your seat may know: std::cout << view.source shows it.
        // Read it like view["seat"].number(). `choices` are your legal moves as text.
        return choices[rng() % choices.size()];
    }

    void observe(const Json& event) override {
        // Each thing that happens comes here. event["kind"].text is "start" when a game begins.
    }
};

int main() {
    MyBot bot;
    return bot.run();
}
