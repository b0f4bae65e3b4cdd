// How a range plays at one point: the grid, and the hands of the class that is chosen on it.

import { capital, el, fill, percent } from "../../common/dom.js";
import { here, placeOf, remember, to } from "../shell/address.js";
import { bands, CLASSES, classOf, coloursOf, handGrid, legend, sizeOf } from "../shell/grid.js";
import { amount, cardsIn, remark, stack, table } from "../shell/parts.js";

const FAINT = 0.002; // Beside the likeliest hand. A rarer one is drawn as if it never came.

/** By class: its hands, how full it is, and its mix. A hand is two cards, or a whole class. */
export function byClass(hands) {
  const most = Math.max(...hands.map((hand) => hand.weight)) || 1;
  const classes = new Map();
  for (const hand of hands) {
    const name = hand.hand.length === 4 ? classOf(hand.hand) : hand.hand;
    classes.set(name, [...(classes.get(name) ?? []), { ...hand, weight: hand.weight / most }]);
  }
  const summed = (name, own) => {
    const sum = (figure) => own.reduce((total, hand) => total + hand.weight * figure(hand), 0);
    const weight = sum(() => 1);
    const fullness = own[0].hand === name ? weight : weight / sizeOf(name);
    const mix = own[0].frequencies.map(
      (_, place) => sum((hand) => hand.frequencies[place]) / (weight || 1),
    );
    return { hands: own, height: fullness > FAINT ? fullness : 0, mix };
  };
  return new Map([...classes].map(([name, own]) => [name, summed(name, own)]));
}

/** A cell for each action: how often it is taken, and under that its value. The best is bold. */
export function playCells({ frequencies, action_evs: values }, places) {
  const best = Math.max(...values);
  return values.map((value, place) => [
    percent(frequencies[place], 0),
    el("small", { ".best": value === best }, amount(value, places)),
  ]);
}

export function actionHeadings(actions) {
  const colours = coloursOf(actions);
  return actions.map((action, place) =>
    el("span.named", { "--colour": colours[place] }, capital(action)),
  );
}

/** The grid, and the table that follows what is chosen on it. The user's `own` cards are marked. */
export function strategy(actions, hands, places, own) {
  const [classes, colours, detail] = [byClass(hands), coloursOf(actions), stack()];
  const hasEquity = hands[0]?.equity !== undefined;
  const fullest = Math.max(...[...classes.values()].map((each) => each.height)) || 1;
  const cellOf = (name) => {
    const { mix, height } = classes.get(name) ?? {};
    const title =
      height && actions.map((action, place) => `${action} ${percent(mix[place], 0)}`).join(", ");
    return mix && { fill: bands(mix, colours), height: height / fullest, title };
  };
  const row = (hand) => [
    [
      hand.hand.length === 4 ? cardsIn(hand.hand) : el("b", {}, hand.hand),
      el(
        "small",
        {},
        `weight ${percent(hand.weight, 0)}`,
        hand.hand === own && el("b", {}, ", yours"),
      ),
    ],
    ...playCells(hand, places),
    ...(hasEquity ? [percent(hand.equity, 0)] : []),
  ];
  function describe(name) {
    if (!classes.has(name)) return fill(detail, remark(`The range has no ${name} here.`));
    const headings = [name, ...actionHeadings(actions), ...(hasEquity ? ["Equity"] : [])];
    fill(
      detail,
      el("div.tall", {}, table("Hands", headings, classes.get(name).hands.map(row))),
      remark("The small figures are values beside folding, with the best in bold."),
    );
  }
  const wanted = here().params.get("holding");
  const chosen = classes.has(wanted)
    ? wanted
    : (CLASSES.find((name) => classes.get(name)?.height) ?? "AA");
  const onChoose = (holding) => {
    remember({ holding });
    for (const step of document.querySelectorAll(".actions a, .line a")) {
      const { path, params } = placeOf(step.hash);
      step.href = to(path, params, { holding });
    }
    describe(holding);
  };
  describe(chosen);
  return {
    grid: [
      handGrid("The strategy, by starting hand", cellOf, { chosen, onChoose }),
      legend(actions, colours),
    ],
    detail,
  };
}
