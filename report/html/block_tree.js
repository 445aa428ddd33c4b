/* The activities as a tree, and which of them start out folded. */

const MOST_CHILDREN = 40; /* more are put into groups */
const GROUP_SIZE = 25;
const MOST_UNFOLDED = 120; /* blocks in sight at first */

function makeGroup(parent, members) {
  const first = members[0], last = members.at(-1);
  const group = {
    form: parent.form, tag: "lines", name: `${first.line}–${last.lastStart ?? last.line}`,
    line: first.line, lastStart: last.lastStart ?? last.line, isGroup: true,
    up: parent, children: members,
  };
  for (const member of members) member.up = group;
  return group;
}

function groupChildren(node) {
  while (node.form !== "scope" && node.children.length > MOST_CHILDREN) {
    const groups = [];
    for (let i = 0; i < node.children.length; i += GROUP_SIZE) {
      groups.push(makeGroup(node, node.children.slice(i, i + GROUP_SIZE)));
    }
    node.children = groups;
  }
}

/* Parents before their children. */
function subtree(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

function ancestors(node) {
  const chain = [];
  for (let at = node.up; at; at = at.up) chain.push(at);
  return chain;
}

/* A link orders two children of a flow if it ends at one of them itself. */
function noteOrder(link) {
  let from = link.from, to = link.to;
  while (from.depth > to.depth) from = from.up;
  while (to.depth > from.depth) to = to.up;
  while (from.up !== to.up) [from, to] = [from.up, to.up];
  link.home = from.up;
  if (from !== to && from.up.form === "flow" && (to === link.to || to.isGroup)) {
    (from.up.orders ??= []).push({ from, to, link });
  }
}

function buildTree({ activities, links }) {
  for (const activity of activities) {
    activity.children = [];
    activity.isStep = activity.form === "step" || /^on[A-Z]/.test(activity.tag);
    activity.up = activities[activity.parent];
    activity.up?.children.push(activity);
  }
  activities.forEach(groupChildren);
  const nodes = subtree(activities[0]);
  for (const node of nodes) node.depth = node.up ? node.up.depth + 1 : 0;
  for (const node of [...nodes].reverse()) {
    node.size = node.children.reduce((sum, child) => sum + child.size, node.form === "step" ? 1 : 0);
  }
  for (const link of links) {
    link.from = activities[link.source];
    link.to = activities[link.target];
    link.isLink = true;
    noteOrder(link);
  }
  return nodes;
}

/* A plain sequence and a branch have no frame of their own, and so cannot be folded. */
function hasFrame(node) {
  if (node.form === "sequence") return Boolean(node.name && !node.implicit) || node.unsound;
  return node.form !== "step" && node.form !== "branch";
}

/* Opens blocks from the outside in, scopes last, while what is in sight stays manageable. */
function foldLarge(root) {
  const inSight = (node) => node.children.flatMap((child) =>
    hasFrame(child) ? [child] : [child, ...inSight(child)]);
  const blocks = [root], scopes = [];
  let room = MOST_UNFOLDED;
  for (let node; (node = blocks.shift() ?? scopes.shift());) {
    const shown = inSight(node);
    if (shown.length > room && node !== root) continue;
    room -= shown.length;
    node.isOpen = true;
    for (const child of shown.filter(hasFrame)) (child.form === "scope" ? scopes : blocks).push(child);
  }
}
