import { counted, find } from "./dom.js";
import { watchKeys, watchPointers, ZOOM_STEP } from "./gestures.js";
import { Graph } from "./graph.js";
import { Legend } from "./legend.js";
import { Panel } from "./panel.js";
import { Search } from "./search.js";
import { readSelection, writeSelection } from "./selection.js";
import { Slider } from "./slider.js";
import { alongPath, aroundNode } from "./spotlight.js";
import { Stage } from "./stage.js";
/** @import { PageData } from "./data.d.ts" */
/** @import { Selection } from "./selection.js" */
/** @import { Spotlight } from "./spotlight.js" */

/** Holds what is selected and pointed at, and keeps the parts of the page in step with it. */
export class Explorer {
  #canvas = find("graph", HTMLCanvasElement);
  #searchBox = find("search", HTMLInputElement);
  #panelElement = find("panel", HTMLElement);
  #graph;
  #stage;
  #panel;
  /** @type {Selection} */ #selection = {};
  /** What the selection lights up. @type {Spotlight | undefined} */ #spotlight;
  /** @type {number | undefined} */ #pointed;
  #isSeekingPath = false;

  /** @param {PageData} data */
  constructor(data) {
    this.#graph = new Graph(data);
    this.#stage = new Stage(this.#canvas, this.#graph);
    /** @param {number | undefined} node @param {boolean} asGoal */
    const pick = (node, asGoal) => {
      this.#pick(node, asGoal);
      this.#frameSelection();
    };
    this.#panel = new Panel(this.#panelElement, this.#graph, {
      pick,
      point: (node) => this.#point(node),
      togglePathSeeking: () => this.#seekPath(!this.#isSeekingPath),
    });
    new Search(this.#searchBox, find("matches", HTMLElement), this.#graph, pick);
    const didChange = () => {
      this.repaint();
      this.#select(this.#selection);
    };
    if (data.time) new Slider(this.#graph, data.time, didChange);
    new Legend(find("keys", HTMLElement), this.#graph, data.edges, {
      preview: (spotlight) => this.#stage.light(spotlight ?? this.#spotlight),
      didChange,
    });
    this.#watchCanvas();
    this.#watchPage();
    this.#followAddress();
  }

  repaint() {
    this.#stage.repaint();
  }

  #watchCanvas() {
    /** What is picked on the canvas is in sight already. @type {(node: number | undefined, asGoal: boolean) => void} */
    const pick = (node, asGoal) => {
      this.#pick(node, asGoal);
      if (node !== undefined) this.#stage.reveal(node, this.#panelElement);
    };
    /** @type {import("./gestures.js").Intents} */
    const intents = {
      pick,
      point: (node) => this.#point(node),
      step: (places) => this.#step(places),
      pickPointed: (asGoal) => this.#pointed !== undefined && pick(this.#pointed, asGoal),
    };
    watchPointers(this.#canvas, this.#stage, intents);
    watchKeys(this.#canvas, this.#stage, intents);
  }

  #watchPage() {
    find("zoom-in", HTMLElement).onclick = () => this.#stage.zoom(ZOOM_STEP);
    find("zoom-out", HTMLElement).onclick = () => this.#stage.zoom(1 / ZOOM_STEP);
    find("fit", HTMLElement).onclick = () => this.#stage.showEveryone();
    addEventListener("hashchange", () => this.#followAddress());
    document.onkeydown = (event) => {
      const isTyping = event.target === this.#searchBox;
      if (event.key === "/" && !isTyping) {
        event.preventDefault();
        this.#searchBox.focus();
      } else if (event.key === "Escape" && !(isTyping && this.#searchBox.value !== "")) {
        if (this.#isSeekingPath) this.#seekPath(false);
        else this.#pick(undefined, false);
      }
    };
  }

  #followAddress() {
    const { node, goal } = readSelection(this.#graph.nodes);
    if (node === this.#selection.node && goal === this.#selection.goal) return;
    this.#select({ node, goal });
    this.#frameSelection();
  }

  /** @param {number | undefined} node @param {boolean} asGoal */
  #pick(node, asGoal) {
    const start = asGoal || this.#isSeekingPath ? this.#selection.node : undefined;
    const isPath = start !== undefined && node !== undefined && node !== start;
    this.#select(isPath ? { node: start, goal: node } : { node });
    writeSelection(this.#selection, this.#graph.nodes);
  }

  /** @param {Selection} selection */
  #select(selection, isSeekingPath = false) {
    const { node, goal } = this.#selection = selection;
    const graph = this.#graph;
    [this.#pointed, this.#isSeekingPath] = [undefined, isSeekingPath];
    this.#searchBox.placeholder = isSeekingPath ? "Path to…" : "Search";
    if (node === undefined) {
      this.#spotlight = undefined;
      this.#panel.close();
    } else if (goal === undefined) {
      // While the other end is sought, everyone stays in plain sight.
      this.#spotlight = isSeekingPath ? undefined : aroundNode(graph, node);
      this.#panel.showNode(node, isSeekingPath);
    } else {
      const path = graph.shortestPath(node, goal);
      this.#spotlight = alongPath(graph, path ?? [node, goal]);
      this.#panel.showPath(node, goal, path);
    }
    this.#stage.light(this.#spotlight);
  }

  /** @param {boolean} isSeeking */
  #seekPath(isSeeking) {
    this.#select(this.#selection, isSeeking);
    if (!isSeeking) return;
    this.#stage.frame([...this.#graph.nodes.keys()], this.#panelElement);
    if (matchMedia("(pointer: fine)").matches) this.#searchBox.focus();
  }

  #frameSelection() {
    if (this.#spotlight) this.#stage.frame(this.#spotlight.nodes, this.#panelElement);
  }

  /** @param {number | undefined} node */
  #point(node) {
    if (node === this.#pointed) return;
    this.#pointed = node;
    this.#stage.light(node === undefined ? this.#spotlight : aroundNode(this.#graph, node));
  }

  /** Goes through the selection's neighbours, or else everyone, by importance. @param {number} places */
  #step(places) {
    const graph = this.#graph;
    const round = this.#spotlight?.nodes ??
      [...graph.nodes.keys()].filter((node) => graph.shown[node]);
    const from = round.indexOf(this.#pointed ?? this.#selection.node ?? -1);
    const node = round.at(from < 0 ? Math.min(places, 0) : (from + places) % round.length);
    if (node === undefined) return;
    this.#point(node);
    this.#stage.reveal(node, this.#panelElement);
    const neighbors = counted(graph.neighborsOf(node).length, "neighbour");
    find("status", HTMLElement).textContent = `${graph.nodes[node].name}, ${neighbors}`;
  }
}
