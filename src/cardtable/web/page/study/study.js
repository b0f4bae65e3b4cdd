// The study app: which view each address shows.

import { closeDialog } from "../common/dialog.js";
import { byId, el, fill } from "../common/dom.js";
import { onKey } from "../common/keys.js";
import { drillView } from "./drills/drill.js";
import { drillsView } from "./drills/drills.js";
import { handView, leaveHand } from "./hand/hand.js";
import { addView, takeDrops } from "./results/adding.js";
import { filterBar, filtersIn } from "./results/filters.js";
import { leaksView } from "./results/leaks.js";
import { listView } from "./results/list.js";
import { resultsView } from "./results/results.js";
import { here, to } from "./shell/address.js";
import { leaveView, saved, takeSecret } from "./shell/api.js";
import { watchJobs } from "./shell/jobs.js";
import { heading, link, trouble } from "./shell/parts.js";
import { chartsView } from "./solver/charts.js";
import { equityView } from "./solver/equity.js";
import { flopsView } from "./solver/flops.js";
import { pushFoldView } from "./solver/push-fold.js";
import { setupView } from "./solver/setup.js";
import { treeView } from "./solver/tree.js";

// By the first part of an address: its view, and the part of the app that it belongs to.
const VIEWS = new Map([
  ["", [saved?.tree ? treeView : resultsView, "Results"]],
  ["leaks", [leaksView, "Leaks"]],
  ["hands", [listView, "Hands"]],
  ["hand", [handView, "Hands"]],
  ["add", [addView, "Add"]],
  ["setup", [setupView, "Solver"]],
  ["solver", [treeView, "Solver"]],
  ["flops", [flopsView, "Solver"]],
  ["charts", [chartsView, "Solver"]],
  ["push-fold", [pushFoldView, "Solver"]],
  ["equity", [equityView, "Solver"]],
  ["drills", [drillsView, "Drills"]],
  ["drill", [drillView, "Drills"]],
]);
const FILTERED = ["Results", "Leaks", "Hands"];

const main = byId("view");
let shownPath = null;

function drawParts(current, params) {
  const filters = FILTERED.includes(current) ? filtersIn(params) : {};
  const addresses = {
    Results: to("/", filters),
    Leaks: to("/leaks", filters),
    Hands: to("/hands", filters),
    Solver: to("/setup"),
    Drills: to("/drills"),
    Add: to("/add"),
  };
  const parts = saved ? [[saved.title, to("/")]] : Object.entries(addresses);
  const part = ([name, href]) =>
    el("a", { href, "aria-current": name === current && "page", ".add": name === "Add" }, name);
  fill(byId("parts"), parts.map(part));
}

/** Within one view the page stays where it is, and the focus stays with the same control. */
function show(title, ...content) {
  const { path } = here();
  const key = document.activeElement.dataset?.key;
  main.classList.remove("busy");
  document.title = `${title} · cardtable`;
  fill(main, content);
  if (path !== shownPath) scrollTo(0, 0);
  const twin = path === shownPath && key && main.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const start = twin || main.querySelector("[data-start]") || main.querySelector("h1");
  if (shownPath !== null) start?.focus({ preventScroll: true });
  shownPath = path;
}

async function lost() {
  throw new Error("There is no view at this address.");
}

async function open() {
  takeSecret();
  leaveView();
  leaveHand();
  closeDialog();
  const place = here();
  const [view, part] = VIEWS.get(place.parts[0] ?? "") ?? [lost];
  drawParts(part, place.params);
  main.classList.add("busy");
  try {
    await view(place, show);
  } catch (error) {
    const hasFilters = FILTERED.includes(part) && !saved && filtersIn(place.params).size > 0;
    show(
      "Trouble",
      heading("This cannot be shown", "", hasFilters && filterBar(place)),
      trouble(error),
      error.status !== 401 && link(to("/"), "Go to the first page"),
    );
  }
}

onKey(({ key, target, repeat }) => {
  const control =
    !target.matches("select") && main.querySelector(`[data-hotkey="${CSS.escape(key)}" i]`);
  if (!control || repeat) return false;
  control.closest(".settling")?.classList.remove("settling"); // A key is no stray tap.
  control.click();
  return true;
});
addEventListener("hashchange", open);
open();
if (!saved) {
  takeDrops();
  watchJobs();
}
