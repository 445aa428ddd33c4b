/* Graphs and nets, whose nodes and edges come with their coordinates. */

/* Around the origin, for a shape 36 units wide. */
const SYMBOLS = {
  one: "M-6,-6L6,6M6,-6L-6,6",
  all: "M0,-8V8M-8,0H8",
  some: "M-7,0a7,7 0 1,0 14,0a7,7 0 1,0 -14,0",
  event: "M0,-7L7,-2L4,6H-4L-7,-2Z",
  message: "M-8,-5H8V6H-8ZM-8,-5L0,1L8,-5",
  timer: "M-9,0a9,9 0 1,0 18,0a9,9 0 1,0 -18,0M0,-6V0H4",
  signal: "M0,-9L8,5H-8Z",
  error: "M-7,8L-3,-7L2,1L7,-8L3,7L-2,-1Z",
  escalation: "M0,-9L6,7L0,1L-6,7Z",
  compensate: "M-1,-6V6L-9,0ZM7,-6V6L-1,0Z",
  link: "M-7,-3H1V-7L8,0L1,7V3H-7Z",
  terminate: "M-10,0a10,10 0 1,0 20,0a10,10 0 1,0 -20,0",
};
const ROUND_SHAPES = new Set(["place", "start", "initial", "end", "catch", "throw"]);
const BOX_SHAPES = new Set(["task", "subprocess", "transition"]);
const SHEET_GAP = 48, CAPTION_HEIGHT = 34, POOL_HEADER = 28, LINE_HEIGHT = 13;

function textLines(lines, x, top) {
  return lines.map((line, index) => svg("text", { x, y: top + index * LINE_HEIGHT }, line));
}

function centredLines(lines, x, y) {
  return textLines(lines, x, y - ((lines.length - 1) * LINE_HEIGHT) / 2 + 4);
}

function widthOfLines(lines) {
  return Math.max(0, ...lines.map((line) => textWidth(line, 11)));
}

function outlineOf({ shape, x, y, w, h }) {
  const cx = x + w / 2, cy = y + h / 2, r = Math.min(w, h) / 2;
  if (shape === "gateway") {
    return svg("path", { class: "shape", d: `M${cx},${y}L${x + w},${cy}L${cx},${y + h}L${x},${cy}Z` });
  }
  if (ROUND_SHAPES.has(shape)) {
    return [svg("circle", { class: "shape", cx, cy, r }),
      (shape === "catch" || shape === "throw") && svg("circle", { class: "ring", cx, cy, r: r * 0.83 })];
  }
  const rx = shape === "task" || shape === "subprocess" ? 9 : 2;
  return svg("rect", { class: "shape", x, y, width: w, height: h, rx });
}

function captionOf(node) {
  const { shape, x, y, w, h, name = "" } = node, cx = x + w / 2, cy = y + h / 2;
  if (shape === "pool" && node.open) {
    const isWide = w >= h, at = isWide ? [x + 18, cy] : [cx, y + 18];
    return [svg("path", { class: "ring", d: isWide ? `M${x + POOL_HEADER},${y}v${h}` : `M${x},${y + POOL_HEADER}h${w}` }),
      svg("text", { class: "name", transform: `translate(${at}) rotate(${isWide ? -90 : 0})` },
        shortened(name, Math.min(w, h), 12, 600))];
  }
  if (node.open) return svg("text", { class: "title name", x: x + 10, y: y + 17 }, shortened(name, w - 20, 12, 600));
  if (BOX_SHAPES.has(shape) || shape === "pool") {
    const wrap = shape === "transition" ? wrappedEnd : wrapped;
    const lines = wrap(name || node.tag, w - 8, Math.max(1, Math.floor((h - 6) / LINE_HEIGHT)), 11);
    return [centredLines(lines, cx, cy),
      shape === "subprocess" && svg("path", { class: "ring", d: `M${cx - 5},${y + h}v-10h10v10m-8,-5h6m-3,-3v6` })];
  }
  if (shape === "object" || shape === "bar") return [];
  return svg("g", { class: "caption" }, outerCaption(node));
}

