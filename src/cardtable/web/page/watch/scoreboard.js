// The large score of a final. It depends only on where the stepper is, however it came there.

import { el, figure } from "../common/dom.js";

export function scoreboard({ names, scores, unit, champion, how, honour }, { place, at, last }) {
  const games = scores.length - 1;
  const finished = place + (at === last ? 1 : 0);
  const isOver = finished === games;
  const side = (name, number) =>
    el("div.side", { ".champion": isOver && name === champion }, [
      el("b", {}, figure(scores[finished][number])),
      el("bdi", {}, name),
    ]);
  return [
    side(names[0], 0),
    el("p", {}, `Game ${figure(place + 1)} of ${figure(games)}`, el("small", {}, unit)),
    side(names[1], 1),
    isOver && el("h2", {}, `${honour ?? "Champion"}: `, el("bdi", {}, champion), how && `, ${how}`),
  ];
}
