// Walks a solved spot. `solutions.py` says how the boards are packed.
const solution = JSON.parse(document.getElementById("solution").textContent);
const [RANKS, SUITS, SYMBOLS, SEATS] = ["23456789TJQKA", "cdhs", "♣♦♥♠", ["OOP", "IP"]];
const KEY =
  "Under how often a hand takes each action is what that action is worth. The best is in bold, and a fold is worth 0.";
const PAUSE = 300; // Milliseconds in which new buttons ignore taps meant for the old ones.

// A point is a node of a board, with the real suit for each of that board's suits.
const path = [
  {
    name: solution.line.join(", ") || "Start",
    board: 0,
    node: solution.start,
    suits: [0, 1, 2, 3],
    cards: solution.board,
  },
];
const unpacked = new Map();
let chosenClass = null;
let shownAt = 0;

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

function fill(id, ...children) {
  document.getElementById(id).replaceChildren(...children.flat());
}

function face(card) {
  return make("span", { class: card[1] }, card[0] + SYMBOLS[SUITS.indexOf(card[1])]);
}

function amount(value) {
  return (Number(value.toFixed(solution.places)) || 0).toFixed(solution.places);
}

function commandFor(more) {
  const line = [...solution.line, ...path.slice(1).map((each) => each.name)].join(", ");
  return make("code", {}, `--line "${line}" ${more}`);
}

