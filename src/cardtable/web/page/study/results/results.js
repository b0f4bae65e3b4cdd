// Results: the graph, the leaks, habits, splits, starting hands and the biggest pots.

import { el, fill } from "../../common/dom.js";
import { changed, to } from "../shell/address.js";
import { ask, saved } from "../shell/api.js";
import {
  bySign,
  cardsIn,
  columns,
  heading,
  link,
  panel,
  remark,
  table,
  tabs,
  trouble,
} from "../shell/parts.js";
import { welcome } from "./adding.js";
import { habitsPanel, holdingPanels, winningsPanel } from "./figures.js";
import { filterBar, filtersIn } from "./filters.js";
import { leaksInBrief } from "./leaks.js";

// What the last columns of a table of figures add to its row's filters.
const OF_COLUMN = { VPIP: { did: "vpip" }, PFR: { did: "pfr" }, "3-bet": { did: "three_bet" } };

function figureTable({ title, rows: [headings, ...rows], filters }, handsWith, nameLink) {
  const cell = (row) => (text, column) => {
    const narrower = OF_COLUMN[headings[column]];
    const href = (!column && nameLink?.(filters[row])) || handsWith(filters[row], narrower);
    const isStop = column <= Number(Boolean(nameLink)) || narrower; // Tab visits each list once.
    const looks = [2, 4].includes(column) ? bySign(text) : {};
    return link(href, el("bdi", {}, text), { ...looks, tabindex: !isStop && -1 });
  };
  const cells = rows.map((texts, row) => texts.map(cell(row)));
  return table(title, headings, cells, { minor: [3, 5, 7, 8] });
}

function settlingPanel({ payments, is_fewest: isFewest }) {
  if (!payments?.length) {
    const why = payments
      ? "Nobody owes anything."
      : "The results do not add up, so they cannot be settled.";
    return panel("Settling up", remark(why));
  }
  const rows = payments.map((row) => row.map((text) => el("bdi", {}, text)));
  return panel(
    "Settling up",
    table("Payments", ["From", "To", "Amount"], rows, { texts: [0, 1] }),
    remark(
      isFewest
        ? "No fewer payments would settle these results."
        : "Fewer payments may be possible.",
    ),
  );
}

const tiles = (rows, href) =>
  el(
    "div.tiles",
    {},
    rows.map(([title, figure, note]) =>
      link(href, [el("small", {}, title), el("b", bySign(figure), figure), el("small", {}, note)]),
    ),
  );

function potsPanel(pots, filters) {
  const isOfSeveral = new Set(pots.map((pot) => pot.player)).size > 1;
  const row = ({ key, seat, player, net, cards, position, time, where }) => {
    const href = to(`/hand/${key}`, filters, { seat, order: "size" });
    return [
      link(
        href,
        isOfSeveral
          ? [el("bdi", {}, player), " ", cardsIn(cards)]
          : cards
            ? cardsIn(cards)
            : "Unknown",
      ),
      link(href, net, bySign(net)),
      ...[position, time.slice(0, 10), where.split(/[/\\]/).at(-1)].map((text) =>
        link(text && href, text, { tabindex: -1 }),
      ),
    ];
  };
  const headings = ["Hand", "Result", "Position", "Day", "Where"];
  return panel(
    "The biggest pots",
    table("The biggest pots", headings, pots.map(row), { minor: [4], texts: [0, 4] }),
  );
}

/** They take longer than the rest, so they come when they are ready. */
function leaksPanel(section, filters) {
  if (saved ? !saved.answers.leaks : filters.has("pool")) return null;
  const body = el("div.pile", {}, remark("Comparing with the solver…"));
  const isOwn = ({ name, money }) => name === section.name && money === section.money;
  ask("leaks", filters).then(
    (everyone) => fill(body, leaksInBrief(everyone.find(isOwn), filters)),
    (error) => fill(body, trouble(error)),
  );
  return panel("Leaks, by big blinds lost", body);
}

function sectionParts(section, pots, filters) {
  const handsWith = (...terms) => to("/hands", filters, ...terms);
  const pages = section.splits.map((split) => [split.title, () => figureTable(split, handsWith)]);
  const leaks = leaksPanel(section, filters);
  return [
    tiles(section.headline, handsWith()),
    columns(leaks ? "wide-first.level" : "alone", winningsPanel(section), leaks),
    columns(
      "wide-last.level.tall",
      habitsPanel(section.habits, handsWith),
      pages.length > 0 && panel("Split by", tabs("Split by", "by", pages)),
    ),
    section.holdings.length > 0 && columns("even", holdingPanels(section.holdings, handsWith)),
    pots.length > 0 && potsPanel(pots, filters),
  ];
}

export async function resultsView(place, show) {
  const filters = filtersIn(place.params);
  const results = await ask("results", filters);
  const { sections, standings, tournaments } = results;
  if (!results.seen && !tournaments.length) return show("Welcome", welcome());
  const section = sections[Number(place.params.get("show"))] ?? sections[0];
  const isAlone = sections.length === 1 && !standings.length;
  const own = new URLSearchParams(to("", filters, isAlone ? {} : section?.filters).slice(1));
  const sectionLink = (terms) => {
    const found = sections.findIndex(
      (each) => JSON.stringify(each.filters) === JSON.stringify(terms),
    );
    return found < 0 ? !saved && to("/", filters, terms) : changed({ show: found });
  };
  const other = (each, number) =>
    el(
      "a",
      {
        href: changed({ show: number }),
        "aria-current": each === section && "true",
        "data-key": `player ${number}`,
      },
      el("bdi", {}, `${each.name}, ${each.money}`),
    );
  const handsWith = (...terms) => to("/hands", filters, ...terms);
  const pots = results.pots.filter((pot) => pot.money === section?.money);
  const prizes = tournaments.map((each) => panel(each.title, tiles(each.rows)));
  const isForPrizes = section?.money.startsWith("tournament"); // Then chips matter less.
  show(
    "Results",
    heading(el("bdi", {}, section?.name ?? "Results"), section?.summary, filterBar(place)),
    results.warnings.map((text) => el("p.notice", {}, text)),
    sections.length > 1 && el("nav.choice", { "aria-label": "Players" }, sections.map(other)),
    isForPrizes && prizes,
    section
      ? sectionParts(section, pots, own)
      : !tournaments.length && remark("No hand passes these filters."),
    standings.map((each) => panel(each.title, figureTable(each, handsWith, sectionLink))),
    results.settling && settlingPanel(results.settling),
    !isForPrizes && prizes,
  );
}
