// A hand's decisions, and what each action was worth at one of them.

import { withCards } from "../../common/cards.js";
import { button, capital, el, percent } from "../../common/dom.js";
import { to } from "../shell/address.js";
import { post } from "../shell/api.js";
import { bands, classOf, coloursOf } from "../shell/grid.js";
import { amount, complaining, gain, linkButton, remark } from "../shell/parts.js";
import { openSolved } from "../solver/solving.js";

const KINDS_SHOWN = 3;

const isSolved = (actions) => actions.some((each) => each.frequency !== null);

export function lossInAll(decisions) {
  const loss = amount(decisions.reduce((sum, each) => sum + each.loss, 0));
  if (!decisions.length) return "There was nothing to decide.";
  return decisions.some((each) => isSolved(each.actions))
    ? `Lost beside the best play: ${loss} big blinds.`
    : `Lost by clear mistakes: ${loss} big blinds. Only hold'em is solved, so these values are estimates.`;
}

/** Each with how often the solution takes it, and its value. `chosen` is a place among them. */
export function weighedActions(actions, chosen, unit) {
  const colours = coloursOf(actions.map((each) => each.action));
  const row = ({ action, frequency, value, loss, reason }, place) =>
    el(
      "li",
      { ".chosen": place === chosen, ".costly": loss > 0, title: reason || null },
      el("b", {}, capital(action), place === chosen && el("small", {}, " you")),
      frequency === null
        ? el("small.reason", {}, reason)
        : [
            el("span.bar", { "--fill": bands([frequency], [colours[place]]) }),
            el("span", {}, percent(frequency, 0)),
          ],
      el("span", {}, gain(value)),
    );
  const names = el(
    "li.aside",
    {},
    el("span"),
    el("small.reason", {}, isSolved(actions) && "The solver plays"),
    el("small", {}, `Value, ${unit}`),
  );
  return el("ol.weighed", {}, names, actions.map(row));
}

function verdict({ actions, chosen, loss, is_mistake: isMistake }) {
  if (!actions.length) return null;
  if (chosen === null) return el("span.verdict", {}, "your move");
  if (!loss && actions[chosen].loss >= 0.005) return el("span.verdict", {}, "no clear mistake");
  if (loss < 0.005) return el("span.verdict.up", {}, "✓ good");
  return el("span.verdict", { ".down": isMistake }, `${amount(-loss)} bb`);
}

function details(decision, hand, { key, stepOf }) {
  const { actions, chosen, number, chart } = decision;
  const holds = Object.entries(decision.rival_holds).sort((one, other) => other[1] - one[1]);
  const kinds = holds
    .slice(0, KINDS_SHOWN)
    .map(([kind, share]) => `${kind.replaceAll("_", " ")} ${percent(share, 0)}`);
  async function solve() {
    const { zones } = hand.game.steps[stepOf(decision)].picture.scene;
    const { cards } = zones.find((zone) => zone.label === "hand" && zone.seat === hand.seat);
    const byRank = (card) => "23456789TJQKA".indexOf(card[0]);
    const own = cards.toSorted((one, other) => byRank(other) - byRank(one)).join("");
    const asked = { seat: hand.seat, action: number, cards: own };
    const [spot, line] = await post(`hands/${key}/spot`, asked);
    await openSolved(spot, { line, holding: classOf(own) });
  }
  const told = actions[chosen] ?? actions.toSorted((one, other) => other.value - one.value)[0];
  const opener = { ".primary": true, "data-hotkey": "s" };
  return el(
    "div.pile.details",
    {},
    actions.length > 0
      ? weighedActions(actions, chosen, "bb")
      : remark("No chart fits this decision."),
    told?.reason && isSolved(actions) && remark(`${capital(told.action)}: ${told.reason}.`),
    kinds.length > 0 &&
      remark(`The ${decision.is_estimated ? "best " : ""}rival has ${kinds.join(", ")}.`),
    decision.is_estimated && remark("With three or more players these are estimates."),
    decision.range_assumed &&
      remark("A rival did what the solution hardly ever does, so their range is assumed."),
    decision.is_by_chart && actions.length > 0 && remark("By the nearest chart."),
    chart && linkButton(to("/charts", chart), "Open in the solver", opener),
    decision.has_spot && button("Open in the solver", complaining(solve), opener),
  );
}

/** Only the `current` one is unfolded. */
export function decisionList(hand, current, context) {
  const item = (decision) => {
    const { street, actions, chosen } = decision;
    const { zones } = hand.game.steps[context.stepOf(decision)].picture.scene;
    const board = zones.find((zone) => zone.label === "board")?.cards ?? [];
    const dealt = withCards(board.slice(board.length > 3 ? -1 : 0).join(" "));
    const words = [
      el(
        "span",
        {},
        el("small", {}, capital(street)),
        " ",
        el("span.cards", {}, dealt),
        " ",
        actions[chosen]?.action,
      ),
      verdict(decision),
    ];
    const isOpen = decision === current;
    return el(
      "li",
      {},
      button(words, () => context.jump(decision), { "aria-expanded": String(isOpen) }),
      isOpen && details(decision, hand, context),
    );
  };
  return el("ol.decisions", {}, hand.decisions.map(item));
}

export function rangesAssumed({ ranges, game }) {
  const { seats } = game.steps[0].picture;
  const line = ({ seat, range, share }) =>
    remark(
      el("b", {}, el("bdi", {}, seats[seat].name), `, ${percent(share, 0)} of hands: `),
      range.replaceAll(",", ", "),
    );
  return (
    ranges.length > 0 &&
    el("details", {}, el("summary", {}, "The ranges that were assumed"), ranges.map(line))
  );
}
