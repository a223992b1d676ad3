import { counted, find } from "./dom.js";
/** @import { Time } from "./data.d.ts" */
/** @import { Graph } from "./graph.js" */

/** Shows the links up to one book, season or year, or only those of it. No node moves. */
export class Slider {
  #range = find("stop", HTMLInputElement);
  #only = find("only", HTMLInputElement);
  #graph;
  #time;

  /** @param {Graph} graph @param {Time} time @param {() => void} didChange */
  constructor(graph, time, didChange) {
    this.#graph = graph;
    this.#time = time;
    find("time", HTMLElement).hidden = false;
    this.#range.ariaLabel = time.key;
    this.#range.value = this.#range.max = String(time.stops.length - 1);
    this.#only.checked = false;
    this.#range.oninput = this.#only.onchange = () => {
      this.#apply();
      didChange();
    };
    this.#apply();
  }

  #apply() {
    const [graph, stop, isOnly] = [this.#graph, this.#range.valueAsNumber, this.#only.checked];
    graph.setPeriod(isOnly ? stop : 0, stop);
    const words = `${isOnly ? "" : "Up to "}${this.#time.key} ${this.#time.stops[stop]}`;
    find("period", HTMLElement).textContent = this.#range.ariaValueText = words;
    const lines = graph.lines.filter((line) => graph.isCurrent(line));
    const nodes = new Set(lines.flatMap(({ source, target }) => [source, target]));
    find("growth", HTMLElement).textContent = `${counted(lines.length, "tie")} among ${
      counted(nodes.size, "node")
    }`;
  }
}
