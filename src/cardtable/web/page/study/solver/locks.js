// Locking a point: what the player there does, by shares or hand by hand.

import { openDialog } from "../../common/dialog.js";
import { button, capital, el, fill } from "../../common/dom.js";
import { here } from "../shell/address.js";
import { post } from "../shell/api.js";
import { coloursOf, handGrid, solid } from "../shell/grid.js";
import { choice, complaining, remark, stack, trouble } from "../shell/parts.js";
import { openSolved } from "./solving.js";
import { byClass } from "./strategy.js";

const placeOf = (lock) => lock.slice(0, lock.indexOf(":"));
const commonest = (figures) => figures.indexOf(Math.max(...figures));

/** The same point of the spot that has these locks. */
async function goToLocked(question, locks) {
  await openSolved(await post("spots", {}, { ...question, locks }), here().params);
}

export function lockList(question) {
  const chip = (lock) => {
    const others = question.locks.filter((each) => each !== lock);
    const words = [el("span", {}, `Locked at ${lock}`), "×"];
    return button(
      words,
      complaining(() => goToLocked(question, others)),
      { ".chip": true, title: lock, "aria-label": `Unlock ${placeOf(lock)}` },
    );
  };
  return el("div.tools", {}, question.locks.map(chip));
}

/** A slider for each action. The others make room in proportion, so that all add up. */
function byShares(actions) {
  let shares = actions.map((each) => 100 * each.frequency);
  const colours = coloursOf(actions.map((each) => each.action));
  const rows = actions.map(({ action }, place) => {
    const slider = el("input", {
      type: "range",
      "aria-label": action,
      oninput: () => move(place, Number(slider.value)),
    });
    const [output, always] = [
      el("b"),
      button("Always", () => move(place, 100), {
        ".quiet": true,
        "aria-label": `Always ${action}`,
      }),
    ];
    return {
      slider,
      output,
      node: el(
        "div.share",
        { "--colour": colours[place] },
        el("span", {}, capital(action)),
        slider,
        output,
        always,
      ),
    };
  });
  function move(moved, share) {
    const rest = shares.reduce((sum, each, place) => sum + (place === moved ? 0 : each), 0);
    const part = (each) => (rest > 0.01 ? each / rest : 1 / (shares.length - 1));
    shares = shares.map((each, place) => (place === moved ? share : (100 - share) * part(each)));
    for (const [place, { slider, output }] of rows.entries()) {
      slider.value = shares[place];
      output.textContent = `${Math.round(shares[place])}%`;
    }
  }
  move(0, shares[0]);
  return {
    nodes: [
      rows.map((row) => row.node),
      remark("The hands that lose least by the change move first."),
    ],
    rules: () =>
      shares.map((share, place) =>
        place === commonest(shares) ? "rest" : `${Math.round(share)}%`,
      ),
  };
}

/** Each class begins with the action that it takes most. */
function byHands(actions, hands) {
  const names = actions.map((each) => each.action);
  const colours = coloursOf(names);
  const taken = new Map([...byClass(hands)].map(([name, { mix }]) => [name, commonest(mix)]));
  let brush = 0;
  const cellOf = (name) =>
    taken.has(name)
      ? { fill: solid(colours[taken.get(name)]), title: names[taken.get(name)] }
      : null;
  const onPaint = (name) => taken.has(name) && taken.set(name, brush);
  const brushes = names.map((name, place) => [
    place,
    el("span.named", { "--colour": colours[place] }, capital(name)),
  ]);
  function rules() {
    const ranges = names.map((_, place) =>
      [...taken.keys()].filter((name) => taken.get(name) === place),
    );
    const widest = commonest(ranges.map((range) => range.length));
    return ranges.map((range, place) => (place === widest ? "rest" : range.join(",")));
  }
  return {
    nodes: [
      choice("Paint with", brushes, brush, (place) => (brush = place)),
      handGrid("What each hand does", cellOf, { onPaint }),
    ],
    rules,
  };
}

export function openLockDialog({ line, player, actions, hands }, question) {
  const ways = { shares: byShares(actions), hands: byHands(actions, hands) };
  const [body, problem, place] = [stack(), stack(), line.join(", ") || "start"];
  let way;
  function turnTo(name) {
    way = ways[name];
    fill(body, way.nodes);
  }
  function lock() {
    const rules = way
      .rules()
      .flatMap((what, n) => (what ? [`${actions[n].action} = ${what}`] : []));
    const others = question.locks.filter((each) => placeOf(each) !== place);
    goToLocked(question, [...others, `${place}: ${rules.join("; ")}`]).catch((error) =>
      fill(problem, trouble(error)),
    );
  }
  turnTo("shares");
  openDialog(
    `Lock what ${question.seats[player]} does here`,
    choice(
      "How",
      [
        ["shares", "By shares"],
        ["hands", "Hand by hand"],
      ],
      "shares",
      turnTo,
    ),
    body,
    problem,
    button("Lock and solve again", lock, { ".primary": true }),
  );
}