/* Below the node, unless a line leaves there: then above a gateway if that is free, and left of
 * an event's line. */
function outerCaption({ shape, x, y, w, h, name = "", lineAbove, lineBelow }) {
  const lines = shape === "place" ? wrappedEnd(name, 72, 2, 11) : wrapped(name, 96, 3, 11);
  const cx = x + w / 2, below = y + h + LINE_HEIGHT;
  if (!lineBelow || (shape === "gateway" && lineAbove)) return textLines(lines, cx, below);
  if (shape === "gateway") return textLines(lines, cx, y - 6 - (lines.length - 1) * LINE_HEIGHT);
  return textLines(lines, cx - 5 - widthOfLines(lines) / 2, below);
}

/* Notes whether a line from the node's border point to the next one runs straight up or down. */
function noteLine(node, [x, y], [nextX, nextY]) {
  if (node && Math.abs(nextX - x) < Math.abs(nextY - y) / 4) node[nextY > y ? "lineBelow" : "lineAbove"] = true;
}

function symbolOf({ symbol, x, y, w, h }) {
  return symbol && svg("path", {
    class: `symbol ${symbol}-symbol`, d: SYMBOLS[symbol],
    transform: `translate(${x + w / 2},${y + h / 2}) scale(${Math.min(w, h, 44) / 36})`,
  });
}

function tokensOn({ x, y, w, h }, count) {
  if (!count) return undefined;
  return count === 1 ? svg("circle", { class: "token", cx: x + w / 2, cy: y + h / 2, r: 5 })
    : svg("text", { class: "token name", x: x + w / 2, y: y + h / 2 + 4 }, String(count));
}

/* Where the line from a node's centre to another's leaves its box. */
function borderPoint(node, other) {
  const dx = other.x + other.w / 2 - node.x - node.w / 2, dy = other.y + other.h / 2 - node.y - node.h / 2;
  const part = 1 / Math.max(Math.abs(dx) / (node.w / 2), Math.abs(dy) / (node.h / 2), 1);
  return [node.x + node.w / 2 + dx * part, node.y + node.h / 2 + dy * part];
}

/* At the middle of the longest segment: above it, or to its right if it is steep. */
function labelPoint(points, lines) {
  const length = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const [a, b] = points.slice(1).map((point, index) => [points[index], point])
    .reduce((longest, segment) => (length(segment) > length(longest) ? segment : longest));
  const x = (a[0] + b[0]) / 2, y = (a[1] + b[1]) / 2, isSteep = Math.abs(a[1] - b[1]) > Math.abs(a[0] - b[0]);
  return isSteep ? [x + widthOfLines(lines) / 2 + 5, y] : [x, y - 2 - (lines.length * LINE_HEIGHT) / 2];
}

function boundsOf({ nodes, edges }) {
  const points = [
    ...nodes.flatMap(({ x, y, w, h }) => [[x - 24, y - 16], [x + w + 24, y + h + 30]]),
    ...edges.flatMap((edge) => edge.points)];
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0);
  const x = extreme(Math.min, 0), y = extreme(Math.min, 1);
  return { x, y, w: extreme(Math.max, 0) - x, h: extreme(Math.max, 1) - y };
}

class Sheets {
  constructor({ sheets, effects = {} }) {
    this.sheets = sheets;
    this.effects = effects;
    for (const { nodes, edges } of sheets) {
      for (const node of nodes) node.isStep = ["task", "transition", "silent"].includes(node.shape);
      for (const edge of edges) {
        [edge.source, edge.target] = [nodes[edge.from], nodes[edge.to]];
        if (edge.points.length < 2) {
          edge.points = [borderPoint(edge.source, edge.target), borderPoint(edge.target, edge.source)];
        }
        if (edge.curved) continue;
        noteLine(edge.source, edge.points[0], edge.points[1]);
        noteLine(edge.target, edge.points.at(-1), edge.points.at(-2));
      }
    }
    this.elements = sheets.flatMap((sheet) => [...sheet.nodes, ...sheet.edges.filter((edge) => edge.line)]);
    /* A process that no node stands for is marked at its heading. */
    const key = ({ element, line }) => `${element} ${line}`, drawn = new Set(this.elements.map(key));
    for (const { owner } of sheets) if (owner && !drawn.has(key(owner))) this.elements.push(owner);
  }

