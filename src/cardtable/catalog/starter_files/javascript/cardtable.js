// Version 1 of cardtable's bot protocol, for any game. You need not change this file.
const { Console } = require("node:console");
const readline = require("node:readline");

// Standard output is for replies, so prints go to standard error.
globalThis.console = new Console(process.stderr);

let state = 0n;

class Player {
  /** Return one of the choices. */
  choose(view, choices) {
    throw new Error(`${this.constructor.name} must define choose(view, choices)`);
  }

  /** Hear of something that happened. Ignore kinds and fields that you do not know. */
  observe(event) {}

  /** The name to show in a match, if not its folder's. On a ladder it goes by its alias. */
  whoAreYou() {
    return "";
  }

  /** A number from 0 up to 1. It is seeded, so that a run can be repeated. */
  random() {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  }
}

async function answer(player, message) {
  if (message.protocol) {
    state = BigInt(message.seed);
    return { protocol: 1, name: player.whoAreYou() || undefined };
  }
  for (const event of message.events) await player.observe(event);
  if (!message.choices) return {};
  return { action: String(await player.choose(message.view, message.choices)) };
}

async function run(player) {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    const reply = await answer(player, message).catch((error) => ({
      error: String(error).slice(0, 1000),
      traceback: `${String(error?.stack ?? error).slice(0, 8000)}\n`,
    }));
    process.stdout.write(`${JSON.stringify({ id: message.id, ...reply })}\n`);
  }
}

module.exports = { Player, run };