function unpack(number) {
  if (!unpacked.has(number)) {
    const bytes = Uint8Array.from(atob(solution.boards[number]), (char) => char.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked.set(number, new Response(text).json());
  }
  return unpacked.get(number);
}

function goTo(depth, point) {
  if (performance.now() - shownAt < PAUSE) return;
  shownAt = performance.now();
  path.splice(depth, path.length, point);
  show();
}

async function show() {
  const point = path.at(-1);
  const board = await unpack(point.board);
  if (point !== path.at(-1)) return;
  const node = board.nodes[point.node];
  fill(
    "line",
    path.map((each, depth) =>
      make(
        "button",
        { "aria-current": each === point && "step", onclick: () => goTo(depth, each) },
        each.card ? face(each.card) : each.name,
      ),
    ),
  );
  const figures = node.players.map(
    ([ev, equity], seat) => `${SEATS[seat]}: EV ${amount(ev)}, equity ${equity}%.`,
  );
  fill(
    "table",
    make(
      "b",
      {},
      point.cards.flatMap((card) => [face(card), " "]),
    ),
    `Pot ${node.pot}.`,
    figures.map((text) => make("span", { class: "seat" }, text)),
  );
  fill(
    "choices",
    node.actions ? actions(point, node) : "next" in node ? deck(point, board, node) : ending(node),
  );
  fill("rough", roughness(node));
  showHands(point, node);
  if (path.length > 1)
    document.querySelector("#line [aria-current]").focus({ preventScroll: true });
}

function roughness(node) {
  if (!("rough" in node)) return [];
  const why =
    node.rough === null
      ? "The solution hardly ever comes here, so these figures are rough."
      : `These figures are rough: from here the play can be exploited for ${node.rough}% of the pot.`;
  const mend = node.is_rare
    ? [
        " To solve this point again, give this to cardtable solve: ",
        commandFor("--report here.html"),
      ]
    : [" Solve the spot with a smaller --accuracy for better ones."];
  return [why, ...mend];
}

function actions(point, node) {
  const buttons = node.actions.map(([name, frequency, to, colour]) =>
    make(
      "button",
      {
        style: `background: ${colour}`,
        onclick: () => goTo(path.length, { ...point, name, card: null, node: to }),
      },
      make("b", {}, name),
      ` ${frequency}%`,
    ),
  );
  return [make("b", {}, `${SEATS[node.player]} to act`), make("div", { class: "row" }, buttons)];
}

function deck(point, board, node) {
  const button = (rank, suit) => {
    const card = rank + SUITS[suit];
    const deal = board.cards[rank + SUITS[point.suits.indexOf(suit)]];
    const onclick = () =>
      goTo(path.length, {
        name: card,
        card,
        board: deal[0],
        node: node.next,
        cards: [...point.cards, card],
        suits: deal[1].map((each) => point.suits[each]),
      });
    return make(
      "button",
      { disabled: !deal, "aria-label": card, onclick },
      deal ? face(card) : "·",
    );
  };
  const buttons = [3, 2, 1, 0].flatMap((suit) =>
    [...RANKS].reverse().map((rank) => button(rank, suit)),
  );
  return [make("b", {}, "Choose the next card"), make("div", { class: "deck" }, buttons)];
}

function ending(node) {
  const ends = {
    fold: "The hand is over.",
    showdown: "Showdown.",
    "all-in": "Both players are all in.",
  };
  if (node.ending in ends) return ends[node.ending];
  return [
    "The next street is not on this page. To see it, add a card to this, and give it to cardtable solve: ",
    commandFor("--report next.html"),
  ];
}

function handsOf(point, node) {
  let number = 0;
  return node.steps.map((step, place) => {
    number += step;
    const cards = solution.hands[number].map(
      (card) => RANKS[card >> 2] + SUITS[point.suits[card % 4]],
    );
    return {
      cards,
      kind: solution.classes[solution.cells[number]],
      weight: node.weights[place],
      ev: (node.values[place] * node.worth) / 1000,
      values: node.losses.map((losses) =>
        losses ? ((node.values[place] - losses[place]) * node.worth) / 1000 : 0,
      ),
      equity: node.equities[place],
      mix: node.mixes.map((shares) => shares[place]),
    };
  });
}

function showHands(point, node) {
  if (!node.actions) return [fill("chart"), fill("hands")];
  if (!node.steps.length) return [fill("chart"), fill("hands", "No hand ever gets here.")];
  const byClass = new Map();
  for (const hand of handsOf(point, node))
    byClass.set(hand.kind, [hand, ...(byClass.get(hand.kind) ?? [])]);
  const kind = byClass.has(chosenClass)
    ? chosenClass
    : (solution.classes.find((each) => byClass.get(each)?.some((hand) => hand.weight)) ??
      [...byClass.keys()][0]);
  const choose = (name) => {
    chosenClass = name;
    showHands(point, node);
    document.querySelector("#chart [aria-pressed=true]").focus();
  };
  const cells = solution.classes.map((name) =>
    cell(name, byClass.get(name), node, name === kind, choose),
  );
  fill(
    "chart",
    make(
      "div",
      {
        class: "hand-chart",
        role: "group",
        "aria-label": "Kinds of hand",
        style: "grid-template-columns: repeat(13, minmax(0, 1fr))",
      },
      cells,
    ),
  );
  fill("hands", handsTable(kind, byClass.get(kind), node), make("p", { class: "note" }, KEY));
}

function handsTable(kind, hands, node) {
  const stacked = (tag, first, second, attributes = {}) =>
    make(tag, attributes, make("span", {}, first), make("small", {}, second));
  const headings = [
    stacked("th", kind, "weight", { scope: "col" }),
    ...node.actions.map(([name, , , colour]) =>
      stacked("th", name, "EV", { scope: "col", style: `background: ${colour}` }),
    ),
    stacked("th", "Equity", "EV", { scope: "col" }),
  ];
  const rows = hands.map((hand) => {
    const best = Math.max(...hand.values);
    const plays = hand.values.map((value, place) =>
      stacked("td", `${hand.mix[place]}%`, amount(value), { class: value === best && "best" }),
    );
    return make(
      "tr",
      {},
      stacked("td", hand.cards.map(face), `${hand.weight}%`),
      plays,
      stacked("td", `${hand.equity}%`, amount(hand.ev)),
    );
  });
  return make(
    "table",
    { class: "standings" },
    make("thead", {}, make("tr", {}, headings)),
    make("tbody", {}, rows),
  );
}

function cell(name, hands, node, isChosen, choose) {
  if (!hands) return make("div", { class: "absent" }, make("b", {}, name));
  const sum = (figure) => hands.reduce((total, hand) => total + hand.weight * figure(hand), 0);
  const fullness = sum(() => 1) / ({ s: 4, o: 12 }[name[2]] ?? 6);
  const strips = node.actions.map((action, place) =>
    make("i", { style: `flex: ${sum((hand) => hand.mix[place])}; background: ${action[3]}` }),
  );
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    choose(name);
  };
  return make(
    "div",
    {
      role: "button",
      class: !fullness && "unplayed",
      tabindex: 0,
      "aria-pressed": String(isChosen),
      onclick: () => choose(name),
      onkeydown,
    },
    make("span", { class: "mix", style: `height: ${fullness && Math.max(fullness, 8)}%` }, strips),
    make("b", {}, name),
  );
}

show();
