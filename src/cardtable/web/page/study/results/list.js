// The hands behind a figure, a leak or a tag.

import { counted, el, figure, select } from "../../common/dom.js";
import { changed, go, to } from "../shell/address.js";
import { ask } from "../shell/api.js";
import {
  amount,
  bySign,
  cardsIn,
  gain,
  heading,
  link,
  linkButton,
  panel,
  remark,
  table,
} from "../shell/parts.js";
import { filterBar, filtersIn } from "./filters.js";
import { mendOf, mistakesDrill } from "./leaks.js";

const ORDERS = [
  ["time ", "Newest first"],
  ["time true", "Oldest first"],
  ["size ", "Biggest first"],
  ["big_blinds true", "Worst first"],
  ["big_blinds ", "Best first"],
];

/** The parameters that say which list it is, and which page. */
export function listIn(params) {
  const own = filtersIn(params);
  for (const name of ["order", "ascending", "offset", "leak", "tag"]) {
    if (params.has(name)) own.set(name, params.get(name));
  }
  return own;
}

function sorters(params, tags) {
  const order = `${params.get("order") ?? "time"} ${params.get("ascending") ?? ""}`;
  const sort = ({ target }) => {
    const [order, ascending] = target.value.split(" ");
    go(changed({ order, ascending, offset: null }));
  };
  const kinds = [
    ["", "All hands"],
    ["*", "With notes"],
    ...tags.map((tag) => [tag, `Tagged ${tag}`]),
  ];
  const pick = ({ target }) => go(changed({ tag: target.value, offset: null }));
  return [
    select(ORDERS, order, { "aria-label": "Order", "data-key": "order", onchange: sort }),
    select(kinds, params.get("tag") ?? "", {
      "aria-label": "Tag",
      "data-key": "tag",
      onchange: pick,
    }),
  ];
}

function pager({ total, rows, a_page: size }, offset) {
  const turn = (label, start) =>
    linkButton(changed({ offset: start || null }), label, { "data-key": label });
  return el(
    "div.tools.pager",
    {},
    offset > 0 && turn("Previous", Math.max(0, offset - size)),
    remark(`${figure(offset + 1)} to ${figure(offset + rows.length)} of ${figure(total)}`),
    offset + size < total && turn("Next", offset + size),
  );
}

export async function listView(place, show) {
  const list = listIn(place.params);
  const [found, { tags }] = await Promise.all([ask("hands", list), ask("library")]);
  const leak = list.get("leak");
  const row = ({ hand, tags, note, loss, number, better }) => {
    const href = to(`/hand/${hand.key}`, list, { seat: hand.seat, action: number });
    const cell = (content, looks) => content && link(href, content, { tabindex: -1, ...looks });
    const result = gain(hand.big_blinds, 1);
    const marks = [
      tags.map((tag) => [el("span.chip", {}, tag), " "]),
      note && el("span", { title: note }, "✎"),
    ];
    return [
      link(href, hand.cards ? cardsIn(hand.cards) : "Unknown"),
      cell(hand.position),
      cell(hand.board && cardsIn(hand.board)),
      cell(
        hand.lines
          .filter(Boolean)
          .join(" / ")
          .replace(/(?<=\w) (?=\w)/g, ", "),
      ),
      cell(result, bySign(result)),
      ...(leak ? [cell(mendOf(leak, better))] : []),
      leak ? cell(el("b", {}, amount(loss))) : cell(marks.flat(2).some(Boolean) && marks.flat()),
      cell(hand.time.slice(0, 16).replace("T", " ")),
    ];
  };
  const headings = [
    "Hand",
    "Seat",
    "Board",
    "Play",
    "Won, bb",
    ...(leak ? ["Better", "Loss, bb"] : ["Notes"]),
    "Time",
  ];
  const looks = { minor: leak ? [1, 3, 4, 7] : [3, 5, 6], texts: [0, 1, 2, 3] };
  const drill = leak && linkButton(mistakesDrill(list, leak), "Drill these", { ".primary": true });
  show(
    found.title || "Hands",
    heading(
      found.title || "Hands",
      leak
        ? `${counted(found.total, "mistake")}, the costliest first`
        : counted(found.total, "hand"),
      drill || sorters(list, tags),
      filterBar(place),
    ),
    found.rows.length
      ? panel(
          "",
          table("Hands", headings, found.rows.map(row), looks),
          pager(found, Number(list.get("offset"))),
        )
      : panel("", remark("There are no such hands.")),
  );
}
