// Work in the background: the tray that shows it on every view, and waiting for it.

import { button, byId, el, fill, percent } from "../../common/dom.js";
import { ask, call } from "./api.js";
import { complaining } from "./parts.js";

const EVERY = 700;
const WORDS = { waiting: "waiting for its turn", stopping: "stopping" };

const rows = new Map();
let timer;

export const isOver = (job) => ["done", "stopped", "failed"].includes(job.state);

export const stopJob = complaining((id) => call(`jobs/${id}/stop`, {}, null));

/** A bar with a button that stops the job. It is updated in place, so that it can be pressed. */
export function jobBar(job, title = el("b", {}, job.title)) {
  const [bar, words] = [el("progress", { "aria-label": job.title }), el("small")];
  const stopper = button("Stop", () => stopJob(job.id), { ".quiet": true });
  const node = el(
    "div.job",
    { "data-job": job.id },
    el("span", {}, title, " ", words),
    bar,
    stopper,
  );
  node.update = ({ state, share, detail }) => {
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    words.textContent = WORDS[state] ?? (detail || (share === null ? "" : percent(share, 0)));
    stopper.disabled = state === "stopping";
  };
  node.update(job);
  return node;
}

/** The tray leaves out a job that the view is showing itself. */
export async function watchJobs() {
  clearTimeout(timer);
  const jobs = await call("jobs").catch(() => []);
  const elsewhere = jobs.filter(({ id }) => !document.querySelector(`main [data-job="${id}"]`));
  for (const [id, row] of rows) {
    if (elsewhere.some((job) => job.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const job of elsewhere) {
    if (!rows.has(job.id)) {
      const row = jobBar(job, el("a", { href: `#${job.address}` }, job.title));
      rows.set(job.id, byId("jobs").appendChild(row));
    }
    rows.get(job.id).update(job);
  }
  clearTimeout(timer);
  if (jobs.length) timer = setTimeout(watchJobs, EVERY);
}

/** The job at its end. Meanwhile its bar is in `holder`. With `call` it outlasts the view. */
export async function finished(started, holder, { onNews, asking = ask } = {}) {
  let job = started;
  if (!isOver(job)) {
    const bar = jobBar(job);
    fill(holder, bar);
    watchJobs();
    while (!isOver(job)) {
      bar.update(job);
      onNews?.(job);
      job = await asking(`jobs/${job.id}`);
    }
    bar.remove();
  }
  if (job.error) throw new Error(job.error);
  return job;
}

/** A job's result. If it takes a while, `showWaiting` is given the place of its bar. */
export async function resultOf(job, showWaiting) {
  const holder = el("div.panel");
  if (!isOver(job)) showWaiting(holder);
  const { result } = await finished(job, holder);
  if (!result) throw new Error("It was stopped. Reload the page to begin again.");
  return result;
}
