/* One model: its findings, its drawing, and its source. A comparison has two drawings. */

const SEMANTICS = { QUT: "recursive DPE, global stop", HUB: "immediate DPE, async stop" };
const SIDES = Object.keys(SEMANTICS);

function factsOf(model) {
  const answer = (value, yes, no) => (value === true ? yes : value === false ? no : undefined);
  const where = model.verdict === "sound" ? " in handlers" : "";
  return [
    answer(model.completes, "can always complete", "cannot always complete"),
    answer(model.proper, "leaves nothing behind", "can leave work behind"),
    model.dead && (model.dead.length > 0 ? counted(model.dead.length, "dead step") + where : "no dead step"),
    model.verdict === "same" && "QUT and HUB allow the same runs",
    model.verdict === "different" && "the runs shown are a sample",
  ].filter(Boolean).join(" · ");
}

function sideHeading(side) {
  return html("span", { class: "side" }, html("b", {}, `${side} `), SEMANTICS[side]);
}

function legend() {
  const entries = { passed: "run", unsound: "unsound fragment", dead: "never runs" };
  return html("span", { class: "legend" }, Object.entries(entries).map(([kind, text]) =>
    html("span", {}, html("i", { class: kind }), text)));
}

class ModelPage {
  /* `remember` is told the chosen finding and step. */
  constructor(model, backLink, remember) {
    this.model = model;
    this.remember = remember;
    model.findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Boolean(b.trace) - Boolean(a.trace));
    const drawing = model.drawing?.activities ? new Blocks(model.drawing) : new Sheets(model.drawing ?? { sheets: [] });
    this.locator = new Locator(drawing.elements, model.file);
    markElements(model, this.locator);
    drawing.prepare?.(model.findings);
    for (const step of model.findings.flatMap((finding) => finding.trace ?? [])) {
      const item = this.locator.ofStep(step);
      if (item && !item.name && !item.isLink && item.tag !== "transition") step.name = item.tag;
    }

    const actions = { inspect: (item) => this.inspect(item), refold: (item) => this.draw(true, item) };
    const hasRemarks = model.findings.length + model.assumptions.length > 0;
    const headings = model.compares ? SIDES.map(sideHeading) : [model.findings.length > 0 ? legend() : "No findings"];
    this.stages = model.drawing ? headings.map((heading) => new Stage(drawing, actions, heading)) : [];
    this.source = new SourcePane(model.file, model.source);
    this.list = html("div", { class: "pane" });
    this.node = html("div", { class: classes("page model", !hasRemarks && "clean") },
      html("header", {}, backLink, html("h1", {}, pathView(model.file)), badge(model.verdict),
        html("span", { class: "muted" }, factsOf(model))),
      html("nav", { class: "findings", "aria-label": "Findings" }, this.list,
        html("footer", { class: "muted" }, html("kbd", {}, "↑"), html("kbd", {}, "↓"), " findings ",
          html("kbd", {}, "←"), html("kbd", {}, "→"), " steps ", html("kbd", {}, "+"), html("kbd", {}, "−"), " zoom")),
      html("main", {}, this.stages.length > 0 && html("div", { class: "stages" }, this.stages.map((stage) => stage.node)),
        this.source.node));
  }

  get finding() {
    return this.model.findings[this.chosen];
  }

  /* Without a position, the end of the run. */
  select(chosen = 0, position = Infinity) {
    this.chosen = Math.max(0, Math.min(chosen, this.model.findings.length - 1));
    const steps = this.finding?.trace ?? [];
    this.position = Math.max(0, Math.min(position, steps.length));
    this.remember(this.chosen, this.position);
    this.listFindings();
    this.draw(false);
    const step = steps[this.position];
    if (step) this.source.show(this.model.file, step.line, "current");
    else this.source.show(this.finding?.file ?? this.model.file, this.finding?.line, this.finding?.severity);
  }

  listFindings() {
    const focused = this.list.contains(document.activeElement) && document.activeElement;
    const scrolled = this.list.querySelector(".run")?.scrollTop ?? 0;
    this.list.replaceChildren(html("div", {},
      findingList(this.model, this.chosen, this.position, (index, step) => this.select(index, step))));
    const card = this.list.querySelector(".chosen"), run = card?.querySelector(".run");
    if (card) bringIntoView(this.list, card, 0);
    if (run) {
      run.scrollTop = scrolled;
      bringIntoView(run, run.querySelector(".current"), 0);
    }
    const buttons = focused && card ? [...card.querySelectorAll("button:enabled")] : [];
    (buttons.find((next) => next.title === focused.title) ?? buttons[0])?.focus({ preventScroll: true });
  }

  /* The semantics that lacks a run follows it as far as it can. */
  sceneFor(side) {
    const { finding, position, locator } = this;
    if (!finding?.only || finding.only === SIDES[side]) return sceneOf(finding, position, locator);
    if (finding.shared === undefined) {
      return { ...sceneOf(undefined, 0, locator), banner: `${SIDES[side]} does not have this finding` };
    }
    if (position < finding.shared) return sceneOf(finding, position, locator);
    const step = finding.trace[finding.shared];
    return {
      ...sceneOf(finding, finding.shared - 1, locator),
      focus: [step && locator.ofStep(step)].filter(Boolean), focusKind: "barred",
      banner: `Under ${SIDES[side]}, ${step ? `${step.name} cannot come next` : "the process cannot end here"}`,
    };
  }

  draw(keepsFolds, anchor) {
    this.stages.forEach((stage, side) => stage.show({ ...this.sceneFor(side), keepsFolds }, anchor));
  }

  /* A click on an element goes through its findings, or else shows its line. */
  inspect(item) {
    const findings = item.findings ?? [];
    const next = findings[(findings.indexOf(this.finding) + 1) % findings.length];
    if (next) this.select(this.model.findings.indexOf(next));
    else this.source.show(this.model.file, item.line, "current");
  }

  keys() {
    const end = this.finding?.trace?.length ?? 0;
    const zoom = (factor) => () => this.stages.forEach((stage) => stage.zoomBy(factor));
    return {
      ArrowUp: () => this.select(this.chosen - 1),
      ArrowDown: () => this.select(this.chosen + 1),
      ArrowLeft: () => this.select(this.chosen, this.position - 1),
      ArrowRight: () => this.select(this.chosen, this.position === end ? 0 : this.position + 1),
      Home: () => this.select(this.chosen, 0),
      End: () => this.select(this.chosen),
      "+": zoom(ZOOM_STEP), "=": zoom(ZOOM_STEP), "-": zoom(1 / ZOOM_STEP),
      0: () => this.stages.forEach((stage) => stage.fit()),
    };
  }
}
