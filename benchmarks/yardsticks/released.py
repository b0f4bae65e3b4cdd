"""The hold'em expert of the first release, as a program that speaks the bot protocol.

It is given the folder that holds that release's package, and imports nothing of today's.
"""

import json
import random
import sys


def main():
    sys.path.insert(0, sys.argv[1])
    import msgspec
    from cardtable.games.holdem import actions, events
    from cardtable.games.holdem.expert import Expert

    from cardtable.engine.events import Shown, Start
    from cardtable.engine.wire import reader

    kinds = [Start, Shown, events.Posted, events.Acted, events.Board]
    readers = {kind.__struct_config__.tag: reader(kind) for kind in kinds}
    for line in sys.stdin:
        message = json.loads(line)
        reply = {"id": message["id"], "protocol": 1}
        if "seed" in message:
            expert = Expert._create("released", random.Random(message["seed"]))
        for event in message.get("events", ()):
            if read := readers.get(event["kind"]):
                expert.observe(read(msgspec.json.encode(event)))
        if "choices" in message:
            view = reader(events.HoldemView)(msgspec.json.encode(message["view"]))
            choices = actions.HoldemChoices(map(actions._parse, message["choices"]))
            reply["action"] = str(expert.choose(view, choices))
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
