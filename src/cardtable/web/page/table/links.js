// The links that lead to a table and to one's seat.

import { openDialog } from "../common/dialog.js";
import { el } from "../common/dom.js";
import { copyButton } from "./copying.js";
import { seatLink } from "./identity.js";

const note = (text) => el("p.aside", {}, text);

function linkToCopy(link, label) {
  const address = el("input", { value: link, readonly: true, "aria-label": label });
  const outcome = el("p.trouble", { role: "status" });
  const isPrivate = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  return [
    el("div.row", {}, address, copyButton(address, outcome)),
    outcome,
    isPrivate && note("It works only on this machine. For others, serve with --host 0.0.0.0."),
  ];
}

const qrCode = (src) => el("img.qr", { src, alt: "The link as a QR code" });

export function showInvitation({ id, welcome }) {
  openDialog(
    "Invite friends",
    qrCode(`/api/tables/${id}/qr.svg`),
    linkToCopy(welcome.link, "Invitation link"),
    note("Anyone with this link can take a free seat, or watch."),
  );
}

export async function showSeatLink(table) {
  const image = await (await table.request("qr.svg")).blob();
  openDialog(
    "Use another device",
    el("p", {}, "This link opens your own seat and shows your cards. Give it to nobody else."),
    qrCode(URL.createObjectURL(image)),
    linkToCopy(seatLink(table.welcome), "Link to your seat"),
  );
}
