// Cards, as faces and in sentences. Each suit has its own shape as well as its own colour.

import { el } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const RANKS = { T: "ten", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades", b: "black", r: "red" };
const SHAPES = {
  c: "M50 3a22 22 0 0 0-17 36 22 22 0 1 0 13 32c-1 12-5 20-13 27h34c-8-7-12-15-13-27a22 22 0 1 0 13-32A22 22 0 0 0 50 3z",
  d: "M50 1Q68 28 90 50 68 72 50 99 32 72 10 50 32 28 50 1z",
  h: "M50 96C38 76 4 56 4 30 4 3 40-3 50 25 60-3 96 3 96 30c0 26-34 46-46 66z",
  s: "M50 2C38 22 6 40 6 62c0 21 27 27 40 9-1 12-5 20-13 27h34c-8-7-12-15-13-27 13 18 40 12 40-9C94 40 62 22 50 2z",
};
const STAR = "M50 2l12 35h37L69 59l11 37-30-22-30 22 11-37L1 37h37z";
const CARD = "[2-9TJQKA][cdhs]|X[br]";

export const isCard = (text) => new RegExp(`^(${CARD})$`).test(text);

export const cardName = ([rank, suit]) =>
  rank === "X" ? `${SUITS[suit]} joker` : `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

const index = (rank) => ({ T: "10", X: "Jo" })[rank] ?? rank;

function pip(suit) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("aria-hidden", "true");
  const path = picture.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", SHAPES[suit] ?? STAR);
  return picture;
}

/** With `onclick` it is a button. */
export function face(card, attributes = {}) {
  const [rank, suit] = card;
  const kind = attributes.onclick ? "button" : "span";
  const names = { "data-card": card, "aria-label": cardName(card), role: kind === "span" && "img" };
  const parts = [el("b", {}, index(rank)), pip(suit), pip(suit)];
  return el(`${kind}.card.${SUITS[suit]}`, { ...names, ...attributes }, parts);
}

export const back = (attributes) => el("span.card.back", attributes);

export const emptyPlace = () => el("span.card.empty");

/** A sentence with its cards drawn small. `names` are left alone, even one like "As". */
export function withCards(text, names = []) {
  const literal = (name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const words = [...names.filter((name) => !isCard(name)).map(literal), `\\b(?:${CARD})\\b`];
  return text.split(new RegExp(`(${words.join("|")})`)).map((part, place) => {
    if (place % 2 === 0 || !isCard(part) || names.includes(part)) return part;
    const [rank, suit] = part;
    const named = { role: "img", "aria-label": cardName(part) };
    return el(`span.inline-card.${SUITS[suit]}`, named, index(rank), pip(suit));
  });
}
