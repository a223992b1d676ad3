/** @import { Graph, Line } from "./graph.js" */
/** @import { View } from "./view.js" */

/** How wide and how strong lines are, so that a few are bold and a crowd is a veil. */
export class Inking {
  #graph;
  #heaviest = 0;
  /** The length of line in each unit of the layout's area. */
  #density;

  /** @param {Graph} graph */
  constructor(graph) {
    const { nodes, lines } = this.#graph = graph;
    let length = 0, reach = 1;
    for (const line of lines) {
      const [source, target] = [nodes[line.source], nodes[line.target]];
      length += Math.hypot(source.x - target.x, source.y - target.y);
      if (graph.hasWidths) this.#heaviest = Math.max(this.#heaviest, this.#weightOf(line));
    }
    for (const { x, y } of nodes) {
      reach = Math.max(reach, Math.hypot(x - nodes[0].x, y - nodes[0].y));
    }
    this.#density = length / (2 * reach * reach);
  }

  /** @param {View} view */
  opacity(view) {
    return Math.min(Math.max(0.16 * (view.scale / this.#density) ** 0.7, 0.025), 0.7);
  }

  /** @param {Line} line @param {View} view */
  width(line, view) {
    // A line of one pixel or less is drawn many times as fast as a wider one.
    const plain = this.#density / view.scale > 0.1 ? 1 : Math.max(view.markScale * 1.15, 1);
    if (this.#heaviest === 0) return plain;
    return 0.6 + 6 * Math.min(view.markScale, 1.5) * (this.#weightOf(line) / this.#heaviest) ** 0.8;
  }

  /** @param {Line} line */
  #weightOf({ links, linksBack }) {
    return Math.max(this.#graph.weightOf(links) ?? 0, this.#graph.weightOf(linksBack) ?? 0);
  }
}
