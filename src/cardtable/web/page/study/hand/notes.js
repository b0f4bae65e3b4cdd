// A hand's note and tags, which are kept as they are written.

import { button, el, fill } from "../../common/dom.js";
import { ask, call } from "../shell/api.js";
import { panel, sentence } from "../shell/parts.js";

const USUAL_TAGS = ["study", "bluff", "misplayed"];
const AFTER_TYPING = 500;

export function notesPanel(key, notes) {
  const text = el(
    "textarea",
    { rows: 3, maxlength: 10_000, "aria-label": "Note", placeholder: "What were you thinking?" },
    notes.note,
  );
  const [chips, state] = [
    el("div.choice", { role: "group", "aria-label": "Tags" }),
    el("p.remark", { role: "status" }),
  ];
  let { tags } = notes;
  let offered = [...new Set([...tags, ...USUAL_TAGS])];
  let saving = Promise.resolve();
  let timer;

  /** One after another, so that the last that is written is the one that stays. */
  function save() {
    timer = clearTimeout(timer);
    saving = saving
      .then(() => call(`hands/${key}/notes`, {}, { note: text.value, tags }, { keepalive: true }))
      .then(() => "Saved.", sentence)
      .then((words) => fill(state, words));
  }
  function toggle(tag) {
    tags = tags.includes(tag) ? tags.filter((each) => each !== tag) : [...tags, tag];
    save();
  }
  function drawTags(more = []) {
    offered = [...new Set([...offered, ...more])];
    const chip = (tag) => {
      const press = ({ target }) => {
        toggle(tag);
        target.setAttribute("aria-pressed", tags.includes(tag));
      };
      return button(tag, press, { "aria-pressed": String(tags.includes(tag)) });
    };
    fill(chips, offered.map(chip));
  }

  const typed = el("input", {
    maxlength: 30,
    required: true,
    "aria-label": "A new tag",
    placeholder: "A new tag",
  });
  function onsubmit(event) {
    event.preventDefault();
    const tag = typed.value.trim().toLowerCase().replace(/\s+/g, " ");
    if (tag && !tags.includes(tag)) toggle(tag);
    drawTags(tags);
    typed.value = "";
  }
  text.addEventListener("input", () => {
    clearTimeout(timer);
    fill(state);
    timer = setTimeout(save, AFTER_TYPING);
  });
  text.addEventListener("change", save);
  window.onpagehide = () => timer && save();
  drawTags();
  ask("library").then(
    (library) => drawTags(library.tags.slice(0, 12)),
    (error) => fill(state, sentence(error)),
  );
  return panel(
    "Notes",
    text,
    chips,
    el("form.row", { onsubmit }, typed, el("button", {}, "Tag")),
    state,
  );
}
