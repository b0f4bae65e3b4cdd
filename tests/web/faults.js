// What would make the table hard to read: things that cover each other, are cut off, or are tiny.
() => {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((n) => n.offsetWidth);
  const name = (node) => `${node.className} "${node.ariaLabel ?? node.textContent}"`;
  const box = (node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const clipped = node.closest(".held")?.getBoundingClientRect().bottom ?? bottom;
    return { left, right, top, bottom: Math.min(bottom, clipped) };
  };
  const things = all("#felt :is(.card:not(.back), .plate, .tag, .chips, .note), #hand, #status:not(.unseen), #awards, .prompt > *");
  const family = (node) => node.closest(".seat") ?? node;
  for (const [place, one] of things.entries()) {
    if (box(one).left < -1 || box(one).right > innerWidth + 1) found.push(`${name(one)} sticks out`);
    for (const other of things.slice(place + 1)) {
      if (family(one) === family(other) || !one.closest("#felt, #top")) continue;
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const slack = other.id === "hand" ? 8 : 3;
      if (across > 3 && down > slack) found.push(`${name(one)} meets ${name(other)}`);
    }
  }
  for (const node of all(".counts, .tag, main button:not(.card), #awards li, #words, .ledger td")) {
    const isCut = node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 3;
    if (isCut) found.push(`${name(node)} is cut off`);
  }
  for (const node of all("#felt :is(b, bdi, .tag, .chips, .note)")) {
    if (parseFloat(getComputedStyle(node).fontSize) < 10) found.push(`${name(node)} is tiny`);
  }
  for (const node of all("#status:not(.unseen), #words, .told, #awards, .ledger, #seats")) {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (texts.currentNode.parentElement.closest(".unseen")) continue;
      for (const word of texts.currentNode.data.matchAll(/\p{L}{2,20}/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((each) => Math.round(each.top)));
        if (lines.size > 1) found.push(`"${word[0]}" is broken`);
      }
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
  return found;
}
