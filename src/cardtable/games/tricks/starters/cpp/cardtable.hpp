// The tricks callbacks over version 1 of cardtable's bot protocol. You need not change this file.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace cardtable {

enum class Suit { clubs, diamonds, hearts, spades };

struct Card {
    int rank;  // From 2 to 14, the ace.
    Suit suit;

    static Card parse(const std::string& text) {
        return {int(std::string(ranks).find(text[0])) + 2, Suit(std::string(suits).find(text[1]))};
    }
    std::string text() const {
        if (rank < 2 || rank > 14 || unsigned(suit) > 3) return "??";
        return {ranks[rank - 2], suits[int(suit)]};
    }
    bool operator==(Card other) const { return rank == other.rank && suit == other.suit; }
    bool operator!=(Card other) const { return !(*this == other); }
    bool operator<(Card other) const {
        return rank != other.rank ? rank < other.rank : suit < other.suit;
    }

private:
    static constexpr const char* ranks = "23456789TJQKA";
    static constexpr const char* suits = "cdhs";
};

// A "round" is one trick. Only lead_round and play_card must be overridden.
class Player {
public:
    explicit Player(std::string name = "") : name(name) {}
    virtual ~Player() = default;

    virtual void new_game(int /* players */) {}
    virtual void receive_card(Card) {}
    virtual void notify_of_spare(Card) {}
    virtual void notify_of_trump(Suit) {}
    virtual void new_round() {}
    virtual Card lead_round() = 0;
    virtual Card play_card(Suit led) = 0;
    virtual void notify_of_played_card(Card) {}  // Every card, this player's own included.
    virtual std::string who_are_you() { return name; }

    std::string name;
    std::vector<Card> hand;  // Kept right for you.
    std::mt19937_64 rng;     // Seeded, so that a run can be repeated.
};

namespace detail {

// As much JSON as the protocol needs: numbers, true, false and null stay as their text.
struct Json {
    std::string key, text;
    std::vector<Json> items;

    const Json& operator[](const std::string& name) const {
        static const Json missing;
        for (const Json& item : items)
            if (item.key == name) return item;
        return missing;
    }
};

inline Json parse(const char*& at) {
    Json value;
    if (*at == '"') {
        for (++at; *at != '"'; ++at) value.text += *at == '\\' ? *++at : *at;
        ++at;
    } else if (*at == '[' || *at == '{') {
        const bool has_keys = *at++ == '{';
        while (*at != ']' && *at != '}') {
            std::string key = has_keys ? parse(at).text : "";
            value.items.push_back(parse(at += has_keys));
            value.items.back().key = key;
            at += *at == ',';
        }
        ++at;
    } else {
        while (*at && *at != ',' && *at != ']' && *at != '}') value.text += *at++;
    }
    return value;
}

inline std::string in_quotes(const std::string& text) {
    std::string result = "\"";
    for (unsigned char letter : text.substr(0, 1000)) {
        if (letter == '"' || letter == '\\') result += '\\';
        result += letter < ' ' ? ' ' : char(letter);
    }
    return result + '"';
}

inline void tell(Player& player, const Json& event) {
    const std::string& kind = event["kind"].text;
    std::vector<Card>& hand = player.hand;
    if (kind == "start") {
        hand.clear();
        player.new_game(std::stoi(event["players"].text));
    } else if (kind == "deal") {
        for (const Json& card : event["cards"].items) {
            hand.push_back(Card::parse(card.text));
            player.receive_card(hand.back());
        }
    } else if (kind == "spares") {
        for (const Json& card : event["cards"].items) player.notify_of_spare(Card::parse(card.text));
    } else if (kind == "trump") {
        player.notify_of_trump(Suit(std::stoi(event["suit"].text)));
    } else if (kind == "trick") {
        player.new_round();
    } else if (kind == "action") {
        const Card card = Card::parse(event["action"].text);
        hand.erase(std::remove(hand.begin(), hand.end(), card), hand.end());
        player.notify_of_played_card(card);
    }
}

inline std::string answer(Player& player, const Json& message) {
    if (!message["protocol"].text.empty()) {
        player.rng.seed(std::stoull(message["seed"].text));
        if (player.name.empty()) player.name = message["name"].text;
        return ",\"protocol\":1,\"name\":" + in_quotes(player.who_are_you());
    }
    for (const Json& event : message["events"].items) tell(player, event);
    if (message["choices"].items.empty()) return "";
    const std::vector<Json>& trick = message["view"]["trick"].items;
    const Card card =
        trick.empty() ? player.lead_round() : player.play_card(Card::parse(trick[0].text).suit);
    return ",\"action\":" + in_quotes(card.text());
}

// Set up before any constructor can print: from here on, standard output goes to the bot's log.
inline FILE* const replies = [] {
    FILE* original = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, nullptr, _IONBF, 0);
    return original;
}();

#ifdef _WIN32
inline const char* const nothing = "NUL";
#else
inline const char* const nothing = "/dev/null";
#endif

inline FILE* const requests = [] {
    FILE* original = fdopen(dup(STDIN_FILENO), "r");
    return freopen(nothing, "r", stdin) ? original : nullptr;
}();

inline bool next_request(std::string& line) {
    line.clear();
    for (int letter; (letter = fgetc(requests)) != EOF; line += char(letter))
        if (letter == '\n') return true;
    return false;
}

}  // namespace detail

inline int run(Player& player) {
    for (std::string line; detail::next_request(line);) {
        const char* at = line.c_str();
        const detail::Json message = detail::parse(at);
        std::string fields;
        try {
            fields = detail::answer(player, message);
        } catch (const std::exception& error) {
            fields = ",\"error\":" + detail::in_quotes(error.what());
        }
        fprintf(detail::replies, "{\"id\":%s%s}\n", message["id"].text.c_str(), fields.c_str());
        fflush(detail::replies);
    }
    return 0;
}

}  // namespace cardtable
