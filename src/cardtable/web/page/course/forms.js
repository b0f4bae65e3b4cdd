// The forms of a course's pages. A refusal is shown beside its form, and success loads the page anew.

import { fetched } from "../common/server.js";

async function send(form) {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) address.searchParams.set(name, value);
  const body = form.querySelector("[type=file]")?.files[0];
  if (body) {
    await fetched(new URL(`room?size=${body.size}`, address));
    address.searchParams.set("name", body.name);
  }
  await fetched(address, { method: "POST", body });
  form.reset();
  location.reload();
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.question && !confirm(form.dataset.question)) return;
  const [button, output] = [form.querySelector("button"), form.querySelector("output")];
  button.disabled = true;
  output.textContent = "";
  await send(form).catch(({ message }) => {
    output.textContent = message;
    button.disabled = false;
  });
});

/** Until something of the student's has left the queue. A file that they have chosen is not lost. */
async function watchQueue({ waiting, ask }) {
  const now = await fetched(ask).catch(() => waiting);
  const isChoosing = document.querySelector("[type=file]").files.length > 0;
  if (Number(now) !== Number(waiting) && !isChoosing) location.reload();
  else setTimeout(watchQueue, 1000, { waiting, ask });
}

const queue = document.getElementById("verdict")?.dataset;
if (Number(queue?.waiting)) setTimeout(watchQueue, 500, queue);
