// Cards and chips slide to where a new drawing has put them.

const TIMING = { duration: 280, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const pieces = () => [...document.querySelectorAll("main [data-card], main [data-chips]")];
const nameOf = (piece) => piece.dataset.card ?? piece.dataset.chips;
const isInHand = (piece) => Boolean(piece.closest("#hand"));

function centre(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + scrollX + width / 2, y: y + scrollY + height / 2 };
}

/** Something new comes from its owner's seat, or else from the dealer. */
function source(piece) {
  const chair = piece.closest("[data-chair]")?.dataset.chair;
  const seat = chair && document.querySelector(`.seat[data-chair="${chair}"]`);
  return centre(seat || document.querySelector(".stack") || document.querySelector(".middle"));
}

export function withMotion(draw) {
  if (stillness.matches || document.hidden) return draw();
  const before = new Map();
  for (const piece of pieces()) {
    const was = { piece, at: centre(piece), inHand: isInHand(piece) };
    before.set(nameOf(piece), [...(before.get(nameOf(piece)) ?? []), was]);
  }
  draw();
  let dealt = 0;
  const moves = pieces().map((piece) => {
    // A card may be drawn twice, as when it has been passed in the open.
    const twins = before.get(nameOf(piece)) ?? [];
    const was = twins.find((twin) => twin.inHand === isInHand(piece)) ?? twins[0];
    return { piece, was, from: was?.at ?? source(piece), to: centre(piece) };
  });
  for (const { piece, was, from, to } of moves) {
    if (was?.piece === piece || (was && Math.hypot(from.x - to.x, from.y - to.y) < 2)) continue;
    const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, offset: 0 };
    const delay = was ? 0 : Math.min(30 * dealt++, 300);
    piece.animate([was ? start : { ...start, opacity: 0, scale: 0.6 }], { ...TIMING, delay });
  }
}
