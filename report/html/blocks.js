/* A BPEL process as nested blocks with link arrows. */

const TONES = {
  receive: "inbound", onMessage: "inbound", onEvent: "inbound", reply: "outbound", invoke: "outbound",
  throw: "abrupt", rethrow: "abrupt", exit: "abrupt", terminate: "abrupt",
  compensate: "abrupt", compensateScope: "abrupt",
};
const UNSOUND_RULES = new Set(["deadlock", "livelock", "improper-completion"]);
const FEW_LINKS = 24; /* so many get their names, and keep clear of cards */
const BENDS = [0, 60, -60, 130, -130];
const LABEL_HEIGHT = 11;

function curveThrough(points) {
  return points.map(([x, y], index) => {
    if (index === 0) return `M${x},${y}`;
    const [lastX, lastY] = points[index - 1], middle = (lastY + y) / 2;
    return `C${lastX},${middle} ${x},${middle} ${x},${y}`;
  }).join("");
}

/* From the bottom of one box to the top of the other, through the cells kept free for it. */
function downwardRoute(from, to, via) {
  const toward = (box, x) => {
    const axis = box.x + box.axis, reach = Math.min(box.axis, box.w - box.axis) * 0.6;
    return axis + Math.max(-reach, Math.min(reach, (x - axis) / 4));
  };
  const start = [toward(from, via[0]?.[0] ?? to.x + to.axis), from.y + from.h];
  const end = [toward(to, via.at(-1)?.[0] ?? from.x + from.axis), to.y];
  const [upper, lower] = via.length > 0 ? via : [start, end];
  return {
    d: curveThrough([start, ...via, [end[0], end[1] - 6]]), start, end, before: [end[0], end[1] - 1],
    middle: [(upper[0] + lower[0]) / 2, (upper[1] + lower[1]) / 2],
  };
}

function pointOnCurve(controls, t) {
  const weights = [(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t ** 2, t ** 3];
  return [0, 1].map((axis) => controls.reduce((sum, point, i) => sum + weights[i] * point[axis], 0));
}

function crossings(controls, cards) {
  const samples = Array.from({ length: 19 }, (_, i) => pointOnCurve(controls, (i + 1) / 20));
  const hits = ([x, y]) => cards.some((card) =>
    x > card.x - 3 && x < card.x + card.w + 3 && y > card.y - 3 && y < card.y + card.h + 3);
  return samples.filter(hits).length;
}

/* Between facing sides, or in a bow on the right if one box is above the other. It bends up or down
 * where that avoids other cards. */
function sidewaysRoute(from, to, cards) {
  const out = to.x + to.w < from.x ? -1 : 1, into = to.x > from.x + from.w ? -1 : 1;
  const port = (box, side, dy) => [box.x + (side > 0 ? box.w : 0), box.y + Math.min(box.h / 2, 20) + dy];
  const start = port(from, out, 6), end = port(to, into, -6);
  const reach = out === into ? 44 : Math.max(24, Math.abs(end[0] - start[0]) / 2);
  const others = cards.filter((card) => card !== from && card !== to);
  const choices = BENDS.flatMap((first) => BENDS.map((second) => {
    const controls = [start, [start[0] + out * (first ? 16 : reach), start[1] + first],
      [end[0] + into * (second ? 36 : reach), end[1] + second], end];
    return { controls, cost: 200 * crossings(controls, others) + Math.abs(first) + Math.abs(second) };
  }));
  const { controls } = choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best));
  return {
    d: `M${start}C${controls.slice(1).join(" ")}`, start, end,
    before: pointOnCurve(controls, 0.97), middle: pointOnCurve(controls, 0.5),
  };
}

/* The height near `y` at which a link's name covers none of those placed before. */
function placeLabel(labels, x, y, width) {
  const covers = (at) => labels.some((other) =>
    Math.abs(other.y - at) < LABEL_HEIGHT && Math.abs(other.x - x) < (other.width + width) / 2 + 4);
  const free = [y, y + LABEL_HEIGHT, y - LABEL_HEIGHT].find((at) => !covers(at)) ?? y;
  if (labels.length < FEW_LINKS) labels.push({ x, y: free, width });
  return free;
}

