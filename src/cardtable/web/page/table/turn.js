// The viewer's own cards, and the controls for a move.

import { cardName, face, isCard, withCards } from "../common/cards.js";
import { button, byId, capital, el, figure, refresh } from "../common/dom.js";
import { handOf, lighting } from "../felt/felt.js";

const NARROW_ROW = 9;

/** A past game has only the `picture`. */
export function drawHand(picture, { turn, chosen, advised, picked, move, pick } = {}) {
  const isSeated = picture && picture.seat !== null;
  const zone = isSeated ? handOf(picture.scene, picture.seat) : null;
  const isOut = isSeated && picture.scene.out.includes(picture.seat);
  const hand = byId("hand");
  const count = zone?.cards.length ?? 0;
  hand.style.setProperty("--count", count);
  hand.style.setProperty("--row", count && Math.ceil(count / Math.ceil(count / NARROW_ROW)));
  hand.classList.toggle("out", Boolean(isOut));
  hand.classList.toggle("unused", !isSeated || (picture.seats.length === 1 && !zone));

  function held(card) {
    const looks = { ...lighting(zone, card), ".chosen": card === chosen };
    if (turn?.selection) {
      const isPicked = picked.includes(card);
      const toggle = { onclick: () => pick(card), "aria-pressed": String(isPicked) };
      return face(card, { ...toggle, ".picked": isPicked });
    }
    if (!turn?.cards.length) return face(card, looks);
    const playable = { onclick: () => move(card), disabled: !turn.cards.includes(card) };
    return face(card, { ...looks, ...playable, ".advised": card === advised });
  }
  refresh(hand, [zone, turn, chosen, advised, picked], () => zone?.cards.map(held));
}

/** The `draft` keeps the amount, in case the controls must be drawn again in the same turn. */
function amountControls({ label, verb, least, most, presets, all_in: hasAllIn }, move, draft) {
  let amount = least;
  const go = button("", () => move(`${verb} ${amount}`), { ".primary": true });
  const bounds = { min: least, max: most, step: 1, value: least };
  const onkeydown = ({ key, target }) => {
    if (key !== "Enter") return;
    if (Number(target.value) === amount) go.click();
    else set(amount); // What was typed is not allowed, so first show what would be bet.
  };
  const oninput = ({ target }) => set(Number(target.value), target);
  const onchange = () => set(amount);
  const range = el("input", { type: "range", ...bounds, "aria-label": label, oninput, onkeydown });
  const typed = { type: "number", inputmode: "numeric", "aria-label": "Amount", onchange };
  const number = el("input", { ...typed, ...bounds, oninput, onkeydown });

  function set(wanted, beingEdited) {
    amount = Math.min(Math.max(Math.round(wanted) || least, least), most);
    draft.amount = amount;
    for (const input of [range, number]) if (input !== beingEdited) input.value = amount;
    const isAllIn = hasAllIn && amount === most;
    go.textContent = `${isAllIn ? "All in for" : label} ${figure(amount)}`;
    go.classList.toggle("all-in", isAllIn);
  }
  set(draft.amount ?? least);
  const quick = presets.map(([name, total]) => button(name, () => set(total)));
  return [least < most && el("div.amount", {}, el("div.row", {}, quick), range, number), go];
}

/** The main button never keeps the whole hand, so a tap that missed its card costs nothing. */
function selectionButtons({ label, verb, least, none }, picked, move) {
  const text = `${label} ${Math.max(picked.length, least) || ""}`.trim();
  const looks = { ".primary": true, disabled: picked.length < Math.max(least, 1) };
  const main = button(text, () => move([verb, ...picked].join(" ")), looks);
  if (least) return [main];
  return [button(none.label, () => move(none.action), { disabled: picked.length > 0 }), main];
}

function tips(advice) {
  if (!advice) return null;
  const tip = ({ action, reason }) =>
    el("p", {}, el("b", {}, withCards(capital(action))), " ", withCards(reason));
  return el(
    "div.advice",
    { role: "status" },
    advice.length ? advice.slice(0, 2).map(tip) : "Thinking…",
  );
}

export function turnControls({ picture, turn }, { draft, move, askHint }) {
  const held = handOf(picture.scene, picture.seat)?.cards ?? [];
  const elsewhere = turn.cards.filter((card) => !held.includes(card));
  const [amount, go] = turn.slider ? amountControls(turn.slider, move, draft) : [];
  const buttons = [
    ...elsewhere.map((card) => face(card, { onclick: () => move(card) })),
    ...turn.buttons.map(({ label, action }) => button(withCards(label), () => move(action))),
    ...(turn.selection ? selectionButtons(turn.selection, draft.picked, move) : []),
  ];
  const hint = askHint && button("Hint", askHint, { ".quiet": true });
  const question = el("p", {}, el("strong", {}, turn.prompt), el("span", { id: "own-clock" }));
  return [
    el("div", { id: "advice" }),
    el("div.prompt", {}, question, hint),
    amount,
    (buttons.length > 0 || go) && el("div.row.moves", {}, buttons, go),
  ];
}

export function drawAdvice(advice) {
  if (byId("advice")) refresh(byId("advice"), advice, () => tips(advice));
}

export const spoken = (action) => (isCard(action) ? cardName(action) : action);

/** The arrow keys go from control to control, as Tab does. */
export function stepFocus({ key, target }) {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (!step || target.matches("select")) return false;
  const controls = [...byId("place").querySelectorAll("button:enabled")];
  const from = controls.indexOf(target);
  controls.at(from < 0 ? Math.min(step, 0) : (from + step) % controls.length)?.focus();
  return true;
}
