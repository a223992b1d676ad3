import {
  cells,
  counted,
  dot,
  element,
  figure,
  longList,
  stroke,
  tinted,
  watchPointing,
} from "./dom.js";
import { otherEnd } from "./graph.js";
/** @import { Field, Link } from "./data.d.ts" */
/** @import { Graph, Line } from "./graph.js" */

/**
 * @typedef {object} PanelActions
 * @property {(node: number | undefined, asGoal: boolean) => void} pick
 * @property {(node: number | undefined) => void} point
 * @property {() => void} togglePathSeeking
 */

/** A tie shows the fields of so many of its links. */
const MOST_LINKS = 6;

/** The selection in words: one node with its fields and neighbours, or the steps of a path. */
export class Panel {
  #root;
  #graph;
  #actions;

  /** @param {HTMLElement} root @param {Graph} graph @param {PanelActions} actions */
  constructor(root, graph, actions) {
    this.#root = root;
    this.#graph = graph;
    this.#actions = actions;
  }

  close() {
    this.#root.hidden = true;
    this.#root.replaceChildren();
  }

  /** @param {number} node @param {boolean} isSeekingPath */
  showNode(node, isSeekingPath) {
    const { id, name, avatar, fields } = this.#graph.nodes[node];
    const portrait = avatar === undefined ? [] : [element("img", { src: avatar, alt: "" })];
    for (const image of portrait) image.onerror = () => image.remove();
    const seek = element("button", {
      className: "action",
      ariaPressed: String(isSeekingPath),
      onclick: this.#actions.togglePathSeeking,
    }, isSeekingPath ? "Now pick or search for the other end" : "Find a path from here");
    /** @type {Field[]} */
    const all = id === name ? fields : [["id", id], ...fields];
    const addresses = all.filter(holdsAddresses);
    this.#show(
      this.#header(name, portrait),
      fieldList(all.filter((field) => !holdsAddresses(field))),
      seek,
      ...this.#relations(node),
      element(
        "details",
        { hidden: addresses.length === 0 },
        element("summary", {}, "Addresses"),
        fieldList(addresses),
      ),
    );
  }

  /** @param {number} start @param {number} goal @param {number[] | undefined} path */
  showPath(start, goal, path) {
    const { nodes, hidden } = this.#graph;
    const among = hidden.size > 0 ? "what the legend has turned on" : "those on this page";
    const summary = path
      ? `${counted(path.length - 1, "step")}, the fewest among ${among}.`
      : `No path joins them among ${among}.`;
    const steps = (path ?? [start, goal]).map((node, place) => {
      const lines = path && place > 0 ? this.#graph.linesBetween(path[place - 1], node) : [];
      return element(
        "li",
        {},
        ...lines.map((line) => this.#step(line, node)),
        this.#link(node, ""),
      );
    });
    this.#show(
      this.#header(`${nodes[start].name} to ${nodes[goal].name}`, []),
      element("p", { className: "muted" }, summary),
      element("ol", {}, ...steps),
    );
  }

  /** @param {HTMLElement[]} parts */
  #show(...parts) {
    const hadFocus = this.#root.contains(document.activeElement);
    this.#root.replaceChildren(...parts);
    this.#root.hidden = false;
    this.#root.scrollTop = 0;
    // The button that was pressed is gone, and the keyboard should not lose its place.
    if (hadFocus) this.#root.querySelector("h2")?.focus();
  }

  /** @param {string} title @param {HTMLElement[]} portrait */
  #header(title, portrait) {
    const onclick = () => this.#actions.pick(undefined, false);
    return element(
      "header",
      {},
      ...portrait,
      element("h2", { tabIndex: -1, dir: "auto" }, title),
      element("button", { className: "close", ariaLabel: "Close", onclick }, "×"),
    );
  }

  /** A section for each relation and direction, the strongest ties first. @param {number} node */
  #relations(node) {
    const graph = this.#graph;
    const ties = graph.linesAt[node].filter((line) => graph.isCurrent(line)).map((line) => {
      const links = line.isMutual && line.source !== node ? line.linksBack : line.links;
      return { line, links, other: otherEnd(line, node), weight: graph.weightOf(links) };
    }).sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0) || a.other - b.other);
    return graph.relations.flatMap((relation, index) => {
      const own = ties.filter(({ line }) => line.relation === index);
      const outgoing = own.filter(({ line }) => line.source === node || line.isMutual);
      const incoming = own.filter(({ line }) => line.source !== node && !line.isMutual);
      const sections = [
        { title: relation.name, members: outgoing },
        { title: incomingTitle(relation.name, graph.nodes[node].name), members: incoming },
      ];
      return sections.filter(({ members }) => members.length > 0).map(({ title, members }) =>
        element(
          "section",
          {},
          element("h3", {}, stroke(relation), `${title} (${members.length})`),
          longList(members, 12, ({ other, weight, links }) => this.#tie(other, weight, links)),
        )
      );
    });
  }

  /** @param {number} node @param {number | undefined} weight @param {Link[]} links */
  #tie(node, weight, links) {
    const row = this.#link(
      node,
      weight === undefined ? "" : String(Number(weight.toPrecision(12))),
    );
    const summaries = this.#graph.current(links).flatMap(({ summary }) => summary ?? []);
    const more = summaries.splice(MOST_LINKS).length;
    if (more > 0) summaries.push(`and ${figure(more)} more`);
    row.append(
      ...summaries.map((text) => element("small", { className: "muted", dir: "auto" }, text)),
    );
    return row;
  }

  /** @param {Line} line @param {number} next The node that the step leads to. */
  #step(line, next) {
    const { name, color } = this.#graph.relations[line.relation];
    const arrow = line.isMutual ? "↕" : line.target === next ? "↓" : "↑";
    return tinted(element("p", { className: "step muted" }, `${arrow} ${name}`), color);
  }

  /** @param {number} node @param {string} remark */
  #link(node, remark) {
    const button = element(
      "button",
      { className: "row", onclick: (event) => this.#actions.pick(node, event.shiftKey) },
      ...cells(dot(this.#graph.colorOf(node)), this.#graph.nodes[node].name, remark),
    );
    watchPointing(button, (isOver) => this.#actions.point(isOver ? node : undefined));
    return button;
  }
}

/** @param {Field} field */
function holdsAddresses([, value]) {
  return /^(\[")?(https?:|data:|\/\w+\/)\S+$/.test(value);
}

/** Under a value that sources differ on, it says who says what. @param {Field[]} fields */
function fieldList(fields) {
  const list = element("dl");
  for (const [key, value, statements = []] of fields) {
    const notes = statements.map(([source, said]) =>
      element("small", { className: "muted", dir: "auto" }, `${source}: ${said}`)
    );
    list.append(element("dt", {}, key), element("dd", {}, element("bdi", {}, value), ...notes));
  }
  return list;
}

/**
 * A heading for those who list someone: "parent of Ann" and "killed Ann" where the relation's name
 * can take an object, and else "listed under “friends” by".
 * @param {string} relation
 * @param {string} name
 */
function incomingTitle(relation, name) {
  const words = relation.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[_-]+/g, " ")
    .toLowerCase();
  const takesObject = /(\w{3}ed| (of|by|to|with|in|at|for|from|on))$/.test(words);
  return takesObject ? `${words} ${name}` : `listed under “${relation}” by`;
}
