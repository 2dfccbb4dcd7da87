// Lists the words under `root` that overlap another, are cut off, or stick out of their box. It measures their ink.
(root) => {
  const pen = document.createElement("canvas").getContext("2d");
  const range = new Range();
  const faults = [];
  const words = [];
  const isOutside = (ink, box, axes, slack) =>
    (axes.includes("x") && (ink.left < box.left - slack || ink.right > box.right + slack)) ||
    (axes.includes("y") && (ink.top < box.top - slack || ink.bottom > box.bottom + slack));

  const barOf = (element) =>
    element && (getComputedStyle(element).position === "sticky" ? element : barOf(element.parentElement));

  /** Returns whether the word is in sight. */
  function judge(word, ink, element) {
    let [axes, hasBox] = ["xy", false];
    for (let outer = element; outer && outer !== document.body; outer = outer.parentElement) {
      const [style, box] = [getComputedStyle(outer), outer.getBoundingClientRect()];
      if (style.display === "inline" || style.display === "contents") continue;
      if (/auto|scroll/.test(style.overflowY)) {
        if (isOutside(ink, box, "xy", 0)) {
          if (isOutside(ink, box, "x", 1) && !outer.matches(".table-scroll, .tabs")) faults.push(`too wide: ${word}`);
          return false;
        }
        axes = "";
      } else if (style.overflowY !== "visible") {
        // A long nickname may end in an ellipsis, but no letter may lose its accent.
        const isName = element.closest("bdi, .nickname, [translate=no]");
        if (isName && ((ink.top + ink.bottom) / 2 > box.bottom || isOutside(ink, box, "x", 1))) return false;
        if (isOutside(ink, box, axes, 0.5)) return !faults.push(`clipped: ${word}`);
        hasBox = true;
      } else if (!hasBox && (style.backgroundColor !== "rgba(0, 0, 0, 0)" || outer.matches("button, td, th"))) {
        hasBox = true;
        if (isOutside(ink, box, axes, 1)) faults.push(`out of its box: ${word}`);
      }
    }
    if (axes && (ink.left < -1 || ink.right > document.documentElement.clientWidth + 1)) faults.push(`off the screen: ${word}`);
    return true;
  }

  for (const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const [node, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (element.closest(".visually-hidden, .skip-link, svg, select, textarea")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
    if (fontSize === "0px") continue;
    pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (new Set(pieces.map(({ top }) => top)).size > 1 && /^[-+−]?\d+$/.test(word)) faults.push(`broken: ${word}`);
      const size = pen.measureText(word);
      for (const { left, right, top } of pieces) {
        const baseline = top + size.fontBoundingBoxAscent;
        const ink = { left, right, top: baseline - size.actualBoundingBoxAscent, bottom: baseline + size.actualBoundingBoxDescent };
        if (judge(word, ink, element)) words.push({ word, node, bar: barOf(element), ...ink });
      }
    }
  }

  words.forEach((one, order) => {
    for (const other of words.slice(order + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      // What scrolls passes under a bar that stays in sight.
      if (one.node !== other.node && one.bar === other.bar && across > 1 && down > 1) faults.push(`overlap: ${one.word} and ${other.word}`);
    }
  });
  return { words: words.length, faults: [...new Set(faults)] };
};
