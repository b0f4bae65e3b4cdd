// Where the seats go, clockwise from the viewer's.

// On a narrow screen they stand in rows, which cannot overlap. By the number of seats, these are
// the rows above the middle and the rows below it, as places from the left to the right.
// biome-ignore format: one line for each number of seats
const ROWS = [
  [[], []],
  [[], [[0]]],
  [[[1]], [[0]]],
  [[[1, 2]], [[0]]],
  [[[2], [1, 3]], [[0]]],
  [[[2, 3], [1, 4]], [[0]]],
  [[[3], [2, 4]], [[1, 5], [0]]],
  [[[3, 4], [2, 5]], [[1, 6], [0]]],
  [[[3, 4, 5], [2, 6]], [[1, 7], [0]]],
  [[[4, 5], [3, 6]], [[2, 7], [1, 0, 8]]],
  [[[4, 5, 6], [3, 7]], [[2, 8], [1, 0, 9]]],
];

// A screen that is short as well has fewer and longer rows.
// biome-ignore format: as above
const FEWER_ROWS = {
  4: [[[1, 2, 3]], [[0]]],
  5: [[[2, 3]], [[1, 0, 4]]],
  6: [[[2, 3, 4]], [[1, 0, 5]]],
  7: [[[3, 4], [2, 5]], [[1, 0, 6]]],
  8: [[[3, 4, 5], [2, 6]], [[1, 0, 7]]],
  9: [[[3, 4, 5, 6], [2, 7]], [[1, 0, 8]]],
  10: [[[3, 4, 5, 6], [2, 7]], [[1, 0, 9, 8]]],
};

export const shortScreen = matchMedia("(max-height: 620px)");

/** Rows of `places`, each with the `edge` of the table that it keeps to. */
export function rows(count) {
  const [above, below] = (shortScreen.matches && FEWER_ROWS[count]) || ROWS[count];
  return [
    above.map((places, row) => ({ places, edge: row ? "sides" : "top" })),
    below.map((places) => ({ places, edge: places.includes(0) ? "bottom" : "sides" })),
  ];
}

/** On a wide screen: the CSS variables of a seat and of what lies before it, in percent. */
export function onTheRing(place, count, middleIsFree) {
  const [reachX, reachY] = middleIsFree && count < 7 ? [count > 5 ? 26 : 17, 17] : [29, 21];
  const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.8;
  const angle = (2 * Math.PI * place) / count;
  const [across, down] = [squared(-Math.sin(angle)), squared(Math.cos(angle))];
  const at = (x, y) => ({ "--x": `${x.toFixed(1)}%`, "--y": `${y.toFixed(1)}%` });
  return {
    seat: at(50 + 42 * across, 53 + 39 * down),
    front: at(50 + reachX * across, 52 + reachY * down),
  };
}
