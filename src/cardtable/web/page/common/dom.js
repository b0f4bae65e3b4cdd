// Building the page. Text only ever goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(3).filter((child) => child || child === 0);

/** `el("p.note", { title: "x", onclick }, "text")`. A name like `--x` is a CSS variable. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.startsWith(".")) node.classList.toggle(name.slice(1), Boolean(value));
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const fill = (node, ...children) => node.replaceChildren(...present(children));

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control, note) =>
  el("label", {}, el("span", {}, label), control, note && el("small", {}, note));

/** `options` are pairs of a value and its label. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, label]) =>
    el("option", { value: String(value), selected: String(value) === String(chosen) }, label);
  return el("select", attributes, options.map(option));
}

const drawnFrom = new WeakMap();

/** Draw again only if `facts` have changed, so that typing and focus are left alone. */
export function refresh(node, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement;
  fill(node, draw());
  if (!focused) return;
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const controls = [...node.querySelectorAll("button:enabled, input, select")];
  const twin = controls.find((control) => nameOf(control) === nameOf(focused));
  (twin ?? node.closest("[tabindex], dialog"))?.focus({ preventScroll: true });
}

export const figure = (value) => value.toLocaleString("en");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (share, digits) => `${(100 * share).toFixed(digits)}%`;

export const signed = (value) => `${value > 0 ? "+" : ""}${figure(value)}`;

export const listed = (words) => new Intl.ListFormat("en").format(words);

export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function ordinal(number) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[kind] ?? "th");
}
