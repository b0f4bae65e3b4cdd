// A range, to paint on the grid or to write.

import { button, counted, el, fill, percent } from "../../common/dom.js";
import { ask } from "../shell/api.js";
import { CLASSES, handGrid, solid } from "../shell/grid.js";
import { choice, panel, sentence } from "../shell/parts.js";

const BRUSHES = [1, 0.75, 0.5, 0.25].map((weight) => [weight, percent(weight, 0)]);
const AFTER_A_STROKE = 150;

/** `onChange` is given its text. `setRange` on what this returns replaces it. */
export function rangePainter(title, start, onChange) {
  const text = el(
    "textarea.range",
    {
      rows: 2,
      "aria-label": title,
      spellcheck: "false",
      placeholder: "QQ+,AKs or 15% or BTN raise",
    },
    start,
  );
  const size = el("p.remark", { role: "status" });
  let [weights, strokes, brush, laid] = [{}, {}, 1, 1];
  let work = Promise.resolve();
  let timer;

  /** The server reads and writes ranges, so the strokes go there in order. */
  async function read() {
    const [paint, sent] = [strokes, text.value];
    strokes = {};
    try {
      const range = await ask("range", {}, { text: sent, paint });
      weights = { ...range.weights, ...strokes };
      if (text.value === sent && range.text !== sent) text.value = range.text;
      fill(
        size,
        `${counted(Math.round(range.combinations), "combination")}, ${percent(range.combinations / 1326, 1)} of hands`,
      );
      text.removeAttribute("aria-invalid");
      grid.redraw();
    } catch (error) {
      fill(size, el("span.trouble", {}, sentence(error)));
      text.setAttribute("aria-invalid", true);
    }
  }
  function update(delay = 0) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      work = work.then(read).then(() => onChange(text.value));
    }, delay);
  }
  /** A stroke that begins on what the brush would paint rubs out instead. */
  function onPaint(name, isFirst) {
    if (isFirst) laid = weights[name] === brush ? 0 : brush;
    weights[name] = strokes[name] = laid;
    update(AFTER_A_STROKE);
  }
  const cellOf = (name) =>
    weights[name] && {
      fill: solid("#23774d"),
      height: weights[name],
      title: percent(weights[name], 0),
    };
  const grid = handGrid(`${title}, by starting hand`, (name) => cellOf(name) || null, { onPaint });
  function setRange(range) {
    text.value = range;
    update();
  }
  const all = () => {
    for (const name of CLASSES) strokes[name] = brush;
    update();
  };
  text.addEventListener("change", () => update());
  work = read();
  const brushes = choice(
    `${title}, the brush's weight`,
    BRUSHES,
    brush,
    (weight) => (brush = weight),
  );
  const whole = el(
    "div.choice",
    {},
    button("All", all),
    button("None", () => setRange("")),
  );
  return Object.assign(panel(title, text, size, el("div.heading", {}, brushes, whole), grid), {
    setRange,
  });
}
