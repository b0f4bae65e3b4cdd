// Asking the server. A saved file holds its answers itself.

import { byId } from "../../common/dom.js";
import { fetched } from "../../common/server.js";
import { query } from "./address.js";

const SECRET = "cardtable.study";

export const saved = byId("saved") && JSON.parse(byId("saved").textContent);

let token = "";
let visit = 0;

/** It comes in the link. The browser keeps it for this port alone, for reloads and new tabs. */
export function takeSecret() {
  const given = location.hash.match(/^#key=([\w-]+)/)?.[1];
  if (given) history.replaceState(null, "", "#/");
  token = given ?? token;
  try {
    if (given) localStorage.setItem(SECRET, given);
    token = localStorage.getItem(SECRET) ?? token;
  } catch {
    // Storage is off, so it lasts only as long as the page.
  }
}

/** With a `body` it is a POST. A file goes as it is, and all else as JSON. */
export async function call(path, params, body, options) {
  if (saved) {
    if (Object.hasOwn(saved.answers, path)) return saved.answers[path];
    throw new Error("That is not in this file. Run cardtable study for the rest.");
  }
  const sending = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  return fetched(`/api/${path}${query(params)}`, {
    token,
    ...options,
    ...(body !== undefined && sending),
  });
}

export const leaveView = () => visit++;

/** It settles only while the present view is shown, so that none draws over a later one. */
export function whileShown(promise) {
  const asked = visit;
  return new Promise((resolve, reject) => {
    promise.then(
      (value) => asked === visit && resolve(value),
      (error) => asked === visit && reject(error),
    );
  });
}

export const ask = (path, params, body) => whileShown(call(path, params, body));

export const post = (path, params, body = null) => ask(path, params, body);

export const pause = (milliseconds) =>
  whileShown(new Promise((resolve) => setTimeout(resolve, milliseconds)));
