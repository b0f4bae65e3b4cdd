// Version 1 of cardtable's bot protocol, for any game. You need not change this file.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <exception>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace cardtable {

struct Json {
    std::string source = "null";  // As it was sent.
    std::string text;             // Of a string, or else as the source.
    std::vector<Json> items;      // Of a list, or an object's values.
    std::vector<std::string> keys;

    // A field that is missing counts as null.
    const Json& operator[](const std::string& key) const {
        static const Json null;
        for (size_t place = 0; place < keys.size(); ++place)
            if (keys[place] == key) return items[place];
        return null;
    }
    bool is_null() const { return source == "null"; }
    double number() const { return std::stod(text); }
    std::vector<std::string> texts() const {
        std::vector<std::string> found;
        for (const Json& item : items) found.push_back(item.text);
        return found;
    }

    // The arena's messages have no spaces between values.
    static Json read(const std::string& line, size_t& at) {
        Json value;
        const size_t start = at;
        const char first = line.at(at);
        if (first == '"') {
            while (line.at(++at) != '"') value.text += line[at] == '\\' ? line.at(++at) : line[at];
            ++at;
        } else if (first == '[' || first == '{') {
            for (++at; line.at(at) != first + 2; at += line.at(at) == ',') {
                if (first == '{') value.keys.push_back(read(line, at).text), ++at;
                value.items.push_back(read(line, at));
            }
            ++at;
        } else {
            at = line.find_first_of(",]}", at);
        }
        value.source = line.substr(start, at - start);
        if (first != '"') value.text = value.source;
        return value;
    }
};

class Player {
public:
    using Json = cardtable::Json;

    virtual ~Player() = default;

    // Return one of the choices.
    virtual std::string choose(const Json& view, const std::vector<std::string>& choices) = 0;

    // Hear of something that happened. Ignore kinds and fields that you do not know.
    virtual void observe(const Json&) {}

    int run() {
        for (std::string line; std::getline(std::cin, line);) {
            size_t at = 0;
            const Json message = Json::read(line, at);
            std::string reply = "{\"id\":" + message["id"].source;
            try {
                reply += answer(message);
            } catch (const std::exception& error) {
                reply += field("error", error.what());
            }
            fputs((reply + "}\n").c_str(), replies);
            fflush(replies);
        }
        return 0;
    }

    std::mt19937_64 rng;  // Seeded, so that a run can be repeated.

private:
    std::string answer(const Json& message) {
        if (!message["protocol"].is_null()) {
            rng.seed(std::stoull(message["seed"].text));
            return ",\"protocol\":1";
        }
        for (const Json& event : message["events"].items) observe(event);
        if (message["choices"].is_null()) return "";
        return field("action", choose(message["view"], message["choices"].texts()));
    }

    static std::string field(const std::string& name, const std::string& text) {
        std::string safe;
        for (char letter : text.substr(0, 1000))
            safe += letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? '?' : letter;
        return ",\"" + name + "\":\"" + safe + '"';
    }

    // Set up before anything can print: from here on, standard output goes to the bot's log.
    static inline FILE* const replies = [] {
        FILE* kept = fdopen(dup(1), "w");
        dup2(2, 1);
        setvbuf(stdout, nullptr, _IONBF, 0);
        return kept;
    }();
};

}  // namespace cardtable
