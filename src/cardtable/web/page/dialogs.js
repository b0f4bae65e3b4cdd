// The invitation, the rules and the list of seats.

import { button, byId, el, openDialog, refresh, select } from "./dom.js";

export function showInvitation(table, link) {
  const address = el("input", { value: link, readonly: true, "aria-label": "Invitation link" });
  const copy = button("Copy", async () => {
    address.select();
    // Pages without HTTPS have no clipboard object.
    await (navigator.clipboard?.writeText(link).catch(() => {}) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  const isPrivate = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  openDialog(
    "Invite friends",
    el("img.qr", { src: `/api/tables/${table}/qr.svg`, alt: "The link as a QR code" }),
    el("div.row", {}, address, copy),
    el("p.aside", {}, "Anyone with this link can take a free seat, or watch."),
    isPrivate &&
      el("p.aside", {}, "It works only on this machine. For others, serve with --host 0.0.0.0."),
  );
}

export function showRules({ title, rules }) {
  openDialog(
    title,
    rules.split(/\n\s*\n/).map((paragraph) => el("p", {}, paragraph)),
  );
}

export function showSeats() {
  openDialog("Seats", el("ol", { id: "seats" }));
}

function seatControls(chair, player, state, welcome, send) {
  const isHost = state.you !== null && state.you === state.host;
  const sends = (message) => () => send(message);
  if (!player) {
    const bots = [["", "Add a bot…"], ...welcome.bots.map((bot) => [bot, bot])];
    const onchange = ({ target }) => send({ type: "seat_bot", chair, bot: target.value });
    return isHost && select(bots, "", { "aria-label": `Bot for seat ${chair + 1}`, onchange });
  }
  if (chair === state.you) {
    const out = player.status === "in";
    return [
      welcome.runs_on && button(out ? "Sit out" : "I'm back", sends({ type: "sit_out", out })),
      button("Leave", sends({ type: "leave" })),
    ];
  }
  const isAway = player.status === "away" || (player.status === "out" && !player.online);
  const named = { "aria-label": `Remove ${player.name}` };
  return (
    isHost && (player.bot || isAway) && button("Remove", sends({ type: "leave", chair }), named)
  );
}

/** Keeps the list up to date for as long as it is open. */
export function drawSeats(state, welcome, send) {
  if (!byId("seats")) return;
  const chairs = Array.from({ length: state.chairs }, (_, chair) =>
    state.players.find((player) => player.chair === chair),
  );
  function line(player, chair) {
    const role = player?.bot ? `${player.bot} bot` : chair === state.host && "host";
    const who = el(
      "span",
      {},
      el("bdi", {}, player?.name ?? "Empty"),
      role && el("small", {}, role),
    );
    return el("li.row", {}, who, seatControls(chair, player, state, welcome, send));
  }
  const facts = chairs.map((player) => player && [player.name, player.status, player.online]);
  refresh(byId("seats"), [facts, state.you, state.host], () => chairs.map(line));
}
