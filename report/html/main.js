/* The address says what is shown: #MODEL/FINDING/STEP, each counted from 0. */

document.addEventListener("DOMContentLoaded", () => {
  const summaries = [...document.querySelectorAll("script.summary")].map((node, index) =>
    ({ ...JSON.parse(node.textContent), index }));
  const details = document.querySelectorAll("script.details");
  const root = document.body.appendChild(html("div"));
  const overview = summaries.length > 1 && overviewPage(summaries);
  let page;

  function show() {
    const [index, finding, step] = location.hash.match(/\d+/g)?.map(Number) ?? [];
    const summary = overview ? summaries[index] : summaries[0];
    document.title = `${summary?.file ?? counted(summaries.length, "file")} – bpelnet`;
    page = summary && new ModelPage({ ...JSON.parse(details[summary.index].textContent), ...summary },
      overview && html("a", { href: "#", class: "back" }, "← All files"),
      (chosen, position) => history.replaceState(null, "", `#${summary.index}/${chosen}/${position}`));
    root.replaceChildren(page?.node ?? overview);
    page?.select(finding, step);
  }

  window.addEventListener("hashchange", show);
  document.addEventListener("keydown", (event) => {
    if (!page || event.ctrlKey || event.metaKey || event.altKey) return;
    const scrollsSource = page.source.node.contains(event.target);
    const action = event.key === "Escape" && overview ? () => (location.hash = "")
      : !scrollsSource && page.keys()[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  show();
});
