// The points of a saved solution, as the server would give them. `web/study/packing.py` packs them.

import { el } from "../../common/dom.js";
import { saved } from "../shell/api.js";

const [RANKS, SUITS] = ["23456789TJQKA", "cdhs"];

const unpacked = new Map();

function unpack(number) {
  if (!unpacked.has(number)) {
    const bytes = Uint8Array.from(atob(saved.tree.boards[number]), (char) => char.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked.set(number, new Response(text).json());
  }
  return unpacked.get(number);
}

/** A packed board stands for several. `suits` has the real suit for each of its own. */
const dealing = (packed, suits, [rank, suit]) =>
  packed.cards[rank + SUITS[suits.indexOf(SUITS.indexOf(suit))]];

function handsAt(node, suits) {
  const value = (tenths) => (tenths * node.worth) / 1000;
  let number = 0;
  const hand = (step, place) => {
    number += step;
    return {
      hand: saved.tree.hands[number]
        .map((card) => RANKS[card >> 2] + SUITS[suits[card % 4]])
        .join(""),
      weight: node.weights[place],
      equity: node.equities[place] / 100,
      frequencies: node.mixes.map((shares) => shares[place] / 100),
      action_evs: node.losses.map((losses) =>
        losses ? value(node.values[place] - losses[place]) : 0,
      ),
    };
  };
  return (node.steps ?? []).map(hand).reverse();
}

function notesAt(node, line) {
  const flags = (file) => el("code", {}, `--line "${line.join(", ")}" --report ${file}.html`);
  const notes = [];
  if ("rough" in node) {
    const why =
      node.rough === null
        ? "The solution hardly ever comes here, so these figures are rough."
        : `These figures are rough: from here the play can be exploited for ${node.rough}% of the pot.`;
    const mend = node.is_rare
      ? [" To solve this point again, give this to cardtable solve: ", flags("here")]
      : [" Solve the spot with a smaller --accuracy for better ones."];
    notes.push([why, ...mend]);
  }
  if (node.ending === "deal" && !("next" in node)) {
    notes.push([
      "The next street is not on this page. To see it, add a card to this, and give it to cardtable solve: ",
      flags("next"),
    ]);
  }
  return notes;
}

export async function packedPoint(text) {
  const { tree } = saved;
  const steps = (text ? text.split(", ") : []).slice(tree.line.length);
  let [packed, suits, board] = [await unpack(0), [0, 1, 2, 3], tree.board];
  let node = packed.nodes[tree.start];
  for (const step of steps) {
    const action = node.actions?.find(([name]) => name === step);
    const deal = "next" in node && dealing(packed, suits, step);
    if (!action && !deal) throw new Error(`This page has no ${step} there.`);
    if (deal) {
      const known = suits;
      [packed, suits, board] = [
        await unpack(deal[0]),
        deal[1].map((each) => known[each]),
        [...board, step],
      ];
    }
    node = packed.nodes[action ? action[2] : node.next];
  }
  const line = [...tree.line, ...steps];
  const all = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  return {
    spot: tree.spot,
    line,
    board,
    pot: node.pot,
    player: node.player,
    ending: node.ending,
    cards: "next" in node ? all.filter((card) => dealing(packed, suits, card)) : [],
    players: node.players.map(([ev, equity]) => ({ ev, equity: equity / 100 })),
    actions: (node.actions ?? []).map(([action, often]) => ({ action, frequency: often / 100 })),
    hands: handsAt(node, suits),
    kinds: [],
    changes: null,
    notes: [...tree.notes, ...notesAt(node, line)],
  };
}
