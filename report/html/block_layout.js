/* Nested boxes for the blocks in sight. A box has a size, an `axis` at which control enters and
 * leaves, `parts` with their offsets, and `wires`. It `stops` if control never leaves it. */

const GAP = 22, STUB = 9, PADDING = 14, HEADER = 28, STEP_HEIGHT = 40, PILL_HEIGHT = 22;
const WIDEST_TEXT = 230, WIDEST_TITLE = 260, ROW_GAP = 46, PASSAGE_WIDTH = 36, MOST_SIDE_BY_SIDE = 12;
const STOPPERS = new Set(["throw", "rethrow", "exit", "terminate", "break", "continue", "replay"]);

function emptyBox(w = 16, h = 0) {
  return { w, h, axis: w / 2, parts: [], wires: [], isEmpty: true };
}

function cardBox(node, kind, small, large) {
  const top = shortened(small, WIDEST_TEXT, 10), bottom = shortened(large, WIDEST_TEXT, 12, 600);
  const w = Math.max(104, textWidth(top, 10) + 32, textWidth(bottom, 12, 600) + 28);
  return { ...emptyBox(w, STEP_HEIGHT), isEmpty: false, node, kind, top, bottom };
}

function stepBox(node) {
  const caption = node.name || node.detail;
  const box = cardBox(node, "step", caption ? node.tag : `line ${node.line}`, caption || node.tag);
  return { ...box, stops: STOPPERS.has(node.tag) };
}

function foldedBox(node) {
  const size = counted(node.size, "activity", "activities");
  if (node.isGroup) return cardBox(node, "folded", `lines ${node.name}`, size);
  return cardBox(node, "folded", `${node.tag} · ${size}`, node.name || node.detail || `line ${node.line}`);
}

function pillBox(node) {
  const text = shortened([node.tag, node.detail ?? node.name].filter(Boolean).join(" "), WIDEST_TEXT, 11);
  return { ...emptyBox(textWidth(text, 11) + 20, PILL_HEIGHT), isEmpty: false, node, kind: "pill", text };
}

function column(boxes, gap = GAP) {
  if (boxes.length === 0) return emptyBox();
  const axis = Math.max(...boxes.map((box) => box.axis));
  const whole = { w: 0, h: -gap, axis, parts: [], wires: [], stops: boxes.at(-1).stops };
  boxes.forEach((box, index) => {
    const y = whole.h + gap;
    if (index > 0 && !boxes[index - 1].stops) {
      whole.wires.push({ points: [[axis, whole.h], [axis, y]], arrow: !box.isEmpty });
    }
    whole.parts.push({ box, x: axis - box.axis, y });
    whole.w = Math.max(whole.w, axis - box.axis + box.w);
    whole.h = y + box.h;
  });
  return whole;
}

/* In rows, without wires. */
function grid(boxes, perRow) {
  const whole = { w: 0, h: 0, parts: [], wires: [] };
  let x = 0, y = 0;
  boxes.forEach((box, index) => {
    if (index > 0 && index % perRow === 0) [x, y] = [0, whole.h + GAP];
    whole.parts.push({ box, x, y });
    whole.w = Math.max(whole.w, x + box.w);
    whole.h = Math.max(whole.h, y + box.h);
    x += box.w + GAP;
  });
  return { ...whole, axis: whole.w / 2 };
}

/* Side by side between a split and a join, which are bars for parallel branches. */
function fan(boxes, isParallel) {
  if (boxes.length <= 1) return column(boxes);
  if (boxes.length > MOST_SIDE_BY_SIDE) return grid(boxes, Math.ceil(Math.sqrt(boxes.length)));
  const whole = grid(boxes, boxes.length), top = 2, bottom = whole.h + 2 * GAP - 4;
  const axes = whole.parts.map((part) => part.x + part.box.axis);
  const axis = (axes[0] + axes.at(-1)) / 2, leaving = [axis];
  whole.parts.forEach((part, index) => {
    const x = axes[index];
    part.y += GAP;
    whole.wires.push({ points: [[x, top], [x, part.y]], arrow: !part.box.isEmpty });
    if (part.box.stops) return;
    leaving.push(x);
    whole.wires.push({ points: [[x, part.y + part.box.h], [x, bottom]] });
  });
  const bar = (xs, y) => ({ points: [[Math.min(...xs), y], [Math.max(...xs), y]], thick: isParallel });
  whole.wires.push(bar(axes, top), bar(isParallel ? axes : leaving, bottom));
  const stops = leaving.length === 1;
  whole.wires.push({ points: [[axis, top - STUB], [axis, top]] });
  if (!stops) whole.wires.push({ points: [[axis, bottom], [axis, bottom + PADDING]] });
  return { ...whole, axis, h: bottom, stops };
}

/* The longest path to each. A cycle is cut at its first member. */
function ranksOf(nodes, orders) {
  const ranks = new Map(), entering = groupBy(orders, (order) => order.to);
  const before = (node) => (entering.get(node) ?? []).map((order) => ranks.get(order.from));
  for (const left = new Set(nodes); left.size > 0;) {
    const node = [...left].find((next) => !before(next).includes(undefined)) ?? [...left][0];
    ranks.set(node, before(node).reduce((most, rank) => Math.max(most, (rank ?? -1) + 1), 0));
    left.delete(node);
  }
  return ranks;
}