  draw(scene, actions) {
    const tokens = new Map();
    for (const [place, change] of scene.steps.flatMap((step) => this.effects[step.element] ?? [])) {
      tokens.set(place, (tokens.get(place) ?? 0) + change);
    }
    const whole = { w: 0, h: -SHEET_GAP, content: [] };
    for (const sheet of this.sheets) {
      const bounds = boundsOf(sheet), { owner = {}, note } = sheet;
      const heading = [(this.sheets.length > 1 || owner.severity) && owner.label, note].filter(Boolean).join(" — ");
      const top = whole.h + SHEET_GAP + (heading ? CAPTION_HEIGHT : 0);
      whole.content.push(heading && Sheets.drawHeading(heading, owner, top - 20, scene, actions),
        svg("g", { transform: `translate(${-bounds.x},${top - bounds.y})` },
          Sheets.drawSheet(sheet, scene, actions, tokens)));
      whole.w = Math.max(whole.w, bounds.w, textWidth(heading, 13, 600));
      whole.h = top + bounds.h;
    }
    return whole;
  }

  static drawHeading(text, owner, y, scene, actions) {
    return actions.track(owner, svg("g", {
      class: classes(owner.line && "handle", stateClasses(owner, scene)),
      "data-label": owner.severity && owner.label, click: () => owner.line && actions.inspect(owner),
    }, svg("text", { class: "heading", x: 0, y }, text),
    pins({}, { x: 0, y: y - 4, w: textWidth(text, 13, 600) + 14 }, scene, owner.severity)));
  }

  static drawSheet({ nodes, edges }, scene, actions, tokens) {
    const drawNode = (node) => actions.track(node, svg("g", {
      class: classes("node handle", node.shape, node.open && "open", node.dashed && "dashed", stateClasses(node, scene)),
      "data-label": node.label, click: () => actions.inspect(node),
    }, tooltip(node), outlineOf(node), symbolOf(node), captionOf(node),
    tokensOn(node, node.tokens + (tokens.get(node.element) ?? 0))));
    return [
      nodes.filter((node) => node.open).map(drawNode),
      svg("g", { class: "fragment" }, nodes.filter((node) => node.unsound && !node.open).map(({ x, y, w, h }) =>
        svg("rect", { x: x - 10, y: y - 10, width: w + 20, height: h + 20, rx: 14 })),
      edges.filter((edge) => edge.source?.unsound && edge.target?.unsound && !edge.dashed)
        .map((edge) => svg("path", { d: Sheets.pathOf(edge) }))),
      edges.map((edge) => Sheets.drawEdge(edge, scene, actions)),
      nodes.filter((node) => !node.open).map(drawNode),
      nodes.flatMap((node) => pins(node, node, scene)),
    ];
  }

  static pathOf({ points, curved }) {
    return `M${points[0]}${curved ? "C" : "L"}${points.slice(1).join(" ")}`;
  }

  static drawEdge(edge, scene, actions) {
    const { points } = edge, end = points.at(-1), lines = wrapped(edge.name ?? "", 110, 2, 11);
    const [x, y] = edge.at ?? labelPoint(points, lines);
    const before = points.findLast((point) => Math.hypot(point[0] - end[0], point[1] - end[1]) > 1) ?? points[0];
    return actions.track(edge, svg("g", {
      class: classes("edge", edge.line && "handle", edge.dashed && "dashed", stateClasses(edge, scene)),
      click: () => edge.line && actions.inspect(edge),
    }, edge.line && tooltip(edge), svg("path", { class: "line", d: Sheets.pathOf(edge) }), arrowhead(end, before),
    edge.name && svg("g", { class: "caption" }, centredLines(lines, x, y)),
    edge.severity && pins(edge, { x, y: y + 8, w: 0 }, scene)));
  }
}
