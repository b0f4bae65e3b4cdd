// Where the seats go, clockwise from the viewer's, in percent of the felt.

// On a narrow screen they keep to the edges, and leave a band across the middle for the cards.
const SIDE_SEATS = [0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 3];
const SIDE_ROWS = [[], [36], [72, 31], [82, 65, 32]];
const TOP_COLUMNS = [[], [50], [31, 69], [20, 50, 80]];

function narrow(count, middleIsFree) {
  const rows = middleIsFree && SIDE_SEATS[count] === 1 ? [50] : SIDE_ROWS[SIDE_SEATS[count]];
  const columns = TOP_COLUMNS[count - 1 - 2 * rows.length];
  const towardsMiddle = (y) => y + (y > 50 ? -1 : 1);
  return [
    { x: 50, y: 93, frontX: 50, frontY: middleIsFree ? 70 : 78 },
    ...rows.map((y) => ({ x: 12, y, frontX: 33, frontY: towardsMiddle(y) })),
    ...columns.map((x) => ({
      x,
      y: 11,
      frontX: 50 + (x - 50) * 0.6,
      frontY: middleIsFree ? 31 : 25,
    })),
    ...rows.toReversed().map((y) => ({ x: 88, y, frontX: 67, frontY: towardsMiddle(y) })),
  ];
}

function wide(count, middleIsFree) {
  const [reachX, reachY] = middleIsFree ? [count > 5 ? 26 : 17, 17] : [29, 23];
  const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.8;
  return Array.from({ length: count }, (_, place) => {
    const angle = (2 * Math.PI * place) / count;
    const [across, down] = [squared(-Math.sin(angle)), squared(Math.cos(angle))];
    const [x, y] = [50 + 42 * across, 53 + 39 * down];
    return { x, y, frontX: 50 + reachX * across, frontY: 52 + reachY * down };
  });
}

/** For each place, the CSS variables of its seat and of what lies before it. */
export function places(count, middleIsFree) {
  const wides = wide(count, middleIsFree);
  const variables = (x, y, wideX, wideY) => ({
    "--x": `${x}%`,
    "--y": `${y}%`,
    "--wide-x": `${wideX.toFixed(1)}%`,
    "--wide-y": `${wideY.toFixed(1)}%`,
  });
  return narrow(count, middleIsFree).map((near, place) => ({
    seat: variables(near.x, near.y, wides[place].x, wides[place].y),
    front: variables(near.frontX, near.frontY, wides[place].frontX, wides[place].frontY),
  }));
}