/* Each as near as possible to those that it is linked to on one side, "above" or "below". */
function placeRow(row, side) {
  for (const cell of row) {
    const sum = cell[side].reduce((total, other) => total + other.centre, 0);
    cell.wish = cell[side].length > 0 ? sum / cell[side].length : cell.centre;
  }
  row.sort((a, b) => a.wish - b.wish);
  let free = -Infinity, drift = 0;
  for (const cell of row) {
    cell.centre = Math.max(cell.wish, free + cell.box.axis);
    free = cell.centre - cell.box.axis + cell.box.w + GAP;
    drift += (cell.centre - cell.wish) / row.length;
  }
  for (const cell of row) cell.centre -= drift;
}

/* The children of a flow in rows by their links. A link gets an empty cell in each row it passes. */
function layers(node, boxes) {
  const ranks = ranksOf(node.children, node.orders), rows = [], cells = new Map(), passages = [];
  const addCell = (rank, box) => (rows[rank] ??= [])[rows[rank].push({ box, centre: 0, above: [], below: [] }) - 1];
  node.children.forEach((child, index) => cells.set(child, addCell(ranks.get(child), boxes[index])));
  for (const { from, to, link } of node.orders) {
    if (ranks.get(from) >= ranks.get(to)) continue;
    const via = [];
    for (let rank = ranks.get(from) + 1; rank < ranks.get(to) && !to.isGroup; rank++) {
      via.push(addCell(rank, emptyBox(PASSAGE_WIDTH)));
    }
    const path = [cells.get(from), ...via, cells.get(to)];
    path.slice(1).forEach((cell, index) => {
      cell.above.push(path[index]);
      path[index].below.push(cell);
    });
    passages.push({ link, via });
  }
  for (const side of ["above", "below", "above", "below", "above"]) {
    for (const row of side === "above" ? rows : [...rows].reverse()) placeRow(row, side);
  }
  let y = 0;
  for (const row of rows) {
    const height = Math.max(...row.map((cell) => cell.box.h));
    for (const cell of row) Object.assign(cell, { x: cell.centre - cell.box.axis, y, height });
    y += height + ROW_GAP;
  }
  const parts = rows.flat(), left = Math.min(...parts.map((cell) => cell.x));
  for (const cell of parts) cell.x -= left;
  const w = Math.max(...parts.map((cell) => cell.x + cell.box.w));
  return { w, h: y - ROW_GAP, axis: w / 2, parts, wires: [], passages };
}

function loopAround(body) {
  const x = body.axis + GAP, bottom = body.h + 2 * GAP - 8;
  const wires = [{ points: [[x, 0], [x, GAP]], arrow: true }];
  if (!body.stops) {
    wires.push({ points: [[x, GAP + body.h], [x, bottom], [0, bottom], [0, 6], [x, 6]], arrow: true });
  }
  return { w: body.w + GAP, h: bottom, axis: x, parts: [{ box: body, x: GAP, y: GAP }], wires };
}

/* The handlers stand to the right of the body, in columns no taller than it. */
function besideBody(body, handlers) {
  const whole = { w: body.w, h: body.h, axis: body.axis, parts: [{ box: body, x: 0, y: 0 }], wires: [] };
  let x = body.w + GAP, y = 0;
  for (const box of handlers) {
    if (y > 0 && y + box.h > Math.max(whole.h, 420)) [x, y] = [whole.w + PADDING, 0];
    whole.parts.push({ box, x, y });
    whole.w = Math.max(whole.w, x + box.w);
    whole.h = Math.max(whole.h, y + box.h);
    y += box.h + PADDING;
  }
  return whole;
}

function contentBox(node, boxes) {
  const ofForm = (isHandler) => boxes.filter((_, i) => (node.children[i].form === "handler") === isHandler);
  switch (node.form) {
    case "flow":
      return node.orders ? layers(node, boxes) : fan(boxes, true);
    case "choice": {
      const mayPass = node.tag !== "pick" && !node.isGroup && node.children.at(-1)?.detail !== undefined;
      return fan(mayPass ? [...boxes, emptyBox()] : boxes, false);
    }
    case "loop":
      return loopAround(column(boxes));
    case "scope":
      return besideBody(column(ofForm(false)), ofForm(true));
    case "branch":
      return column([pillBox(node), ...boxes], GAP - 4);
    default:
      return column(boxes);
  }
}

function frameBox(node, content) {
  const caption = [node.implicit ? undefined : node.name, node.detail].filter(Boolean).join(" · ");
  const title = shortened(caption, Math.max(WIDEST_TITLE, content.w - 100), 12, 600);
  const w = Math.max(content.w + 2 * PADDING, textWidth(node.tag, 11) + textWidth(title, 12, 600) + 44);
  const x = (w - content.w) / 2;
  return {
    node, kind: "frame", title, w, h: HEADER + content.h + PADDING + 4, axis: x + content.axis,
    parts: [{ box: content, x, y: HEADER + 4 }], wires: [],
    stops: node.form === "sequence" && content.stops,
  };
}

function layOut(node, isOpen) {
  if (node.form === "step") return stepBox(node);
  if (hasFrame(node) && !isOpen(node)) return foldedBox(node);
  const content = contentBox(node, node.children.map((child) => layOut(child, isOpen)));
  if (hasFrame(node)) return frameBox(node, content);
  return node.form === "sequence" ? { ...column([content]), node, kind: "bare", isEmpty: content.isEmpty } : content;
}