class Blocks {
  constructor(data) {
    this.nodes = buildTree(data);
    this.links = data.links;
    this.elements = [...data.activities, ...data.links];
    this.canFold = true;
  }

  /* The flow whose links an activity waits for; or the activity itself, such as a loop. */
  fragmentOf(finding) {
    const entering = this.links.filter((link) => finding.targets.includes(link.to));
    const isWaiting = finding.rule === "deadlock" && entering.length > 0;
    return isWaiting ? entering.map((link) => link.home).filter(Boolean) : finding.targets;
  }

  /* Once the elements are marked. */
  prepare(findings) {
    for (const finding of findings.filter(({ rule }) => UNSOUND_RULES.has(rule))) {
      for (const node of this.fragmentOf(finding)) node.unsound = true;
    }
    for (const node of this.nodes) node.dead ||= node.up?.dead && !node.up.isStep;
    for (const node of [...this.nodes].reverse()) {
      node.worstInside = node.children.reduce((worst, child) => worse(worst, child.worstInside), node.severity);
    }
    foldLarge(this.nodes[0]);
  }

  /* Unfolding all would stall the browser on a huge process, so its groups stay as they are. */
  foldAll(isOpen) {
    for (const node of this.nodes.slice(1)) {
      const isAffected = isOpen ? !node.isGroup : node.form === "scope" || node.form === "handler";
      if (isAffected) node.isOpen = isOpen;
    }
  }

  /* What is in focus is in sight, unless the reader has just folded it away. */
  draw(scene, actions) {
    const ends = scene.focus.flatMap((item) => (item.isLink ? [item.from, item.to] : [item]));
    const revealed = new Set(scene.keepsFolds ? [] : ends.flatMap(ancestors));
    const root = layOut(this.nodes[0], (node) => node.isOpen || revealed.has(node));
    const sheet = {
      scene, actions, revealed, boxes: new Map(), passages: new Map(), shapes: [], pins: [], labels: [],
    };
    this.place(sheet, root, 0, 0);
    return { w: root.w, h: root.h, content: [sheet.shapes, this.drawLinks(sheet), sheet.pins] };
  }

  place(sheet, box, x, y) {
    if (box.node) {
      const placed = { ...box, x, y };
      sheet.boxes.set(box.node, placed);
      sheet.shapes.push(this.drawBox(sheet, placed));
      const severity = box.kind === "folded" ? box.node.worstInside : box.node.severity;
      sheet.pins.push(...pins(box.node, placed, sheet.scene, severity));
    }
    for (const wire of box.wires) {
      const points = wire.points.map(([dx, dy]) => [x + dx, y + dy]);
      sheet.shapes.push(svg("g", { class: classes("wire", wire.thick && "thick") },
        svg("polyline", { points: points.join(" ") }), wire.arrow && arrowhead(points.at(-1), points.at(-2))));
    }
    for (const { link, via } of box.passages ?? []) {
      sheet.passages.set(link, via.flatMap((cell) =>
        [0, cell.height].map((dy) => [x + cell.x + cell.box.axis, y + cell.y + dy])));
    }
    for (const part of box.parts) this.place(sheet, part.box, x + part.x, y + part.y);
  }

