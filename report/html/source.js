/* The lines of the file around the one in focus. */

const LINES_AROUND = 300;

class SourcePane {
  constructor(file, lines) {
    this.file = file;
    this.lines = lines;
    this.heading = html("div", { class: "toolbar" });
    this.pane = html("div", { class: "pane", tabindex: 0 });
    this.node = html("section", { class: "source", "aria-label": "Source" }, this.heading, this.pane);
  }

  /* `kind` colours the line. */
  show(file, line, kind) {
    const isHere = file === this.file && line > 0;
    const first = Math.max(1, isHere ? line - LINES_AROUND : 1);
    const rows = this.lines.slice(first - 1, first + 2 * LINES_AROUND).map((text, index) =>
      html("div", { class: classes("row", isHere && first + index === line && `focus ${kind}`) },
        html("span", { class: "number" }, String(first + index)), html("code", {}, text)));
    const rest = this.lines.length - (first - 1) - rows.length;
    this.heading.textContent = (line ? `${file}:${line}` : file) +
      (file === this.file ? "" : ` is another file; shown is ${this.file}`);
    this.pane.replaceChildren(html("div", { class: "rows" }, rows,
      rest > 0 && html("div", { class: "row muted" }, `… ${counted(rest, "more line")}`)));
    const row = isHere && rows[line - first];
    this.pane.scrollTop = row ? row.offsetTop - this.pane.clientHeight / 3 : 0;
  }
}
