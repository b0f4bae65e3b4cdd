// What the views are made of.

import { withCards } from "../../common/cards.js";
import { button, capital, el, fill } from "../../common/dom.js";
import { complain } from "../../common/toast.js";
import { here, remember } from "./address.js";
import { saved } from "./api.js";

/** A complaint may speak of the command's flags. */
export const sentence = ({ message }) =>
  capital(
    message
      .replace(/^--/, "")
      .replace("add --variant omaha", "choose that game under Equity")
      .replace(/([^.?])$/, "$1."),
  );

export const trouble = (error) => el("p.trouble", { role: "alert" }, sentence(error));

/** For a control whose work may be refused. */
export const complaining =
  (act) =>
  (...given) =>
    act(...given).catch((error) => complain(sentence(error)));

/** A saved file has no lists of hands, so there it is plain text. */
export function link(href, content, attributes = {}) {
  const isOpen = href && !(saved && !/^#\/($|\?|hand\/|leaks)/.test(href));
  return el(isOpen ? "a" : "span", { ...attributes, href: isOpen && href }, content);
}

export const linkButton = (href, label, attributes = {}) =>
  !saved && el("a.button", { href, ...attributes }, label);

export const heading = (title, remark, ...tools) =>
  el(
    "div.heading",
    {},
    el("div", {}, el("h1", { tabindex: -1 }, title), remark && el("p.aside", {}, remark)),
    el("div.tools", {}, tools),
  );

export const panel = (title, ...content) =>
  el("section.panel", {}, title && el("h2", {}, title), content);

export const columns = (kind, ...parts) => el(`div.columns.${kind}`, {}, parts);

export const stack = (...parts) => el("div.pile", {}, parts);

export const remark = (...text) => el("p.remark", {}, text);

export const cardsIn = (text) =>
  el("span.cards", {}, withCards((text.match(/\w\w/g) ?? []).join(" ")));

export const amount = (value, places = 2) => (Number(value.toFixed(places)) || 0).toFixed(places);

export const gain = (value, places = 2) =>
  `${Number(amount(value, places)) > 0 ? "+" : ""}${amount(value, places)}`;

/** Green for a text with a plus, and red for one with a minus. */
export const bySign = (text) => ({ ".up": text.startsWith("+"), ".down": /^-./.test(text) });

export const inWords = (name) => capital(name.replaceAll("_", " "));

/** `rows` are lists of cells. The columns in `minor` are left out on a phone. */
export function table(label, headings, rows, { minor = [], texts = [0] } = {}) {
  const looks = (place) => ({ ".minor": minor.includes(place), ".text": texts.includes(place) });
  const head = headings.map((each, place) => el("th", { scope: "col", ...looks(place) }, each));
  const row = (cells) =>
    el(
      "tr",
      {},
      cells.map((cell, place) => el("td", looks(place), cell)),
    );
  return el(
    "div.figures",
    { tabindex: 0, role: "group", "aria-label": label },
    el(
      "table",
      {},
      head.length > 0 && el("thead", {}, el("tr", {}, head)),
      el("tbody", {}, rows.map(row)),
    ),
  );
}

/** Buttons of which one is on. `options` are pairs of a value and its label. */
export function choice(label, options, chosen, onChoose) {
  const group = el("div.choice", { role: "group", "aria-label": label });
  const option = ([value, text]) => {
    const own = button(
      text,
      () => {
        for (const each of group.children) each.setAttribute("aria-pressed", each === own);
        onChoose(value);
      },
      { "aria-pressed": String(value === chosen), "data-key": `${label} ${value}` },
    );
    return own;
  };
  fill(group, options.map(option));
  return group;
}

/** `pages` are pairs of a name and a function that draws it. The address keeps the choice. */
export function tabs(label, parameter, pages) {
  const [body, drawers] = [el("div.pile"), new Map(pages)];
  const wanted = here().params.get(parameter);
  const first = drawers.has(wanted) ? wanted : pages[0][0];
  const names = pages.map(([name]) => [name, name]);
  const turnTo = (name) => {
    remember({ [parameter]: name });
    fill(body, drawers.get(name)());
  };
  fill(body, drawers.get(first)());
  return [pages.length > 1 && choice(label, names, first, turnTo), body];
}
