"use strict";

/* Text from the input reaches the page only through these, as text nodes and attribute values. */

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child !== undefined && child !== null && child !== false) node.append(child);
  }
  return node;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function classes(...names) {
  return names.filter(Boolean).join(" ");
}

function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function badge(kind, text = kind) {
  return html("span", { class: `badge ${kind}` }, text);
}

/* The folders recede, and a line may break after each. */
function pathView(path) {
  const folders = path.split("/"), name = folders.pop();
  return [html("span", { class: "folder" }, folders.map((folder) => [`${folder}/`, html("wbr")])), name];
}

function button(label, title, click, disabled = false) {
  return html("button", { type: "button", title, "aria-label": title, click, disabled }, label);
}

/* Scrolls one pane, and not the page around it, until the child is in sight. */
function bringIntoView(pane, child, margin = 12) {
  const outer = pane.getBoundingClientRect(), inner = child.getBoundingClientRect();
  const shift = (start, size, paneStart, paneSize) => {
    if (start >= paneStart + margin && start + size <= paneStart + paneSize - margin) return 0;
    return start - paneStart - Math.max(margin, (paneSize - size) / 2);
  };
  pane.scrollTop += shift(inner.top, inner.height, outer.top, pane.clientHeight);
  pane.scrollLeft += shift(inner.left, inner.width, outer.left, pane.clientWidth);
}

const ruler = document.createElement("canvas").getContext("2d");

/* With the font of drawing.css. */
function textWidth(text, size = 12, weight = 400) {
  ruler.font = `${weight} ${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function shortened(text, width, size, weight) {
  const letters = [...text.slice(0, 200)];
  if (text.length <= 200 && textWidth(text, size, weight) <= width) return text;
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size, weight) > width) {
    letters.length -= Math.max(1, Math.floor(letters.length / 16));
  }
  return `${letters.join("")}…`;
}

function wrapped(text, width, mostLines, size) {
  const lines = [];
  for (const word of text.split(/(?<=[\s_])|(?<=[a-z])(?=[A-Z])/)) {
    const last = lines.length - 1;
    const fits = last >= 0 && textWidth((lines[last] + word).trimEnd(), size) <= width;
    if (fits || lines.length === mostLines) lines[last] += word;
    else lines.push(word);
  }
  return lines.map((line) => shortened(line.trim(), width, size));
}

/* For the names in a net, which tools make long by a path in front: what does not fit is cut there. */
function wrappedEnd(text, width, mostLines, size) {
  const lines = wrapped(text, width, mostLines, size);
  if (!lines.some((line) => line.endsWith("…"))) return lines;
  const all = [...text.slice(-200)], letterWidth = textWidth(all.join(""), size) / all.length;
  const perLine = Math.max(2, Math.floor(width / letterWidth) - 2); /* some letters are wider */
  const room = perLine * mostLines, letters = all.length > room ? ["…", ...all.slice(1 - room)] : all;
  return Array.from({ length: Math.ceil(letters.length / perLine) }, (_, index) =>
    letters.slice(index * perLine, (index + 1) * perLine).join(""));
}
