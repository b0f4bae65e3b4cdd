// Adding hands: files and folders that are dropped or chosen, and text that is pasted.

import { button, counted, el, figure, fill } from "../../common/dom.js";
import { go, here, to } from "../shell/address.js";
import { ask, call } from "../shell/api.js";
import { finished, stopJob } from "../shell/jobs.js";
import {
  columns,
  complaining,
  heading,
  link,
  linkButton,
  panel,
  remark,
  sentence,
  stack,
} from "../shell/parts.js";

const MOST_PROBLEMS = 20;
const LIKELY = /\.(txt|csv|tsv|log|xml|zip|phh|phhs|jsonl|ndjson)$/i; // In a folder.

const outcome = el("div.panel", { role: "status" }); // It outlasts the view, as the work does.
let queue = Promise.resolve();

const paths = new WeakMap(); // Of the files in a folder that was dropped.

async function addOne(file, most, onNews) {
  const name = paths.get(file) ?? (file.webkitRelativePath || file.name);
  if (file.size > most) {
    const limit = `${figure(most / 2 ** 20)} MB`;
    throw new Error(`${name} is over ${limit}: add it with cardtable import`);
  }
  return finished(await call("files", { name }, file), stack(), {
    onNews,
    asking: call,
  });
}

async function addAll(files) {
  const total = { added: 0, tournaments: 0, known: 0, problems: [], notices: [] };
  const { upload_bytes: most } = await call("library");
  let isStopped = false;
  const [count, bar] = [el("b"), el("progress", { max: files.length, "aria-label": "Reading" })];
  const stop = button("Stop", () => (isStopped = true), { ".quiet": true });
  const row = el("div.job", {}, count, bar, stop);
  fill(outcome, row);
  for (const [done, file] of files.entries()) {
    bar.value = done;
    fill(count, `Reading file ${done + 1} of ${files.length}`);
    const onNews = ({ id, share }) => {
      [row.dataset.job, bar.value] = [id, done + share];
      if (isStopped) stopJob(id);
    };
    try {
      const { state, result } = await addOne(file, most, onNews);
      isStopped ||= state === "stopped";
      for (const count of ["added", "tournaments", "known"]) total[count] += result?.[count] ?? 0;
      total.problems.push(...(result?.problems ?? []));
      total.notices.push(...(result?.notices ?? []));
    } catch (error) {
      total.problems.push(error.message);
    }
    if (isStopped) break;
  }
  const { added, tournaments, known, problems, notices } = total;
  const news = [
    (added > tournaments || !added) && counted(added - tournaments, "new hand"),
    tournaments > 0 && counted(tournaments, "tournament"),
  ];
  const words = [
    isStopped && "Stopped.",
    `Added ${news.filter(Boolean).join(" and ")}.`,
    known > 0 && `The library had ${figure(known)} already.`,
    problems.length > 0 && `${counted(problems.length, "problem")}:`,
  ];
  fill(
    outcome,
    el("b", {}, words.filter(Boolean).join(" ")),
    problems.slice(0, MOST_PROBLEMS).map((text) => el("p.trouble", {}, text)),
    notices.slice(0, MOST_PROBLEMS).map((text) => remark(text)),
    added + known > 0 && linkButton(to("/"), "See the results", { ".primary": true }),
  );
  const isWell = added + known > 0 && !problems.length && !isStopped;
  if (here().path === "/add") go(to(isWell ? "/" : "/add"));
}

function addFiles(files) {
  const tell = (error) => fill(outcome, el("p.trouble", {}, sentence(error)));
  if (here().path !== "/add") go(to("/add"));
  if (files.length) queue = queue.then(() => addAll(files)).catch(tell);
  else tell(new Error("There are no hand histories there"));
}

const openPasted = complaining(async (text) => go(to(`/hand/${await ask("pasted", {}, text)}`)));

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    if (!LIKELY.test(entry.name)) return [];
    const file = await new Promise((ok, fail) => entry.file(ok, fail));
    paths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const some = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (!some.length) return files;
    for (const each of some) files.push(...(await filesIn(each)));
  }
}

/** On every view. */
export function takeDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  const onDrop = async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    const found = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
    addFiles((await Promise.all(found)).flat().filter(Boolean));
  };
  addEventListener("drop", complaining(onDrop));
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.getData("text");
    if (text.trim() && !target.closest?.("input, textarea, dialog")) openPasted(text);
  });
}

function dropZone() {
  const chooser = (label, isFolder) => {
    const onchange = ({ target }) =>
      addFiles([...target.files].filter((file) => !isFolder || LIKELY.test(file.name)));
    const input = el("input.unseen", {
      type: "file",
      multiple: true,
      webkitdirectory: isFolder,
      onchange,
    });
    return el("label.button", { ".primary": !isFolder }, label, input);
  };
  return el(
    "section.drop",
    {},
    el("h2", {}, "Drop your hand histories here"),
    el("p", {}, "Files, folders or zips from your poker site. They stay on this machine."),
    el("div.row", {}, chooser("Choose files", false), chooser("Choose a folder", true)),
  );
}

function pastePanel(...more) {
  const text = el("textarea", {
    rows: 6,
    required: true,
    "aria-label": "A hand's text",
    spellcheck: "false",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    openPasted(text.value);
  };
  const form = el("form.pile", { onsubmit }, text, el("button", {}, "Open this hand"));
  return panel(
    "Or paste one hand",
    form,
    remark("If it stops at your decision, you get advice."),
    more,
  );
}

export const welcome = () => [
  heading("Study your poker", "From your own hands to a leak, to the solver's answer, to a drill"),
  columns("wide-first.level", dropZone(), pastePanel()),
  remark(
    "With no hands yet, try ",
    link(to("/charts"), "the charts"),
    ", ",
    link(to("/setup"), "the solver"),
    " or ",
    link(to("/drills"), "a drill"),
    ".",
  ),
];

export async function addView(_, show) {
  const {
    path,
    upload_bytes: most,
    refused,
    first_refused: first,
    unfinished,
  } = await ask("library");
  const pasted = unfinished.map(([key, words]) => remark(link(to(`/hand/${key}`), words)));
  const list = el(
    "details",
    {},
    el("summary", {}, `${figure(refused)} refused`),
    first.map((text) => remark(text)),
  );
  show(
    "Add hands",
    heading("Add hands", `To ${path}. A file may have up to ${figure(most / 2 ** 20)} MB.`),
    outcome,
    columns("wide-first.level", dropZone(), pastePanel(pasted)),
    refused > 0 && panel("Kept, but not counted", list),
  );
}
