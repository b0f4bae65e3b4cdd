// A word of trouble. It floats above any dialog, however the page is scrolled.

import { byId } from "./dom.js";

const toast = byId("toast");
let fading;

/** It stays until the next. */
export function warn(text) {
  clearTimeout(fading);
  toast.textContent = text;
  toast.togglePopover?.(false);
  if (text) toast.togglePopover?.(true);
}

export function complain(text) {
  warn(text);
  fading = setTimeout(() => warn(""), 5000);
}
