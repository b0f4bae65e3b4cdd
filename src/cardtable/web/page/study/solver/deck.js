// Choosing cards from the deck.

import { cardName, face, withCards } from "../../common/cards.js";
import { button, el, fill } from "../../common/dom.js";
import { RANKS } from "../shell/grid.js";

const CARDS = [..."shdc"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

export const cardsOf = (text) => text.match(/[2-9TJQKA][cdhs]/g) ?? [];

/** One Tab passes it, and the arrows move within it. */
export function deck(label, isOpen, onPick) {
  const one = (card) =>
    button(withCards(card), () => onPick(card), {
      "aria-label": cardName(card),
      tabindex: -1,
      disabled: !isOpen(card),
    });
  const buttons = CARDS.map(one);
  const onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    let place = buttons.indexOf(event.target) + step;
    while (buttons[place]?.disabled) place += step;
    buttons[place]?.focus();
  };
  buttons.find((each) => !each.disabled)?.setAttribute("tabindex", 0);
  return el("div.deck", { role: "group", "aria-label": label, onkeydown }, buttons);
}

export const boardOf = (cards) =>
  el(
    "div.board",
    {},
    cards.map((card) => face(card)),
  );

/** `onChange` is given the board as text. A card that is pressed again goes back. */
export function boardPicker(text, onChange) {
  let cards = cardsOf(text);
  const shown = el("div");
  const toggle = (card) =>
    set(
      cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card].slice(0, 5),
    );
  const picker = deck("The board's cards", () => true, toggle);
  function draw() {
    const places = Array.from({ length: 5 }, (_, n) =>
      cards[n] ? face(cards[n]) : el("span.card.empty"),
    );
    fill(shown, el("div.board", {}, places));
    for (const [place, card] of CARDS.entries())
      picker.children[place].setAttribute("aria-pressed", cards.includes(card));
  }
  function set(chosen) {
    cards = chosen;
    draw();
    onChange(cards.join(" "));
  }
  const random = (count) => () => {
    const left = [...CARDS];
    set(Array.from({ length: count }, () => left.splice(Math.random() * left.length, 1)[0]));
  };
  draw();
  const dealers = [
    el("small", {}, "Random"),
    button("Flop", random(3)),
    button("Turn", random(4)),
    button("River", random(5)),
    button("Clear", random(0)),
  ];
  return [el("div.heading", {}, shown, el("div.choice", {}, dealers)), picker];
}