  drawBox(sheet, box) {
    const { node, kind, x, y, w, h } = box, folds = kind === "frame" || kind === "folded";
    const toggle = () => {
      for (const around of sheet.revealed) around.isOpen = true;
      node.isOpen = kind === "folded";
      sheet.actions.refold(node);
    };
    const handle = (...content) => svg("g", {
      class: "handle", click: folds ? toggle : () => sheet.actions.inspect(node),
      tabindex: folds && 0, role: folds && "button", "aria-expanded": folds && String(kind === "frame"),
      keydown: (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        toggle();
      },
    }, tooltip(node), content);
    const outline = (rx, inset = 0) => svg("rect", { class: "shape", x: x + inset, y: y + inset, width: w, height: h, rx });
    const parts = {
      bare: () => [svg("rect", { class: "shape", x: x - 5, y: y - 5, width: w + 10, height: h + 10, rx: 8 })],
      pill: () => [handle(outline(h / 2), svg("text", { x: x + w / 2, y: y + 15 }, box.text))],
      step: () => [handle(outline(6), Blocks.cardText(box))],
      folded: () => [outline(6, 3), handle(outline(6), Blocks.cardText(box),
        svg("path", { class: "twisty", d: `M${x + 6},${y + 8}l5,4l-5,4Z` }))],
      frame: () => [outline(8), handle(
        svg("rect", { class: "header", x, y, width: w, height: HEADER - 4, rx: 8 }),
        svg("path", { class: "twisty", d: `M${x + 10},${y + 11}l4,5l4,-5Z` }),
        svg("text", { class: "title", x: x + 24, y: y + 17 },
          svg("tspan", { class: "tag" }, node.tag), svg("tspan", { class: "name", dx: 6 }, box.title)))],
    }[kind]();
    const style = classes("block", kind, `is-${node.form}`, !folds && TONES[node.tag], stateClasses(node, sheet.scene));
    return sheet.actions.track(node, svg("g", { class: style, "data-label": node.label }, parts));
  }

  static cardText({ x, y, w, top, bottom }) {
    return [svg("text", { class: "tag", x: x + w / 2, y: y + 15 }, top),
      svg("text", { class: "name", x: x + w / 2, y: y + 30 }, bottom)];
  }

  /* A link into a folded block ends at that block; several such count as one. */
  drawLinks(sheet) {
    const inSight = (node) => sheet.boxes.get(node) ?? inSight(node.up);
    const drawn = new Map(), shown = [];
    for (const link of this.links) {
      const from = inSight(link.from), to = inSight(link.to);
      const isWhole = from.node === link.from && to.node === link.to;
      if (!drawn.has(from)) drawn.set(from, new Set());
      if (!isWhole && (from === to || drawn.get(from).has(to))) continue;
      drawn.get(from).add(to);
      shown.push({ link, from, to });
    }
    const areFew = shown.length <= FEW_LINKS;
    const cards = [...sheet.boxes.values()].filter((box) => areFew && box.parts.length === 0);
    return shown.map(({ link, from, to }) => {
      const via = sheet.passages.get(link), home = from.node.up;
      const goesDown = via && (home === to.node.up || home.children.at(-1) === from.node);
      const route = goesDown ? downwardRoute(from, to, via) : sidewaysRoute(from, to, cards);
      return Blocks.drawLink(sheet, link, route, areFew);
    });
  }

  static drawLink(sheet, link, route, isNamed) {
    const [x, middle] = route.middle, [startX, startY] = route.start;
    const step = lastStepAt(link, sheet.scene);
    const isFalse = step?.detail?.endsWith("false");
    const text = `${shortened(link.label, 110, 10)}${step ? (isFalse ? " ✕" : " ✓") : ""}`;
    const width = textWidth(text, 10), y = isNamed || step ? placeLabel(sheet.labels, x, middle, width) : middle;
    sheet.pins.push(...pins({}, { x, y, w: width / 2 + 12 }, sheet.scene, link.severity));
    return sheet.actions.track(link, svg("g", {
      class: classes("link handle", isFalse && "is-false", stateClasses(link, sheet.scene)),
      "data-label": link.label, click: () => sheet.actions.inspect(link),
    }, tooltip(link), svg("path", { class: "line", d: route.d }), arrowhead(route.end, route.before),
    link.detail && svg("path", { class: "guard", d: `M${startX},${startY - 5}l4,5l-4,5l-4,-5Z` }),
    (isNamed || step) && svg("text", { x, y: y + 3 }, text)));
  }
}
