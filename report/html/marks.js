/* Which drawn elements the findings and their steps are about. */

const SEVERITIES = ["error", "difference", "warning", "note"];
const DEAD_RULES = new Set(["dead-activity", "dead-handler"]);
const MOST_QUOTES = 24; /* that are tried as the ends of a name */

function worse(a, b) {
  return a && (!b || SEVERITIES.indexOf(a) < SEVERITIES.indexOf(b)) ? a : b;
}

/* An item joins the group of each of its keys. */
function groupByEach(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

function groupBy(items, keyOf) {
  return groupByEach(items, (item) => [keyOf(item)]);
}

/* The ways in which a message can name an element. */
function mentionsOf(item) {
  return [`"${item.label}"`, `'${item.label}'`, `(id ${item.id},`, ...(item.name ? [] : [`${item.tag} `])];
}

/* The pieces of a message that may be such a mention, in their order. A name can hold quotes. */
function mentionsIn(message) {
  const quotes = [...message.matchAll(/["']/g)].slice(0, MOST_QUOTES);
  return [...message.matchAll(/["']|\(id [^,]*,|\w+ /g)].flatMap(({ 0: text, index }) => text.length > 1 ? [text]
    : quotes.filter((end) => end.index > index && end[0] === text).map((end) => message.slice(index, end.index + 1)));
}

function linesInside({ line, last = 0 }) {
  return Array.from({ length: Math.max(0, last - line) }, (_, offset) => line + 1 + offset);
}

class Locator {
  constructor(elements, file) {
    this.file = file;
    this.elements = elements;
    const written = elements.filter((item) => !item.implicit);
    this.byLine = groupBy(written, (item) => item.line);
    this.byInnerLine = groupByEach(elements, linesInside);
    this.byMention = groupByEach(written.filter((item) => this.byLine.get(item.line).length > 1),
      (item) => mentionsOf(item).map((text) => `${item.line} ${text}`));
    this.byNumber = groupBy(elements, (item) => item.element);
  }

  /* The graphs of one file share numbers, so the line must agree too. */
  ofStep(step) {
    const numbered = this.byNumber.get(step.element) ?? [];
    return numbered.find((item) => item.line === (step.line ?? 0));
  }

  ofFinding(finding) {
    if (finding.file !== this.file) return [];
    if (finding.elements?.length) {
      return finding.elements.flatMap((number) => this.byNumber.get(number) ?? []);
    }
    const onLine = this.byLine.get(finding.line) ?? [];
    if (onLine.length > 1) return this.firstNamed(finding);
    return onLine.length === 1 ? onLine : this.byInnerLine.get(finding.line) ?? [];
  }

  /* Of several elements on one line, the one that the message names first; none if that is open.
   * An id tells namesakes apart. */
  firstNamed({ line, message }) {
    const named = (text) => this.byMention.get(`${line} ${text}`);
    const mentions = mentionsIn(message).filter(named);
    const deciding = mentions.find((text, index) => index === 0 ? named(text).length === 1
      : text.startsWith("(id ") && mentionsOf(named(text)[0]).includes(mentions[0]));
    return deciding ? named(deciding).slice(0, 1) : [];
  }

  /* A name that several elements on one line share counts only if all of them are listed. */
  static ofLandmarks(landmarks, elements) {
    const listed = groupBy(landmarks, ({ line, name }) => `${line} ${name}`);
    return [...groupBy(elements, ({ line, label }) => `${line} ${label}`)].flatMap(([key, items]) =>
      listed.get(key)?.length >= items.length ? items : []);
  }
}

/* Sets `targets` on each finding, and on the elements what holds whichever finding is chosen. */
function markElements(model, locator) {
  for (const item of Locator.ofLandmarks(model.unsound ?? [], locator.elements)) item.unsound = true;
  const steps = locator.elements.filter((item) => item.isStep);
  for (const item of Locator.ofLandmarks(model.dead_steps ?? [], steps)) item.dead = true;
  for (const finding of model.findings) {
    finding.targets = locator.ofFinding(finding);
    for (const item of finding.targets) {
      (item.findings ??= []).push(finding);
      item.severity = worse(item.severity, finding.severity);
      item.dead ||= DEAD_RULES.has(finding.rule) && !finding.only;
    }
  }
}

/* A finding's run up to `position`; at its length the fault itself is in focus. */
function sceneOf(finding, position, locator) {
  const steps = finding?.trace ?? [];
  const scene = { passed: new Map(), focus: [], steps: steps.slice(0, position + 1) };
  scene.steps.forEach((step, index) => scene.passed.set(locator.ofStep(step), index + 1));
  if (steps[position]) {
    scene.focus = [locator.ofStep(steps[position])].filter(Boolean);
    scene.focusKind = "current";
  } else if (finding && position === steps.length) {
    scene.focus = finding.targets;
    scene.focusKind = `culprit ${finding.severity}`;
  }
  return scene;
}

function lastStepAt(item, scene) {
  return scene.steps[scene.passed.get(item) - 1];
}

function stateClasses(item, scene) {
  const step = lastStepAt(item, scene), hasRun = step && !step.detail?.startsWith("is skipped");
  return classes(item.dead && "dead", item.unsound && "unsound", hasRun && "passed",
    scene.focus.includes(item) && `focus ${scene.focusKind}`);
}

function tooltip(item) {
  const lines = [`${item.tag} ${item.name ?? item.id ?? ""}`, item.detail,
    item.line && `line ${item.line}`, item.dead && "can never run",
    ...(item.findings ?? []).slice(0, 5).map((found) => `${found.severity}: ${found.message}`)];
  return svg("title", {}, lines.filter(Boolean).join("\n"));
}

function pin(x, y, kind, text) {
  const width = Math.max(17, textWidth(text, 10, 700) + 8);
  return svg("g", { class: `pin ${kind}` },
    svg("rect", { x: x - width / 2, y: y - 8.5, width, height: 17, rx: 8.5 }),
    svg("text", { x, y: y + 3.5 }, text));
}

/* At the top left the number of its last step in the run, at the top right its worst finding. */
function pins(item, box, scene, severity = item.severity) {
  return [
    scene.passed.has(item) && pin(box.x, box.y, "step", String(scene.passed.get(item))),
    severity && pin(box.x + box.w, box.y, severity, { note: "i", difference: "≠" }[severity] ?? "!"),
  ];
}

function arrowhead([x, y], [fromX, fromY]) {
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return svg("path", {
    class: "head", d: "M0,0L-7,-3.5L-7,3.5Z", transform: `translate(${x},${y}) rotate(${degrees})`,
  });
}
