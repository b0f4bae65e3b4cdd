// Results: the graph, the leaks, habits, splits, starting hands and the biggest pots.

import { el, fill, select } from "../../common/dom.js";
import { changed, go, to } from "../shell/address.js";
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
import { habitsPanel, holdingPanels, profitPlot, winningsPanel } from "./figures.js";
import { filterBar, filtersIn } from "./filters.js";
import { leaksInBrief } from "./leaks.js";

const MOST_CHIPS = 5;
const TOURNAMENTS = "tournaments";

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

function tournamentsPanel(section, handsWith) {
  const {
    rows: [headings, ...rows],
    filters,
  } = section.table;
  const inPlay = { money: "tournament chips" };
  const cells = (texts, row) =>
    texts.map((text, column) =>
      link(text && handsWith(inPlay, filters[row]), el("bdi", {}, text), {
        ...(column === texts.length - 1 && bySign(text)),
        ".wraps": !column,
        tabindex: column > 0 && -1,
      }),
    );
  return panel(
    section.title,
    tiles(section.headline, handsWith(inPlay)),
    section.profits.length > 2 && profitPlot(section),
    el("div.tall", {}, table("Tournaments", headings, rows.map(cells), { minor: [1, 3, 4, 5] })),
  );
}

/** `options` are pairs of what the address holds and a label. Many would fill a phone's screen. */
function sectionChooser(options, shown) {
  if (options.length > MOST_CHIPS) {
    const onchange = ({ target }) => go(changed({ show: target.value }));
    const menu = select(options, shown, {
      "aria-label": "Whose results",
      "data-key": "show",
      onchange,
    });
    return el("div.chooser", {}, menu);
  }
  const chip = ([show, label]) =>
    el(
      "a",
      {
        href: changed({ show }),
        "aria-current": show === shown && "true",
        "data-key": `show ${show}`,
      },
      el("bdi", {}, label),
    );
  return options.length > 1 && el("nav.choice", { "aria-label": "Players" }, options.map(chip));
}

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
  const pages = section.splits.map((split) => [
    split.title,
    () => el("div.tall", {}, figureTable(split, handsWith)),
  ]);
  const leaks = leaksPanel(section, filters);
  return [
    tiles(section.headline, handsWith()),
    columns(leaks ? "wide-first.level" : "alone", winningsPanel(section), leaks),
    columns(
      "wide-last.level",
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
  const isOfPrizes = tournaments.length > 0 && place.params.get("show") === TOURNAMENTS;
  const section = isOfPrizes ? null : (sections[Number(place.params.get("show"))] ?? sections[0]);
  const isAlone = sections.length === 1 && !standings.length;
  const own = new URLSearchParams(to("", filters, isAlone ? {} : section?.filters).slice(1));
  const sectionLink = (terms) => {
    const found = sections.findIndex(
      (each) => JSON.stringify(each.filters) === JSON.stringify(terms),
    );
    return found < 0 ? !saved && to("/", filters, terms) : changed({ show: found });
  };
  const options = sections.map(({ name, money }, number) => [number, `${name}, ${money}`]);
  if (tournaments.length) options.splice(1, 0, [TOURNAMENTS, "Tournament results"]);
  const handsWith = (...terms) => to("/hands", filters, ...terms);
  const pots = results.pots.filter(
    (pot) => pot.money === section?.money && (pot.is_shared || pot.player === section.name),
  );
  const title = section?.name ?? (tournaments.length ? "Tournament results" : "Results");
  show(
    "Results",
    heading(el("bdi", {}, title), section?.summary, filterBar(place)),
    results.warnings.map((text) => el("p.notice", {}, text)),
    sectionChooser(options, section ? sections.indexOf(section) : TOURNAMENTS),
    section
      ? sectionParts(section, pots, own)
      : tournaments.map((each) => tournamentsPanel(each, handsWith)),
    !options.length && remark("No hand passes these filters."),
    !isOfPrizes && [
      standings.map((each) => panel(each.title, figureTable(each, handsWith, sectionLink))),
      results.settling && settlingPanel(results.settling),
    ],
  );
}
