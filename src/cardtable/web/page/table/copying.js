// Copying what a field holds.

import { button } from "../common/dom.js";

/** Pages without HTTPS have no clipboard object, and any browser may refuse. */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** If that fails, `outcome` says so. */
export function copyButton(field, outcome) {
  const copier = button("Copy", async () => {
    const isCopied = await copy(field);
    copier.textContent = isCopied ? "Copied" : "Copy";
    outcome.textContent = isCopied ? "" : "This browser would not copy it. Copy it by hand.";
  });
  return copier;
}
