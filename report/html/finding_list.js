/* The findings, with the run of the chosen one. */

const STEPS_AROUND = 40, FINDINGS_AROUND = 150;

/* The indices of a long list that are near one of them. */
function windowAround(index, reach, length) {
  const first = Math.max(0, Math.min(index - reach, length - 2 * reach));
  return Array.from({ length: Math.min(2 * reach, length - first) }, (_, offset) => first + offset);
}

function stepRow(number, line, isCurrent, click, ...content) {
  return html("li", { class: classes("run-step", isCurrent && "current"), "aria-current": isCurrent && "step", click },
    html("span", { class: "number" }, number), content, html("span", { class: "muted" }, line ? `:${line}` : ""));
}

/* A difference has a column for each semantics. The other one ends where the two part. */
function stepContent(finding, index, name, detail) {
  const own = html("span", { class: "what" }, html("b", {}, name), detail && ` ${detail}`);
  if (finding.shared === undefined) return own;
  const other = index < finding.shared ? own.cloneNode(true)
    : html("span", { class: "what barred" }, index === finding.shared ? "✕ not possible" : "");
  return finding.only === "QUT" ? [own, other] : [other, own];
}

function runView(finding, position, goTo) {
  const steps = finding.trace, end = steps.length, isDifference = finding.shared !== undefined;
  const ending = !isDifference ? finding.rule : finding.shared === end ? "the process ends" : "the cause";
  const rows = windowAround(position, STEPS_AROUND, end + 1).map((index) => index < end
    ? stepRow(String(index + 1), steps[index].line, index === position, () => goTo(index),
      stepContent(finding, index, steps[index].name, steps[index].detail))
    : stepRow("!", finding.line, index === position, () => goTo(index), stepContent(finding, index, ending)));
  return [
    html("div", { class: "stepper" },
      button("⇤", "First step (Home)", () => goTo(0), position === 0),
      button("←", "Previous step (Left)", () => goTo(position - 1), position === 0),
      button("→", "Next step (Right)", () => goTo(position === end ? 0 : position + 1), end === 0),
      button("⇥", "End of the run (End)", () => goTo(end), position === end),
      html("span", { class: "muted", role: "status" }, position < end ? `Step ${position + 1} of ${end}`
        : end === 0 ? "Before any step" : `After ${counted(end, "step")}`)),
    isDifference && html("div", { class: "run-step columns" }, html("span", { class: "number" }),
      html("span", { class: "what" }, "QUT"), html("span", { class: "what" }, "HUB"), html("span", { class: "muted" })),
    html("ol", { class: "run" }, rows),
  ];
}

/* A line of another file, such as an import, comes with that file's name. */
function placeOf({ file, line }, modelFile) {
  if (file !== modelFile) return [file.split("/").at(-1), line].filter(Boolean).join(":");
  return line ? `line ${line}` : "";
}

/* The ids in a message are long, and the drawing shows which element is meant. */
function messageView(message) {
  return html("span", { class: "message" }, message.split(/(\(id [^,]*, line \d+\))/).map((text, index) =>
    (index % 2 === 0 ? text : html("span", { class: "muted" }, text))));
}

function findingView(finding, place, isChosen, position, choose, goTo) {
  const label = finding.severity === "difference" ? `only ${finding.only}`
    : finding.only ? `${finding.severity}, only ${finding.only}` : finding.severity;
  return html("li", { class: classes("finding", finding.severity, isChosen && "chosen") },
    html("button", { type: "button", class: "summary", "aria-expanded": String(isChosen), click: choose },
      html("span", { class: "facts" }, badge(finding.severity, label), html("code", {}, finding.rule),
        html("span", { class: "muted" }, place)),
      messageView(finding.message)),
    isChosen && finding.hint && html("p", { class: "hint" }, html("b", {}, "Hint: "), finding.hint),
    isChosen && finding.trace && runView(finding, position, goTo));
}

function findingList(model, chosen, position, select) {
  const { findings, assumptions } = model;
  const shown = windowAround(chosen, FINDINGS_AROUND, findings.length);
  const more = (index) => findings[index] && html("li", { class: "more" }, button("More…", "More findings", () => select(index)));
  return [
    html("h2", {}, findings.length > 0 ? counted(findings.length, "finding") : "No findings"),
    html("ul", {}, more(shown[0] - 1), shown.map((index) => findingView(findings[index],
      placeOf(findings[index], model.file), index === chosen, position,
      () => select(index), (step) => select(index, step))), more(shown.at(-1) + 1)),
    assumptions.length > 0 && [html("h2", {}, "Assumptions"),
      html("ul", { class: "assumptions" }, assumptions.map((text) => html("li", {}, text)))],
  ];
}
