// No control acts as it appears under a finger. The second half of a double tap, or a tap meant
// for what was there a moment ago, would otherwise make a move that nobody chose.

const shown = new WeakMap();
const timers = new WeakMap();
let beganTooSoon = false;
let lastTap = {};

const settlingTime = (node) =>
  Number.parseFloat(getComputedStyle(node).getPropertyValue("--settling"));

/** For a moment, nothing inside `node` can be pressed. */
export function hold(node) {
  clearTimeout(timers.get(node));
  node.classList.add("settling");
  timers.set(
    node,
    setTimeout(() => node.classList.remove("settling"), settlingTime(node)),
  );
}

/** Hold `node` if the `meaning` of its controls is not what it was. */
export function holdIfChanged(node, meaning) {
  const key = JSON.stringify(meaning);
  if (shown.get(node) !== key) hold(node);
  shown.set(node, key);
}

/** For a control that toggles, where the second half of a double tap would undo the first. */
export function isSecondTap(what) {
  const now = performance.now();
  if (what === lastTap.what && now - lastTap.time < settlingTime(document.body)) return true;
  lastTap = { what, time: now };
  return false;
}

const isHeld = ({ target }) => Boolean(target.closest?.(".settling :is(button, a), a.settling"));

addEventListener("pointerdown", (event) => (beganTooSoon = isHeld(event)), true);
addEventListener(
  "click",
  (event) => {
    const isByPointer = event.detail > 0;
    if (!isHeld(event) && !(isByPointer && beganTooSoon)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
// A key that is held down presses only once.
addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat || event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
