/* Many models: a table that leads to each, the worst first. */

const VERDICTS = ["unsound", "different", "invalid", "undecided", "sound", "same"];

function byUrgency(a, b) {
  const more = (severity) => (b.counts[severity] ?? 0) - (a.counts[severity] ?? 0);
  return VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || more("error") || more("warning");
}

/* The folders that all paths start with. */
function commonFolder(paths) {
  let folder = paths[0].slice(0, paths[0].lastIndexOf("/") + 1);
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

function overviewPage(summaries) {
  const folder = commonFolder(summaries.map((summary) => summary.file));
  const severities = SEVERITIES.filter((severity) => summaries.some((summary) => summary.counts[severity]));
  const rows = [...summaries].sort(byUrgency).map((summary) => ({
    summary,
    node: html("tr", {}, html("td", {}, badge(summary.verdict)),
      html("td", { class: "file" }, html("a", { href: `#${summary.index}` }, pathView(summary.file.slice(folder.length)))),
      severities.map((severity) => html("td", { class: `count ${severity}` }, String(summary.counts[severity] ?? "")))),
  }));
  const search = html("input", { type: "search", placeholder: "Filter by path", "aria-label": "Filter by path", input: filter });
  const groups = groupBy(summaries, (summary) => summary.verdict);
  let chosen;
  const tiles = VERDICTS.filter((verdict) => groups.has(verdict)).map((verdict) => html("button", {
    type: "button", class: `tile ${verdict}`, value: verdict, "aria-pressed": "false",
    click: () => {
      chosen = chosen === verdict ? undefined : verdict;
      filter();
    },
  }, html("b", {}, groups.get(verdict).length.toLocaleString("en")), verdict));

  function filter() {
    const text = search.value.toLowerCase();
    for (const tile of tiles) tile.setAttribute("aria-pressed", tile.value === chosen);
    for (const { summary, node } of rows) {
      node.hidden = !summary.file.toLowerCase().includes(text) || (chosen ?? summary.verdict) !== summary.verdict;
    }
  }

  return html("div", { class: "page overview" },
    html("header", {}, html("h1", {}, folder || "Models"), html("span", { class: "muted" }, counted(summaries.length, "file"))),
    html("main", {}, html("div", { class: "tiles" }, tiles, search),
      html("table", {}, html("thead", {}, html("tr", {}, html("th", {}, "Verdict"), html("th", {}, "File"),
        severities.map((severity) => html("th", { class: "count" }, `${severity}s`)))),
      html("tbody", {}, rows.map((row) => row.node)))));
}
