// Times that count down by themselves.

const counts = new Map();

/** `show` is given the whole seconds until `deadline`, now and for as long as `node` is there. */
export function countDown(node, deadline, show) {
  const update = () => show(Math.max(0, Math.ceil((deadline - performance.now()) / 1000)));
  counts.set(node, update);
  update();
  return node;
}

export const minutes = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

setInterval(() => {
  for (const [node, update] of counts) {
    if (node.isConnected) update();
    else counts.delete(node);
  }
}, 250);
