/** @import { Link, PageData } from "./data.d.ts" */

/**
 * What is drawn for an edge, or for a mutual pair of edges.
 * @typedef {object} Line
 * @property {number} source
 * @property {number} target
 * @property {number} relation
 * @property {Link[]} links Of the edge from source to target.
 * @property {Link[]} linksBack
 * @property {boolean} isMutual
 * @property {number} lane How many other lines between the same two nodes come before it.
 */

/** The nodes and their lines, and which of them the legend and the slider have turned off. */
export class Graph {
  /** @param {PageData} data */
  constructor(data) {
    this.nodes = data.nodes;
    this.relations = data.relations;
    this.groupings = data.groupings;
    this.coloring = data.groupings[0];
    this.hasWidths = data.edges.hasWidths;
    /** The first and the last stop of the slider whose links are shown. */
    this.period = { from: 0, to: Infinity };
    this.lines = joinMutualEdges(data);
    /** @type {Line[][]} */
    this.linesAt = data.nodes.map(() => []);
    for (const line of this.lines) {
      this.linesAt[line.source].push(line);
      if (line.target !== line.source) this.linesAt[line.target].push(line);
    }
    /** The relations and groups that are off. @type {Set<object>} */
    this.hidden = new Set();
    this.shown = data.nodes.map(() => true);
  }

  /** @param {object[]} entries Relations or groups. @param {boolean} isShown */
  setShown(entries, isShown) {
    for (const entry of entries) this.hidden[isShown ? "delete" : "add"](entry);
    this.#findShown();
  }

  /** @param {number} from @param {number} to */
  setPeriod(from, to) {
    this.period = { from, to };
    this.#findShown();
  }

  /** A node comes with its first line. One that has no lines is always there. */
  #findShown() {
    this.shown = this.linesAt.map((lines, node) =>
      !this.groupings.some(({ groups, membership }) => this.hidden.has(groups[membership[node]])) &&
      (lines.length === 0 || lines.some((line) => this.isCurrent(line)))
    );
  }

  /** Those that are in the period. @param {Link[]} links */
  current(links) {
    const { from, to } = this.period;
    return links.filter(({ stops }) => stops?.some((stop) => from <= stop && stop <= to) ?? true);
  }

  /** @param {Line} line */
  isCurrent({ links, linksBack }) {
    return this.period.to === Infinity || this.current([...links, ...linksBack]).length > 0;
  }

  /** The sum over those in the period, or undefined if none has a weight. @param {Link[]} links */
  weightOf(links) {
    const weights = this.current(links).flatMap(({ weight }) => weight ?? []);
    return weights.length > 0 ? weights.reduce((sum, weight) => sum + weight) : undefined;
  }

  /** @param {Line} line */
  showsLine(line) {
    return this.shown[line.source] && this.shown[line.target] && this.#isOn(line);
  }

  /** The lines that lead from a node to one that is shown. @param {number} node */
  linesFrom(node) {
    return this.linesAt[node].filter((line) =>
      this.shown[otherEnd(line, node)] && this.#isOn(line)
    );
  }

  /** @param {Line} line */
  #isOn(line) {
    return !this.hidden.has(this.relations[line.relation]) && this.isCurrent(line);
  }

  /** Those whom its shown lines lead to, the most important first. @param {number} node */
  neighborsOf(node) {
    const others = new Set(this.linesFrom(node).map((line) => otherEnd(line, node)));
    return [...others].sort((a, b) => a - b);
  }

  /** @param {number} node */
  colorOf(node) {
    return this.coloring.groups[this.coloring.membership[node]].color;
  }

  /**
   * The nodes on a way with the fewest steps, along shown lines in either direction.
   * @param {number} start
   * @param {number} goal
   */
  shortestPath(start, goal) {
    // A map is walked in order of insertion, additions included, so it is also the queue.
    const cameFrom = new Map([[start, start]]);
    for (const node of cameFrom.keys()) {
      if (cameFrom.has(goal)) break;
      for (const next of this.neighborsOf(node)) if (!cameFrom.has(next)) cameFrom.set(next, node);
    }
    if (!cameFrom.has(goal)) return undefined;
    const path = [goal];
    for (let node = goal; node !== start; path.push(node)) node = cameFrom.get(node) ?? start;
    return path.reverse();
  }

  /** @param {number} node @param {number} other */
  linesBetween(node, other) {
    return this.linesFrom(node).filter((line) => otherEnd(line, node) === other);
  }
}

/** @param {Line} line @param {number} node */
export function otherEnd(line, node) {
  return line.source === node ? line.target : line.source;
}

/** @param {PageData} data */
function joinMutualEdges({ nodes, edges }) {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Map<number, Line[]>} */
  const pairs = new Map();
  edges.sources.forEach((source, edge) => {
    const [target, relation] = [edges.targets[edge], edges.relations[edge]];
    const links = edges.links?.[edge] ?? [];
    const key = Math.min(source, target) * nodes.length + Math.max(source, target);
    const pair = pairs.get(key) ?? [];
    const opposite = pair.find((line) => line.relation === relation);
    if (opposite) {
      opposite.isMutual = true;
      opposite.linksBack = links;
      return;
    }
    const lane = pair.length;
    const line = { source, target, relation, links, linksBack: [], isMutual: false, lane };
    lines.push(line);
    pairs.set(key, [...pair, line]);
  });
  return lines;
}
