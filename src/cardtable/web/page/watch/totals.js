// What the players have won in the games that were seen to their end: money, or else games.

import { capital, signed } from "../common/dom.js";

const seen = new Map();

export function countGame(number, { steps, money, nets }) {
  const { seats, winners } = steps.at(-1).picture;
  const gain = (seat) => (money ? nets[seat] : Number(winners.includes(seat)));
  // A bot that had several seats has won the game once.
  const add = money ? (one, other) => one + other : Math.max;
  const gains = new Map();
  for (const [seat, { name }] of seats.entries()) {
    gains.set(name, add(gains.get(name) ?? 0, gain(seat)));
  }
  seen.set(number, { money, gains });
}

function written(amount, money) {
  if (!money) return amount;
  const cents = Math.round(100 * amount);
  if (money.endsWith("chips") && cents % 100 === 0) return signed(cents / 100 || 0);
  return (cents / 100).toLocaleString("en", {
    minimumFractionDigits: 2,
    signDisplay: "exceptZero",
  });
}

/** No two kinds of money are added together, so each has its column. */
export function totals(names, { money: present }) {
  const games = [...seen.values()];
  const kinds = [...new Set([present, ...games.map((game) => game.money)])];
  const total = (name, kind) =>
    games.reduce((sum, { money, gains }) => sum + ((money === kind && gains.get(name)) || 0), 0);
  const row = (name) => ({ name, cells: kinds.map((kind) => written(total(name, kind), kind)) });
  return {
    headings: ["Player", ...kinds.map((kind) => capital(kind || "games won"))],
    rows: [...new Set(names)].sort().map(row),
  };
}
