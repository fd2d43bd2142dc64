// Measure a picture as the browser draws it. Tiles are numbered in the order of the document.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const onPage = (shape, x, y) => new DOMPoint(x, y).matrixTransform(shape.getScreenCTM());
  const placed = (shape) => ({
    shape, box: shape.getBoundingClientRect(), back: shape.getScreenCTM().inverse(),
  });
  const covers = ({ shape, box, back }, point) => {
    const { x, y } = point, slack = 12;
    if (x < box.left - slack || x > box.right + slack) return false;
    if (y < box.top - slack || y > box.bottom + slack) return false;
    const own = point.matrixTransform(back);
    return shape.matches(".bk-shaft, .bk-rails") ? shape.isPointInStroke(own) : shape.isPointInFill(own);
  };
  const felt = document.querySelector(".bk-felt").getBoundingClientRect();
  const tiles = all(".bk-tile").map(placed);
  const nearest = ({ x, y }) => {
    const far = tiles.map(({ box }) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y));
    return far.indexOf(Math.min(...far));
  };

  const lines = [], crossed = [];
  for (const arrow of all(".bk-arrow")) {
    if (arrow.getBoundingClientRect().top > felt.bottom) continue; // a sample in the key
    const shaft = arrow.querySelector(".bk-shaft"), head = arrow.querySelector(".bk-head");
    const points = [], length = shaft?.getTotalLength() ?? -1;
    for (let far = 0; far < length + 4 && shaft; far += 4) {
      const { x, y } = shaft.getPointAtLength(far);
      points.push(onPage(shaft, x, y));
    }
    if (head) points.push(onPage(head, head.getBBox().x, 0), onPage(head, 0, 0));
    const ends = [nearest(points[0]), nearest(points.at(-1))];
    lines.push({ ends, css: arrow.getAttribute("class"), isArrow: Boolean(head) });
    tiles.forEach((tile, number) => {
      if (!ends.includes(number) && points.some((p) => covers(tile, p))) crossed.push([...ends, number]);
    });
  }

  // The ink of some words is as wide as their box, and three quarters of their size high.
  const texts = all("text").filter((text) => text.textContent.trim()).map((text) => {
    const { x, y, width, height } = text.getBBox(), size = Number(text.getAttribute("font-size"));
    const points = [];
    for (let across = x + 1; across < x + width - 0.5; across += 2) {
      for (const up of [-0.37, 0, 0.37]) points.push(onPage(text, across, y + height / 2 + up * size));
    }
    return { text, points };
  });
  const marks = all(".bk-shaft, .bk-rails, .bk-head, .bk-token, .bk-pill, .bk-face, .bk-burst, .bk-seed").map(placed);
  const backing = (text) => text.parentNode.querySelector(":scope > :is(.bk-pill, .bk-token, .bk-face)");
  const covered = [];
  for (const { text, points } of texts) {
    for (const mark of marks) {
      const isUnder = mark.shape.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (backing(text) && (isUnder || text.parentNode.contains(mark.shape))) continue;
      if (points.some((point) => covers(mark, point))) {
        covered.push(`${mark.shape.getAttribute("class")} over ${text.textContent}`);
      }
    }
  }
  const sheet = document.querySelector("svg").getBoundingClientRect();
  const outside = texts.filter(({ points }) => points.some(({ x }) => x < sheet.left || x > sheet.right));
  return {
    lines, crossed, covered,
    cutOff: outside.map(({ text }) => text.textContent),
    words: texts.map(({ text }) => text.textContent),
  };
}
