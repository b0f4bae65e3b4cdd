"""A bot for any game, which asks a language model that speaks OpenAI's chat API.

    export MODEL_URL=http://localhost:11434/v1 MODEL_NAME=llama3.2 MODEL_KEY=none
    cardtable match tricks examples/model_bot.py heuristic --games 2 --move-time 60 \\
        --network --env MODEL_URL --env MODEL_NAME --env MODEL_KEY
"""

import json
import os
import urllib.request

import cardtable

TRIES = 3


class ModelBot(cardtable.Player):
    def choose(self, view, choices):
        if len(choices) == 1:
            return choices[0]
        task = f"{self.game.rules()}\n\nPlay to win. Put your choice alone on your last line."
        chat = [
            {"role": "system", "content": task},
            {"role": "user", "content": cardtable.describe(self.game, view, choices)},
        ]
        for _ in range(TRIES):
            reply = ask(chat)
            print(reply)
            answer = reply.strip().rpartition("\n")[2].strip(" *`.")
            if answer in choices:
                break
            again = f"That is not one of your choices: {choices.describe()}"
            chat += [{"role": "assistant", "content": reply}, {"role": "user", "content": again}]
        return answer


def ask(chat):
    request = urllib.request.Request(
        os.environ["MODEL_URL"].rstrip("/") + "/chat/completions",
        json.dumps({"model": os.environ["MODEL_NAME"], "messages": chat}).encode(),
        {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ['MODEL_KEY']}"},
    )
    with urllib.request.urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]["content"]
