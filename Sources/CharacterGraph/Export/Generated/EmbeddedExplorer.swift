// swift-format-ignore-file
// Written by Scripts/embed.py from Explorer/index.html.

enum EmbeddedExplorer {
  static let indexHTML = ###"""
<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'sha256-38oINEbXiMYZS0FO/jUYd7O0s3BukFSJfS9P+9wdq38='; style-src 'sha256-CB46Nw0yOd6sHB19Bueop5cGSxxKl5dl3axD60HT11c='; img-src {{images}}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    >
    <meta name="referrer" content="no-referrer">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Characters</title>
    <link rel="icon" href="data:,">
    <style>:root {
  color-scheme: light;
  --paper: #fbfaf7;
  --card: #ffffff;
  --ink: #1c222b;
  --muted: #5d6673;
  --rule: #e2e0da;
  --wash: #efede7;
  --accent: #2a5caa;
  --shadow: 0 1px 2px #0000000f, 0 6px 24px #00000014;
}

:root.dark {
  color-scheme: dark;
  --paper: #11151c;
  --card: #1a202a;
  --ink: #e9edf3;
  --muted: #9aa5b4;
  --rule: #2b3441;
  --wash: #242c38;
  --accent: #8db9ff;
  --shadow: 0 6px 24px #00000066;
}

* {
  box-sizing: border-box;
}

[hidden] {
  display: none !important;
}

body {
  position: fixed;
  inset: 0;
  display: grid;
  grid-template: minmax(0, 1fr) / 264px minmax(0, 1fr);
  margin: 0;
  background: var(--paper);
  color: var(--ink);
  font: 14px/1.4 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}

h1,
h2,
h3,
p,
ul,
ol,
dl,
dd {
  margin: 0;
  padding: 0;
  list-style: none;
}

h1,
h2 {
  font: 600 24px/1.15 "Iowan Old Style", Charter, Georgia, "Liberation Serif", serif;
  overflow-wrap: anywhere;
}

h3,
legend,
summary {
  color: var(--muted);
  font-size: 12px;
  font-weight: 600;
  overflow-wrap: anywhere;
}

button {
  padding: 0;
  border: 0;
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  text-align: start;
  cursor: pointer;
}

:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}

.card {
  border: 1px solid var(--rule);
  border-radius: 12px;
  background: var(--card);
  box-shadow: var(--shadow);
}

.muted,
#counts,
#notes {
  color: var(--muted);
  font-size: 12px;
}

/* A swatch, a name and a figure, as in the legend, the matches and the panel. */

.row {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  padding: 3px 6px;
  border-radius: 6px;
  cursor: pointer;
}

.row:hover,
.row[aria-selected="true"],
#tools button:hover,
.close:hover {
  background: var(--wash);
}

.row bdi {
  flex: 1;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.row .muted {
  max-width: 45%;
  overflow: hidden;
  font-variant-numeric: tabular-nums;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.dot,
.stroke {
  display: inline-block;
  flex: none;
  width: 11px;
}

.dot {
  height: 11px;
  border-radius: 50%;
  background: var(--color, var(--rule));
  box-shadow: inset 0 0 0 1px #00000026;
}

.stroke {
  width: 14px;
  border-top: 3px solid var(--color);
}

.stroke.dashed {
  border-top-style: dotted;
}

/* The sidebar. */

#sidebar {
  z-index: 2;
  display: flex;
  flex-direction: column;
  gap: 14px;
  padding: 22px 8px 16px 16px;
}

#title,
#counts,
#notes {
  padding: 0 6px;
}

[role="search"] {
  position: relative;
  margin-top: 14px;
}

#search {
  width: 100%;
  padding: 8px 12px;
  border: 1px solid var(--rule);
  border-radius: 10px;
  background: var(--card);
  color: inherit;
  font: inherit;
}

#matches {
  position: absolute;
  inset: calc(100% + 4px) 0 auto;
  z-index: 1;
  padding: 5px;
}

#matches li {
  padding: 6px;
}

#time {
  padding: 0 6px;
}

#time header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}

#time h3 {
  color: var(--ink);
  font-size: 14px;
}

#time label {
  display: flex;
  flex: none;
  align-items: center;
}

#time input {
  accent-color: var(--accent);
}

#stop {
  width: 100%;
  margin: 6px 0 2px;
}

#legend {
  flex: 1;
  min-height: 0;
  overflow-y: auto;
  scrollbar-width: thin;
}

#legend[open] > summary {
  display: none;
}

#keys section {
  margin-bottom: 14px;
  font-size: 13px;
}

#keys header {
  display: flex;
  gap: 8px;
  padding: 0 6px 3px;
}

#keys h3 {
  flex: 1;
}

#keys .row[aria-pressed="false"] {
  text-decoration: line-through;
  opacity: 0.45;
}

.link {
  color: var(--accent);
  font-size: 12px;
  white-space: nowrap;
}

.link:hover {
  text-decoration: underline;
}

li > .link {
  margin: 3px 6px;
}

/* The graph. */

main {
  position: relative;
}

#graph {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: grab;
  touch-action: none;
}

#graph.pointing {
  cursor: pointer;
}

#tools {
  position: absolute;
  right: 16px;
  bottom: 16px;
  display: flex;
  padding: 3px;
}

#tools button,
.close {
  display: grid;
  flex: none;
  place-items: center;
  width: 32px;
  height: 32px;
}

#tools svg {
  width: 16px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
}

#shortcuts {
  position: absolute;
  bottom: 16px;
  left: 16px;
  display: none;
  max-width: calc(100% - 184px);
  padding: 9px 12px 9px 4px;
  color: var(--muted);
  font-size: 12px;
}

#graph:focus-visible ~ #shortcuts {
  display: block;
}

kbd {
  margin-left: 8px;
  color: var(--ink);
  font: inherit;
  font-weight: 600;
}

#status {
  position: absolute;
  clip-path: inset(50%);
}

/* The panel. */

#panel {
  position: absolute;
  top: 16px;
  right: 16px;
  width: 320px;
  max-height: calc(100% - 88px);
  padding: 16px 12px;
  overflow-y: auto;
  scrollbar-width: thin;
}

#panel > * + * {
  margin-top: 14px;
}

#panel header {
  display: flex;
  align-items: center;
  gap: 10px;
  padding-left: 6px;
}

#panel h2 {
  flex: 1;
}

#panel h3,
#panel dl,
#panel p {
  padding: 0 6px;
}

#panel h3 {
  display: flex;
  align-items: center;
  gap: 6px;
  margin-bottom: 3px;
}

#panel img {
  width: 56px;
  height: 56px;
  border-radius: 50%;
  object-fit: cover;
}

#panel dl {
  display: grid;
  grid-template-columns: fit-content(42%) minmax(0, 1fr);
  gap: 3px 12px;
  font-size: 13px;
  overflow-wrap: anywhere;
}

#panel dt {
  color: var(--muted);
}

#panel dd {
  max-height: 5.6em;
  overflow-y: auto;
  white-space: pre-wrap;
}

#panel summary {
  padding: 0 6px 3px;
  cursor: pointer;
}

#panel .row {
  flex-wrap: wrap;
  row-gap: 0;
}

#panel small {
  display: block;
}

#panel .row small {
  width: 100%;
  max-width: none;
  padding-left: 19px;
}

.close {
  align-self: start;
  color: var(--muted);
  font-size: 20px;
}

.action {
  width: 100%;
  padding: 7px 10px;
  border-radius: 8px;
  background: var(--wash);
  color: var(--accent);
  text-align: center;
}

.action[aria-pressed="true"] {
  background: var(--accent);
  color: var(--card);
}

#panel .step {
  margin-left: 10px;
  padding: 5px 0 5px 12px;
  border-left: 3px solid var(--color);
  overflow-wrap: anywhere;
}

@media (max-width: 720px) {
  body {
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  #sidebar {
    gap: 4px;
    padding: 12px 12px 0;
  }

  [role="search"] {
    margin-top: 8px;
  }

  /* A phone zooms in on a field whose text is any smaller. */
  #search {
    font-size: 16px;
  }

  #legend {
    flex: none;
    max-height: 36vh;
  }

  #legend > summary,
  #legend[open] > summary {
    display: list-item;
    padding: 8px 6px;
  }

  #legend:not([open]) + #notes {
    display: none;
  }

  #panel {
    inset: auto 0 0;
    z-index: 3;
    width: auto;
    max-height: 42%;
    border-radius: 16px 16px 0 0;
  }

  #tools {
    right: 12px;
    bottom: 12px;
  }
}

@media (pointer: coarse) {
  .row {
    padding-block: 8px;
  }

  #tools button,
  .close {
    width: 40px;
    height: 40px;
  }
}
</style>
  </head>
  <body>
    <div id="sidebar">
      <header>
        <h1 id="title"></h1>
        <p id="counts"></p>
        <div role="search">
          <input
            id="search"
            type="search"
            aria-label="Search"
            placeholder="Search"
            aria-controls="matches"
            aria-autocomplete="list"
            autocomplete="off"
            spellcheck="false"
          >
          <ul id="matches" class="card" role="listbox" aria-label="Matches" hidden></ul>
        </div>
      </header>
      <section id="time" role="group" aria-label="Time" hidden>
        <header>
          <h3 id="period"></h3>
          <label class="muted"><input id="only" type="checkbox"> Only this</label>
        </header>
        <input id="stop" type="range" min="0">
        <p id="growth" class="muted"></p>
      </section>
      <details id="legend" open>
        <summary>Legend</summary>
        <div id="keys"></div>
      </details>
      <footer id="notes"></footer>
    </div>
    <main>
      <canvas
        id="graph"
        tabindex="0"
        role="application"
        aria-label="The graph"
        aria-describedby="shortcuts"
        aria-busy="true"
      ></canvas>
      <div id="tools" class="card" role="group" aria-label="View">
        <button id="zoom-in" type="button" aria-label="Zoom in" title="Zoom in">
          <svg viewBox="0 0 16 16">
            <path d="M3 8h10M8 3v10" />
          </svg>
        </button>
        <button id="zoom-out" type="button" aria-label="Zoom out" title="Zoom out">
          <svg viewBox="0 0 16 16">
            <path d="M3 8h10" />
          </svg>
        </button>
        <button id="fit" type="button" aria-label="Show everyone" title="Show everyone">
          <svg viewBox="0 0 16 16">
            <path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" />
          </svg>
        </button>
        <button id="theme" type="button" aria-label="Dark colours" title="Light or dark">
          <svg viewBox="0 0 16 16">
            <path d="M13.5 9.5a5.8 5.8 0 1 1-7-7 5 5 0 0 0 7 7z" />
          </svg>
        </button>
      </div>
      <p id="shortcuts" class="card">
        <kbd>Arrows</kbd> pan <kbd>+</kbd> <kbd>−</kbd> zoom <kbd>0</kbd> fit <kbd>N</kbd>
        <kbd>P</kbd> next, previous <kbd>Enter</kbd> select <kbd>Shift Enter</kbd> path
        <kbd>/</kbd> search
      </p>
      <p id="status" role="status"></p>
    </main>
    <aside id="panel" class="card" role="complementary" aria-label="Selection" hidden></aside>
    <noscript>This page needs JavaScript to draw the graph.</noscript>
    <script id="data" type="application/json">
    "{{data}}"
    </script>
    <script type="module">/** @import { Relation } from "./data.d.ts" */

/**
 * Makes an element. Strings become text nodes, so no name is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element of index.html.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page lacks #${id}.`);
}

/**
 * @template {HTMLElement} Kind
 * @param {Kind} target
 * @param {string} color
 */
export function tinted(target, color) {
  target.style.setProperty("--color", color);
  return target;
}

/** The swatch of a node or a group. @param {string} color */
export function dot(color) {
  return tinted(element("span", { className: "dot" }), color);
}

/** The swatch of a relation. @param {Relation} relation */
export function stroke({ color, dashed }) {
  return tinted(element("span", { className: dashed ? "stroke dashed" : "stroke" }), color);
}

/**
 * What a row holds.
 * @param {HTMLElement} swatch
 * @param {string} name
 * @param {string} figure
 */
export function cells(swatch, name, figure) {
  return [
    swatch,
    element("bdi", { title: name }, name),
    element("span", { className: "muted" }, figure),
  ];
}

/**
 * Reports when the mouse or the keyboard's focus comes to rest on an element, and leaves it.
 * @param {HTMLElement} target
 * @param {(isOver: boolean) => void} report
 */
export function watchPointing(target, report) {
  target.onpointerenter = (event) => report(event.pointerType !== "touch");
  target.onfocus = () => target.matches(":focus-visible") && report(true);
  target.onpointerleave = target.onblur = () => report(false);
}

/**
 * A list that shows its first items, and more on request, so that a hub opens at once.
 * @template Item
 * @param {Item[]} items
 * @param {number} first
 * @param {(item: Item) => HTMLElement} render
 */
export function longList(items, first, render) {
  const list = element("ul");
  /** @param {number} from @param {number} wanted */
  function extend(from, wanted) {
    const to = items.length - from <= wanted + 2 ? items.length : from + wanted;
    const rows = items.slice(from, to).map(render);
    list.append(...rows.map((row) => element("li", {}, row)));
    if (to < items.length) {
      const text = `${figure(items.length - to)} more`;
      const button = element("button", { className: "link" }, text);
      button.onclick = () => {
        button.parentElement?.remove();
        extend(to, 200)[0].focus();
      };
      list.append(element("li", {}, button));
    }
    return rows;
  }
  extend(0, first);
  return list;
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString("en");
}

/** @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}
/** @import { Stage } from "./stage.js" */

/**
 * What a gesture on the canvas can ask for.
 * @typedef {object} Intents
 * @property {(node: number | undefined) => void} point
 * @property {(node: number | undefined, asGoal: boolean) => void} pick
 * @property {(places: number) => void} step Point at the next node, or the one before.
 * @property {(asGoal: boolean) => void} pickPointed
 */

/** A press that wanders less than so many pixels is a click. */
const SLOP = 6;
const PAN_STEP = 80;
export const ZOOM_STEP = 1.4;

/**
 * Mouse, pen and touch: drag, pinch, wheel, hover and click.
 * @param {HTMLCanvasElement} canvas
 * @param {Stage} stage
 * @param {Intents} intents
 */
export function watchPointers(canvas, stage, intents) {
  /** Where each pressed pointer last was. @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let travel = 0;
  /** @param {MouseEvent} event */
  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @param {PointerEvent} event */
  const nodeUnder = (event) =>
    stage.nodeAt(event.offsetX, event.offsetY, event.pointerType === "touch" ? 16 : 5);

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travel = pressed.size === 0 ? 0 : Infinity;
    pressed.set(event.pointerId, placeOf(event));
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) {
      const node = nodeUnder(event);
      canvas.classList.toggle("pointing", node !== undefined);
      return intents.point(node);
    }
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    // With a second finger down, the graph stays under that one and follows this one.
    const anchor = [...pressed.values()].find((place) => place !== from);
    if (anchor) {
      const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - anchor.x, y - anchor.y));
      const [x, y] = [(from.x + anchor.x) / 2, (from.y + anchor.y) / 2];
      if (before > 0) stage.zoom(after / before, x, y);
    }
    stage.pan((to.x - from.x) / pressed.size, (to.y - from.y) / pressed.size);
    pressed.set(event.pointerId, to);
  };
  canvas.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && travel < SLOP) {
      intents.pick(nodeUnder(event), event.shiftKey);
    }
  };
  canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = canvas.onblur = () => intents.point(undefined);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as small turns of the wheel with Control held.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const turn = Math.min(Math.max(pixels * (event.ctrlKey ? 5 : 1), -240), 240);
    stage.zoom(Math.exp(-turn / 450), event.offsetX, event.offsetY);
  }, { passive: false });
}

/**
 * The keys that work while the canvas has the focus.
 * @param {HTMLCanvasElement} canvas
 * @param {Stage} stage
 * @param {Intents} intents
 */
export function watchKeys(canvas, stage, intents) {
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const actions = {
    "arrowleft": () => stage.pan(PAN_STEP, 0),
    "arrowright": () => stage.pan(-PAN_STEP, 0),
    "arrowup": () => stage.pan(0, PAN_STEP),
    "arrowdown": () => stage.pan(0, -PAN_STEP),
    "+": () => stage.zoom(ZOOM_STEP),
    "=": () => stage.zoom(ZOOM_STEP),
    "-": () => stage.zoom(1 / ZOOM_STEP),
    "0": () => stage.showEveryone(),
    "n": () => intents.step(1),
    "p": () => intents.step(-1),
    "enter": (event) => intents.pickPointed(event.shiftKey),
  };
  canvas.onkeydown = (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  };
}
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
/** @import { Graph, Line } from "./graph.js" */

/**
 * What is lit while the rest of the graph is dimmed.
 * @typedef {object} Spotlight
 * @property {number[]} leads The nodes that are ringed and always named.
 * @property {number[]} nodes All the lit nodes, the most important first.
 * @property {Line[]} lines
 */

/** @param {Graph} graph @param {number} node @returns {Spotlight} */
export function aroundNode(graph, node) {
  const nodes = [...new Set([node, ...graph.neighborsOf(node)])];
  return { leads: [node], nodes, lines: graph.linesFrom(node) };
}

/** @param {Graph} graph @param {number[]} path @returns {Spotlight} */
export function alongPath(graph, path) {
  const lines = path.slice(1).flatMap((node, step) => graph.linesBetween(path[step], node));
  return { leads: path, nodes: path, lines };
}

/** @param {Graph} graph @param {(node: number) => boolean} isMember @returns {Spotlight} */
export function onGroup(graph, isMember) {
  const nodes = [...graph.nodes.keys()].filter((node) => graph.shown[node] && isMember(node));
  const lines = graph.lines.filter((line) =>
    isMember(line.source) && isMember(line.target) && graph.showsLine(line)
  );
  return { leads: [], nodes, lines };
}

/** @param {Graph} graph @param {number} relation @returns {Spotlight} */
export function onRelation(graph, relation) {
  const lines = graph.lines.filter((line) => line.relation === relation && graph.showsLine(line));
  const ends = new Set(lines.flatMap((line) => [line.source, line.target]));
  return { leads: [], nodes: [...ends].sort((a, b) => a - b), lines };
}
/** @import { Grouping, PageData } from "./data.d.ts" */
/** @import { Graph } from "./graph.js" */
/** @import { Spotlight } from "./spotlight.js" */

/**
 * @typedef {object} LegendActions
 * @property {() => void} didChange What is shown, or its colours, has changed.
 * @property {(spotlight: Spotlight | undefined) => void} preview
 *
 * @typedef {object} Key
 * @property {{ name: string }} entry A relation or a group.
 * @property {HTMLElement} swatch
 * @property {number} count
 * @property {() => Spotlight} spotlight
 */

/** The groups and the relations, each a switch. */
export class Legend {
  #graph;
  #actions;
  /** Each brings one control up to date with the graph. @type {(() => void)[]} */
  #updates = [];

  /**
   * @param {HTMLElement} root
   * @param {Graph} graph
   * @param {PageData["edges"]} edges
   * @param {LegendActions} actions
   */
  constructor(root, graph, edges, actions) {
    this.#graph = graph;
    this.#actions = actions;
    const counts = tally(edges.relations, graph.relations.length);
    const relations = graph.relations.map((entry, index) => ({
      entry,
      swatch: stroke(entry),
      count: counts[index],
      spotlight: () => onRelation(graph, index),
    }));
    const [first, ...others] = graph.groupings.map((grouping) => this.#groups(grouping));
    root.append(first, this.#section("Relations", relations, []), ...others);
  }

  /** @param {Grouping} grouping */
  #groups(grouping) {
    const graph = this.#graph;
    const counts = tally(grouping.membership, grouping.groups.length);
    const keys = grouping.groups.map((entry, index) => {
      const swatch = dot(entry.color);
      this.#keepUpdated(() =>
        swatch.style.setProperty("--color", graph.coloring === grouping ? entry.color : "")
      );
      const spotlight = () => onGroup(graph, (node) => grouping.membership[node] === index);
      return { entry, swatch, count: counts[index], spotlight };
    });
    const recolor = element("button", {
      className: "link",
      ariaLabel: `Colour by ${grouping.title}`,
      onclick: () => this.#change(() => graph.coloring = grouping),
    }, "Colour");
    this.#keepUpdated(() => recolor.hidden = graph.coloring === grouping);
    return this.#section(grouping.title, keys, [recolor]);
  }

  /** @param {string} title @param {Key[]} keys @param {HTMLElement[]} controls */
  #section(title, keys, controls) {
    const entries = keys.map((key) => key.entry);
    const anyIsOff = () => entries.some((entry) => this.#graph.hidden.has(entry));
    const all = element("button", { className: "link", hidden: keys.length < 3 });
    all.onclick = () => this.#change(() => this.#graph.setShown(entries, anyIsOff()));
    this.#keepUpdated(() => all.textContent = anyIsOff() ? "All" : "None");
    return element(
      "section",
      { hidden: keys.length === 0, role: "group", ariaLabel: title },
      element("header", {}, element("h3", {}, title), ...controls, all),
      longList(keys, 10, (key) => this.#switch(key)),
    );
  }

  /** @param {Key} key */
  #switch({ entry, swatch, count, spotlight }) {
    const isOff = () => this.#graph.hidden.has(entry);
    const button = element(
      "button",
      { className: "row" },
      ...cells(swatch, entry.name, figure(count)),
    );
    button.onclick = () => this.#change(() => this.#graph.setShown([entry], isOff()));
    watchPointing(
      button,
      (isOver) => this.#actions.preview(isOver && !isOff() ? spotlight() : undefined),
    );
    this.#keepUpdated(() => button.ariaPressed = String(!isOff()));
    return button;
  }

  /** @param {() => void} update */
  #keepUpdated(update) {
    this.#updates.push(update);
    update();
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    for (const update of this.#updates) update();
    this.#actions.didChange();
  }
}

/** How often each index occurs. @param {number[]} indexes @param {number} length */
function tally(indexes, length) {
  const counts = new Uint32Array(length);
  for (const index of indexes) counts[index]++;
  return counts;
}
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
/** @import { Graph } from "./graph.js" */

const MOST_MATCHES = 8;

/** The search box, and the matches beneath it. */
export class Search {
  #input;
  #list;
  #graph;
  #pick;
  /** Each node's folded name, made at the first search. @type {string[] | undefined} */
  #names;
  /** @type {number[]} */
  #matches = [];
  #active = 0;

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} list
   * @param {Graph} graph
   * @param {(node: number, asGoal: boolean) => void} pick
   */
  constructor(input, list, graph, pick) {
    this.#input = input;
    this.#list = list;
    this.#graph = graph;
    this.#pick = pick;
    input.oninput = input.onfocus = () => this.#show(this.#find(input.value), 0);
    input.onblur = () => list.hidden = true;
    input.onkeydown = (event) => this.#press(event);
    // Pressing a match must not take the focus, which would close the list before the click.
    list.onmousedown = (event) => event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const count = this.#matches.length;
    if (event.isComposing || count === 0) return;
    if (event.key === "Enter") return this.#choose(this.#matches[this.#active], event.shiftKey);
    const step = { ArrowDown: 1, ArrowUp: count - 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.#show(this.#matches, (this.#active + step) % count);
  }

  /** @param {number} node @param {boolean} asGoal */
  #choose(node, asGoal) {
    this.#input.value = "";
    this.#show([], 0);
    // A phone's keyboard would cover the panel.
    if (matchMedia("(pointer: coarse)").matches) this.#input.blur();
    this.#pick(node, asGoal);
  }

  /** The best matches. Among equals, the more important comes first. @param {string} text */
  #find(text) {
    const [typed, query] = [text.trim(), folded(text)];
    if (typed === "") return [];
    const { nodes } = this.#graph;
    const names = this.#names ??= nodes.map((node) => folded(node.name));
    const words = query.split(" ");
    /** @type {((name: string, node: number) => boolean)[]} */
    const tests = [
      (_, node) => nodes[node].name === typed,
      (name) => name === query,
      (_, node) => nodes[node].id === typed,
      (name) => name.startsWith(query),
      (name) => words.every((word) => name.startsWith(word) || name.includes(" " + word)),
      (name) => words.every((word) => name.includes(word)),
    ];
    const found = tests.flatMap((test) =>
      [...names.keys()].filter((node) => test(names[node], node))
    );
    return [...new Set(found)].slice(0, MOST_MATCHES);
  }

  /** @param {number[]} matches @param {number} active */
  #show(matches, active) {
    [this.#matches, this.#active] = [matches, active];
    const { nodes } = this.#graph;
    const rows = matches.map((node, place) => {
      const { id, name } = nodes[node];
      const hasNamesake = matches.some((other) => other !== node && nodes[other].name === name);
      return element("li", {
        id: `match-${place}`,
        className: "row",
        role: "option",
        ariaSelected: String(place === active),
        onclick: (event) => this.#choose(node, event.shiftKey),
      }, ...cells(dot(this.#graph.colorOf(node)), name, hasNamesake ? id : ""));
    });
    const nobody = element("li", { className: "muted" }, "Nobody here has that name.");
    this.#list.replaceChildren(...rows.length > 0 ? rows : [nobody]);
    this.#list.hidden = this.#input.value.trim() === "";
    this.#input.setAttribute("aria-activedescendant", rows[active]?.id ?? "");
  }
}

/** Without case, accents or the difference between a hyphen and a space. @param {string} text */
function folded(text) {
  const plain = text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();
  return plain.replace(/[\s\-_]+/g, " ").trim();
}
/** @import { Node } from "./data.d.ts" */

/**
 * A node, or the two ends of a path. It lives in the address's fragment, as `#id=1&to=2`, so that
 * reloading, Back and links all work.
 * @typedef {{ node?: number, goal?: number }} Selection
 */

/** Ids that are not on the page select nothing. @param {Node[]} nodes @returns {Selection} */
export function readSelection(nodes) {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const [node, goal] = [parameters.get("id"), parameters.get("to")].map((id) => {
    const index = nodes.findIndex((node) => node.id === id);
    return index < 0 ? undefined : index;
  });
  return node === undefined ? {} : { node, goal: goal === node ? undefined : goal };
}

/** @param {Selection} selection @param {Node[]} nodes */
export function writeSelection({ node, goal }, nodes) {
  const parameters = new URLSearchParams();
  if (node !== undefined) parameters.set("id", nodes[node].id);
  if (goal !== undefined) parameters.set("to", nodes[goal].id);
  location.hash = parameters.toString();
}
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
/** @import { Node } from "./data.d.ts" */

/** Fetches each avatar when it is first wanted. */
export class Avatars {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  #didLoad;

  /** @param {() => void} didLoad */
  constructor(didLoad) {
    this.#didLoad = didLoad;
  }

  /** The node's avatar, if it has arrived. @param {Node} node */
  of({ avatar }) {
    if (avatar === undefined) return undefined;
    let image = this.#images.get(avatar);
    if (!image) {
      image = Object.assign(new Image(), { onload: this.#didLoad, src: avatar });
      this.#images.set(avatar, image);
    }
    return image.complete && image.naturalWidth > 0 ? image : undefined;
  }
}
/** @import { Graph, Line } from "./graph.js" */
/** @import { View } from "./view.js" */

/**
 * The canvas's size in CSS pixels, and the colours of the theme.
 * @typedef {{ width: number, height: number, paper: string, ink: string, font: string }} Surface
 */

/** The corners and the turn of each shape but the disc. */
const POLYGONS = [[4, 0.5], [4, 0], [3, 0], [6, 0], [5, 0], [3, 0.5]];
/** Past this many lines, curves and arrowheads only cost time. */
export const MOST_DETAILED_LINES = 3000;

/** Draws lines and nodes on one canvas, in one view. */
export class Brush {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Graph} graph
   * @param {View} view
   * @param {Surface} surface
   */
  constructor(context, graph, view, surface) {
    this.context = context;
    this.graph = graph;
    this.view = view;
    this.surface = surface;
  }

  /**
   * Returns whether any of it was in sight.
   * @param {Line} line
   * @param {number} opacity
   * @param {number} width
   * @param {boolean} hasArrow
   */
  line(line, opacity, width, hasArrow) {
    const { context, graph, view, surface } = this;
    const [source, target] = [graph.nodes[line.source], graph.nodes[line.target]];
    const x0 = view.x(source), y0 = view.y(source), x1 = view.x(target), y1 = view.y(target);
    const bend = this.#bend(line);
    const cx = (x0 + x1) / 2 - (y1 - y0) * bend, cy = (y0 + y1) / 2 + (x1 - x0) * bend;
    if (Math.max(x0, x1, cx) < 0 || Math.min(x0, x1, cx) > surface.width) return false;
    if (Math.max(y0, y1, cy) < 0 || Math.min(y0, y1, cy) > surface.height) return false;

    const { color, dashed } = graph.relations[line.relation];
    context.globalAlpha = opacity;
    context.strokeStyle = color;
    context.lineWidth = width;
    if (dashed) context.setLineDash([3 + width, 2 + width]);
    context.beginPath();
    if (source === target) {
      const radius = view.radius(source);
      context.arc(x0 + radius, y0 - radius, radius * (0.8 + line.lane * 0.2), 0, 2 * Math.PI);
    } else {
      context.moveTo(x0, y0);
      if (bend === 0) context.lineTo(x1, y1);
      else context.quadraticCurveTo(cx, cy, x1, y1);
    }
    context.stroke();
    if (dashed) context.setLineDash([]);

    const length = hasArrow && !line.isMutual ? Math.hypot(x1 - x0, y1 - y0) : 0;
    if (length > view.radius(source) + view.radius(target) + 14) {
      // Near its end, a curve moves at twice the distance to its control point.
      const t = 1 - (view.radius(target) + 2) / (2 * Math.hypot(x1 - cx, y1 - cy));
      const ax = x0 + (cx - x0) * t, ay = y0 + (cy - y0) * t;
      const bx = cx + (x1 - cx) * t, by = cy + (y1 - cy) * t;
      context.fillStyle = color;
      this.#arrowhead(ax + (bx - ax) * t, ay + (by - ay) * t, Math.atan2(by - ay, bx - ax), width);
    }
    return true;
  }

  /** @param {number} index @param {HTMLImageElement} [avatar] */
  node(index, avatar) {
    const { context } = this;
    const node = this.graph.nodes[index];
    const radius = this.view.radius(node);
    context.globalAlpha = 1;
    context.fillStyle = this.graph.colorOf(index);
    this.#outline(index, radius);
    context.fill();
    if (radius > 3) {
      context.globalAlpha = 0.35;
      context.strokeStyle = this.surface.ink;
      context.lineWidth = 0.75;
      context.stroke();
    }
    if (avatar) this.#avatar(index, radius - 2.5, avatar);
  }

  /** @param {number} index */
  ring(index) {
    this.context.globalAlpha = 1;
    this.context.strokeStyle = this.surface.ink;
    this.context.lineWidth = 2;
    this.#outline(index, this.view.radius(this.graph.nodes[index]) + 3.5);
    this.context.stroke();
  }

  /** @param {number} index */
  sees(index) {
    const node = this.graph.nodes[index];
    const x = this.view.x(node), y = this.view.y(node), radius = this.view.radius(node);
    return x > -radius && x < this.surface.width + radius &&
      y > -radius && y < this.surface.height + radius;
  }

  /** Lines between the same two nodes fan out to alternate sides. @param {Line} line */
  #bend({ source, target, lane }) {
    const first = this.graph.lines.length > MOST_DETAILED_LINES ? 0 : 0.1;
    const bend = first + (lane % 2 ? -0.2 : 0.2) * Math.ceil(lane / 2);
    return source < target ? bend : -bend;
  }

  /** @param {number} x @param {number} y @param {number} angle @param {number} width */
  #arrowhead(x, y, angle, width) {
    const length = 5 + width * 1.8;
    this.context.beginPath();
    this.context.moveTo(x, y);
    for (const side of [angle - 0.4, angle + 0.4]) {
      this.context.lineTo(x - Math.cos(side) * length, y - Math.sin(side) * length);
    }
    this.context.fill();
  }

  /** @param {number} index @param {number} radius */
  #outline(index, radius) {
    const { context } = this;
    const node = this.graph.nodes[index];
    const x = this.view.x(node), y = this.view.y(node);
    context.beginPath();
    if (node.shape === 0) return context.arc(x, y, radius, 0, 2 * Math.PI);
    const [corners, turn] = POLYGONS[(node.shape - 1) % POLYGONS.length];
    for (let corner = 0; corner < corners; corner++) {
      const angle = (2 * Math.PI * (corner + turn)) / corners;
      context.lineTo(x + Math.sin(angle) * radius * 1.15, y - Math.cos(angle) * radius * 1.15);
    }
    context.closePath();
  }

  /** @param {number} index @param {number} radius @param {HTMLImageElement} image */
  #avatar(index, radius, image) {
    const { context, view } = this;
    const node = this.graph.nodes[index];
    const cover = 2 * radius / Math.min(image.naturalWidth, image.naturalHeight);
    const width = image.naturalWidth * cover, height = image.naturalHeight * cover;
    context.save();
    context.globalAlpha = 1;
    this.#outline(index, radius);
    context.clip();
    // A tall picture keeps its top, where the face is.
    context.drawImage(image, view.x(node) - width / 2, view.y(node) - radius, width, height);
    context.restore();
  }
}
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
/** @import { Brush } from "./brush.js" */
/** @import { Box } from "./view.js" */

const LONGEST_LABEL = 32;
/** At most one label for so many square pixels, which leaves a crowded graph visible. */
const AREA_A_LABEL = 7000;
const CELL = 64;

/** Names as many nodes as there is room for, the most important first, with no overlap. */
export class Labels {
  /** Each name as it is shown, and its width in ems. @type {Map<string, [string, number]>} */
  #measured = new Map();

  /**
   * @param {Brush} brush
   * @param {number[]} candidates The most important first.
   * @param {number[]} leads Those that may cover any other node.
   */
  draw(brush, candidates, leads) {
    const { context, graph, view, surface } = brush;
    // The names of those with no edges would crowd out the story until one comes close.
    const seen = candidates.filter((index) => brush.sees(index));
    const joined = seen.filter((index) => graph.linesAt[index].length > 0);
    const inSight = joined.length > 30 && seen.length - joined.length > 30 ? joined : seen;
    const most = Math.max(surface.width * surface.height / AREA_A_LABEL, 30);
    const contenders = inSight.slice(0, 3 * most);
    const [marks, labels] = [new Boxes(), new Boxes()];
    const discs = contenders.map((index) => {
      const node = graph.nodes[index];
      const radius = view.radius(node) + (leads.includes(index) ? 4 : 0);
      return boxAround(view.x(node), view.y(node), radius, radius);
    });
    for (const disc of discs) marks.add(disc);

    Object.assign(context, { globalAlpha: 1, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { fillStyle: surface.ink, strokeStyle: surface.paper });
    Object.assign(context, { lineWidth: 3.5, lineJoin: "round" });
    let count = 0;
    for (const [rank, index] of contenders.entries()) {
      const node = graph.nodes[index];
      const isLead = leads.includes(index);
      const size = Math.round(
        Math.min(Math.max(9 + view.radius(node) * 0.33, isLead ? 14 : 11), 19),
      );
      const [text, ems] = this.#measure(node.name, brush);
      const places = placesBeside(discs[rank], ems * size / 2 + 2, size * 0.6).filter((box) =>
        box.left >= 0 && box.right <= surface.width && box.top >= 0 &&
        box.bottom <= surface.height && !labels.meets(box)
      );
      // An important name is worth more than the lesser nodes that it would cover.
      const mayCover = isLead || rank < Math.max(contenders.length / 6, 8);
      const place = places.find((box) => !marks.meets(box)) ?? (mayCover ? places[0] : undefined);
      if (mayCover) labels.add(discs[rank]);
      if (!place) continue;
      labels.add(place);
      context.font = `${size > 12 ? 600 : 400} ${size}px ${surface.font}`;
      const x = (place.left + place.right) / 2, y = (place.top + place.bottom) / 2;
      const widest = place.right - place.left - 4;
      context.strokeText(text, x, y, widest);
      context.fillText(text, x, y, widest);
      if (++count >= most) break;
    }
  }

  /** @param {string} name @param {Brush} brush */
  #measure(name, { context, surface }) {
    let measured = this.#measured.get(name);
    if (!measured) {
      const letters = [...name];
      const isLong = letters.length > LONGEST_LABEL;
      const text = isLong ? letters.slice(0, LONGEST_LABEL - 1).join("") + "…" : name;
      context.font = `600 16px ${surface.font}`;
      measured = [text, context.measureText(text).width / 16];
      this.#measured.set(name, measured);
    }
    return measured;
  }
}

/** The boxes that are taken, filed by the cells of a grid. */
class Boxes {
  /** @type {Map<number, Box[]>} */
  #cells = new Map();

  /** @param {Box} box */
  add(box) {
    for (const cell of cellsOf(box)) this.#cells.set(cell, [...this.#cells.get(cell) ?? [], box]);
  }

  /** @param {Box} box */
  meets({ left, top, right, bottom }) {
    return cellsOf({ left, top, right, bottom }).some((cell) =>
      this.#cells.get(cell)?.some((other) =>
        left < other.right && other.left < right && top < other.bottom && other.top < bottom
      )
    );
  }
}

/** @param {Box} box */
function cellsOf({ left, top, right, bottom }) {
  const keys = [];
  for (let row = Math.floor(top / CELL); row * CELL <= bottom; row++) {
    for (let column = Math.floor(left / CELL); column * CELL <= right; column++) {
      keys.push(row * 1024 + column);
    }
  }
  return keys;
}

/** @param {number} x @param {number} y @param {number} halfWidth @param {number} halfHeight */
function boxAround(x, y, halfWidth, halfHeight) {
  return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
}

/** Below, above, right and left. @param {Box} disc @param {number} halfWidth @param {number} halfHeight */
function placesBeside({ left, top, right, bottom }, halfWidth, halfHeight) {
  const x = (left + right) / 2, y = (top + bottom) / 2;
  return [
    [x, bottom + halfHeight + 1],
    [x, top - halfHeight - 1],
    [right + halfWidth + 1, y],
    [left - halfWidth - 1, y],
  ].map(([x, y]) => boxAround(x, y, halfWidth, halfHeight));
}
/** @import { Surface } from "./brush.js" */
/** @import { View } from "./view.js" */

/**
 * Paints a picture, and yields after each mark that was in sight.
 * @typedef {(context: CanvasRenderingContext2D, view: View) => Generator<void>} Painter
 * @typedef {{ context: CanvasRenderingContext2D, view: View }} Sheet
 */

const MARKS_A_FRAME = 5000;

/**
 * A picture that may take many frames to paint.
 *
 * A small one is painted afresh for every view. A large one is painted a part a frame while the
 * view rests. While the view moves, the last finished sheet is moved instead, over a sheet of the
 * whole graph that fills in around it.
 */
export class Layer {
  #painter;
  #surface;
  #isSmall;
  /** @type {Sheet | undefined} */ #finished;
  /** @type {Sheet | undefined} */ #overview;
  /** @type {{ sheet: Sheet, marks: Generator<void> } | undefined} */ #unfinished;

  /** @param {Painter} painter @param {number} marks @param {Surface} surface */
  constructor(painter, marks, surface) {
    this.#painter = painter;
    this.#surface = surface;
    this.#isSmall = marks <= MARKS_A_FRAME;
  }

  /**
   * Paints for one frame. Returns whether there is nothing left to do.
   * @param {View} view
   * @param {View} whole The view of the whole graph.
   * @param {boolean} isMoving
   */
  advance(view, whole, isMoving) {
    if (this.#isSmall) {
      if (this.#finished?.view !== view) this.#finished = this.#paint(view, this.#finished);
      return true;
    }
    if (this.#finished?.view !== view) {
      if (!isMoving) this.#finished = this.#paint(view) ?? this.#finished;
    } else {
      this.#overview ??= view === whole ? this.#finished : this.#paint(whole);
    }
    return this.#finished?.view === view && this.#overview !== undefined;
  }

  /** Draws the best that there is so far. @param {CanvasRenderingContext2D} context @param {View} view */
  draw(context, view) {
    const front = this.#finished ?? this.#unfinished?.sheet;
    if (!front) return;
    const place = this.#placeOf(front, view);
    if (this.#overview && this.#overview !== front && front.view !== view) {
      context.save();
      context.beginPath();
      context.rect(0, 0, this.#surface.width, this.#surface.height);
      context.rect(...place);
      context.clip("evenodd");
      context.drawImage(this.#overview.context.canvas, ...this.#placeOf(this.#overview, view));
      context.restore();
    }
    context.drawImage(front.context.canvas, ...place);
  }

  /**
   * Paints a frame's worth, and returns the sheet if that finishes it.
   * @param {View} view
   * @param {Sheet} [spare] A sheet to paint over.
   */
  #paint(view, spare) {
    if (this.#unfinished?.sheet.view !== view) {
      const canvas = (this.#unfinished?.sheet ?? spare)?.context.canvas;
      const context = blankContext(canvas ?? document.createElement("canvas"), this.#surface);
      this.#unfinished = { sheet: { context, view }, marks: this.#painter(context, view) };
    }
    const { sheet, marks } = this.#unfinished;
    // Until there is a first picture, it matters more than a quick answer to the mouse.
    const most = this.#finished ? MARKS_A_FRAME : 6 * MARKS_A_FRAME;
    for (let count = 0; count <= most; count++) {
      if (!marks.next().done) continue;
      this.#unfinished = undefined;
      return sheet;
    }
    return undefined;
  }

  /** @param {Sheet} sheet @param {View} view @returns {[number, number, number, number]} */
  #placeOf(sheet, view) {
    const change = view.scale / sheet.view.scale;
    return [
      view.left - sheet.view.left * change,
      view.top - sheet.view.top * change,
      this.#surface.width * change,
      this.#surface.height * change,
    ];
  }
}

/**
 * Clears a canvas, at the screen's own resolution, to be drawn on in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {Surface} surface
 */
export function blankContext(canvas, { width, height }) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  const [across, down] = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
/** @import { Node } from "./data.d.ts" */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const CLOSEST = 12;
/** Framing a few nodes should not fill the screen with them. */
const CLOSEST_FRAMING = 2.2;

/** Where the layout lies on the screen. It never changes: moving makes a new one. */
export class View {
  /** @param {number} scale @param {number} left @param {number} top Where the origin falls. */
  constructor(scale, left, top) {
    this.scale = scale;
    this.left = left;
    this.top = top;
    /** Marks grow more slowly than distances, so that zooming in makes room for labels. */
    this.markScale = scale ** (scale < 1 ? 0.8 : 0.5);
  }

  /** The view that fits some nodes into a part of the screen. @param {Node[]} nodes @param {Box} room */
  static framing(nodes, room) {
    if (nodes.length === 0) return new View(1, 0, 0);
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { x, y, radius } of nodes) {
      box.left = Math.min(box.left, x - radius);
      box.top = Math.min(box.top, y - radius);
      box.right = Math.max(box.right, x + radius);
      box.bottom = Math.max(box.bottom, y + radius);
    }
    const scale = Math.min(
      Math.max(room.right - room.left, 1) / (box.right - box.left),
      Math.max(room.bottom - room.top, 1) / (box.bottom - box.top),
      CLOSEST_FRAMING,
    );
    return new View(
      scale,
      (room.left + room.right - (box.left + box.right) * scale) / 2,
      (room.top + room.bottom - (box.top + box.bottom) * scale) / 2,
    );
  }

  /** @param {Node} node */
  x(node) {
    return node.x * this.scale + this.left;
  }

  /** @param {Node} node */
  y(node) {
    return node.y * this.scale + this.top;
  }

  /** @param {Node} node */
  radius(node) {
    return Math.max(node.radius * this.markScale, 1.2);
  }

  /** @param {number} right @param {number} down */
  panned(right, down) {
    return new View(this.scale, this.left + right, this.top + down);
  }

  /**
   * Zooms about a point of the screen, which stays where it is.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   * @param {number} farthest The least scale.
   */
  zoomed(factor, x, y, farthest) {
    const scale = Math.min(Math.max(this.scale * factor, farthest), CLOSEST);
    const change = scale / this.scale;
    return new View(scale, x - (x - this.left) * change, y - (y - this.top) * change);
  }

  /** @param {View} goal @param {number} progress From 0 to 1. */
  toward(goal, progress) {
    /** @param {"scale" | "left" | "top"} key */
    const between = (key) => this[key] + (goal[key] - this[key]) * progress;
    return new View(between("scale"), between("left"), between("top"));
  }
}
/** @import { Graph, Line } from "./graph.js" */
/** @import { Spotlight } from "./spotlight.js" */

/** The view is at rest so many milliseconds after it last moved. */
const SETTLING_TIME = 120;
const GLIDE_TIME = 350;
const SMALLEST_AVATAR = 11;

/** The canvas: what is in view and what is lit, drawn whenever either changes. */
export class Stage {
  #canvas;
  #graph;
  #inking;
  #labels = new Labels();
  #avatars = new Avatars(() => this.#avatarDidLoad());
  #surface;
  #whole;
  #view;
  #scene;
  /** @type {{ spotlight: Spotlight, layer: Layer } | undefined} */ #lit;
  /** @type {{ from: View, to: View, start: number } | undefined} */ #glide;
  #lastMove = -Infinity;
  #hasDrawn = false;
  #isFrameDue = false;
  #isAvatarDue = false;

  /** @param {HTMLCanvasElement} canvas @param {Graph} graph */
  constructor(canvas, graph) {
    this.#canvas = canvas;
    this.#graph = graph;
    this.#inking = new Inking(graph);
    this.#surface = surfaceOf(canvas);
    this.#view = this.#whole = View.framing(graph.nodes, this.#room());
    this.#scene = this.#sceneLayer();
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#requestFrame();
  }

  /** Paints everything again, after a change to colours or to what is shown. */
  repaint() {
    this.#surface = surfaceOf(this.#canvas);
    this.#scene = this.#sceneLayer();
    this.light(this.#lit?.spotlight);
  }

  /** @param {Spotlight | undefined} spotlight */
  light(spotlight) {
    this.#lit = spotlight &&
      { spotlight, layer: this.#layer(spotlight.nodes, spotlight.lines, true) };
    this.#requestFrame();
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#glide = undefined;
    this.#move(this.#view.panned(right, down));
  }

  /** @param {number} factor */
  zoom(factor, x = this.#surface.width / 2, y = this.#surface.height / 2) {
    this.#glide = undefined;
    this.#move(this.#view.zoomed(factor, x, y, this.#whole.scale / 2));
  }

  showEveryone() {
    this.#glideTo(this.#whole);
  }

  /**
   * Fits some nodes into the part of the canvas that an element leaves free.
   * @param {number[]} nodes
   * @param {HTMLElement} cover
   */
  frame(nodes, cover) {
    this.#glideTo(View.framing(nodes.map((node) => this.#graph.nodes[node]), this.#room(cover)));
  }

  /** Pans as little as will bring a node into sight. @param {number} index @param {HTMLElement} cover */
  reveal(index, cover) {
    const { left, top, right, bottom } = this.#room(cover);
    const view = this.#glide?.to ?? this.#view;
    const x = view.x(this.#graph.nodes[index]), y = view.y(this.#graph.nodes[index]);
    const across = Math.min(Math.max(x, left), right) - x;
    const down = Math.min(Math.max(y, top), bottom) - y;
    if (across !== 0 || down !== 0) this.#glideTo(view.panned(across, down));
  }

  /** The nearest shown node within reach of a point. @param {number} x @param {number} y @param {number} reach */
  nodeAt(x, y, reach) {
    const view = this.#view;
    let nearest, least = reach;
    for (const [index, node] of this.#graph.nodes.entries()) {
      const gap = Math.hypot(view.x(node) - x, view.y(node) - y) - view.radius(node);
      if (gap < least && this.#graph.shown[index]) [nearest, least] = [index, gap];
    }
    return nearest;
  }

  #resize() {
    const { width, height } = surfaceOf(this.#canvas);
    const [wider, taller] = [width - this.#surface.width, height - this.#surface.height];
    if (wider === 0 && taller === 0) return;
    const showedEveryone = this.#view === this.#whole;
    this.repaint();
    this.#whole = View.framing(this.#graph.nodes, this.#room());
    this.#view = showedEveryone ? this.#whole : this.#view.panned(wider / 2, taller / 2);
  }

  /** Where nodes may lie with room for their labels. @param {HTMLElement} [cover] */
  #room(cover) {
    let { width, height } = this.#surface;
    if (cover && !cover.hidden) {
      const [own, covered] = [this.#canvas.getBoundingClientRect(), cover.getBoundingClientRect()];
      if (covered.left > own.left) width = covered.left - own.left;
      else height = covered.top - own.top;
    }
    const [side, end] = [Math.min(width / 14, 64), Math.min(height / 14, 40)];
    return { left: side, top: end, right: width - side, bottom: height - end };
  }

  /** @param {View} to */
  #glideTo(to) {
    const isStill = matchMedia("(prefers-reduced-motion)").matches || !this.#hasDrawn;
    this.#glide = { from: this.#view, to, start: isStill ? -Infinity : performance.now() };
    this.#requestFrame();
  }

  /** @param {View} view */
  #move(view) {
    this.#view = view;
    this.#lastMove = performance.now();
    this.#requestFrame();
  }

  /** Avatars arrive in bursts, and one painting will do for each. */
  #avatarDidLoad() {
    if (this.#isAvatarDue) return;
    this.#isAvatarDue = true;
    setTimeout(() => {
      this.#isAvatarDue = false;
      this.repaint();
    }, 200);
  }

  #sceneLayer() {
    const graph = this.#graph;
    const nodes = [...graph.nodes.keys()].filter((node) => graph.shown[node]);
    return this.#layer(nodes, graph.lines.filter((line) => graph.showsLine(line)), false);
  }

  /** @param {number[]} nodes @param {Line[]} lines @param {boolean} isLit */
  #layer(nodes, lines, isLit) {
    const [graph, inking, avatars, surface] = [
      this.#graph,
      this.#inking,
      this.#avatars,
      this.#surface,
    ];
    const isDetailed = lines.length <= MOST_DETAILED_LINES;
    const isBold = isLit && isDetailed;
    return new Layer(
      function* (context, view) {
        const brush = new Brush(context, graph, view, surface);
        const opacity = isBold ? 0.85 : inking.opacity(view);
        const hasArrows = isBold || isDetailed && view.scale > 1.4;
        for (const line of lines) {
          const width = inking.width(line, view) + (isBold ? 0.5 : 0);
          if (brush.line(line, opacity, width, hasArrows)) yield;
        }
        for (const index of [...nodes].reverse()) {
          if (!brush.sees(index)) continue;
          const node = graph.nodes[index];
          brush.node(index, view.radius(node) >= SMALLEST_AVATAR ? avatars.of(node) : undefined);
          yield;
        }
      },
      nodes.length + lines.length,
      surface,
    );
  }

  #requestFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    this.#canvas.ariaBusy = "true";
    requestAnimationFrame(() => this.#drawFrame());
  }

  #drawFrame() {
    this.#isFrameDue = false;
    if (this.#glide) {
      const { from, to, start } = this.#glide;
      const progress = (performance.now() - start) / GLIDE_TIME;
      this.#move(progress < 1 ? from.toward(to, 1 - (1 - progress) ** 3) : to);
      if (progress >= 1) this.#glide = undefined;
    }
    const [view, graph, lit] = [this.#view, this.#graph, this.#lit];
    const isMoving = performance.now() - this.#lastMove < SETTLING_TIME;
    const isLitDone = lit?.layer.advance(view, this.#whole, isMoving) ?? true;
    const isDone = this.#scene.advance(view, this.#whole, isMoving) && isLitDone;

    const context = blankContext(this.#canvas, this.#surface);
    const brush = new Brush(context, graph, view, this.#surface);
    context.globalAlpha = lit ? 0.16 : 1;
    this.#scene.draw(context, view);
    context.globalAlpha = 1;
    lit?.layer.draw(context, view);
    const leads = lit?.spotlight.leads ?? [];
    for (const lead of leads) brush.ring(lead);
    const named = lit?.spotlight.nodes ??
      [...graph.nodes.keys()].filter((node) => graph.shown[node]);
    this.#labels.draw(brush, named, leads);

    this.#hasDrawn = true;
    if (!isDone) this.#requestFrame();
    this.#canvas.ariaBusy = String(this.#isFrameDue);
  }
}

/** @param {HTMLCanvasElement} canvas */
function surfaceOf(canvas) {
  const style = getComputedStyle(canvas);
  return {
    width: Math.max(canvas.clientWidth, 1),
    height: Math.max(canvas.clientHeight, 1),
    paper: style.getPropertyValue("--paper"),
    ink: style.getPropertyValue("--ink"),
    font: style.fontFamily,
  };
}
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
/** @import { PageData } from "./data.d.ts" */

/** @type {PageData} */
const data = JSON.parse(find("data", HTMLScriptElement).text);

document.title = find("title", HTMLElement).textContent = data.title;
find("counts", HTMLElement).textContent = data.summary;
find("notes", HTMLElement).append(...data.notes.map((note) => element("p", {}, note)));

const phone = matchMedia("(max-width: 720px)");
const foldLegend = () => find("legend", HTMLDetailsElement).open = !phone.matches;
phone.onchange = foldLegend;
foldLegend();

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const themeButton = find("theme", HTMLButtonElement);
setTheme(darkSystem.matches);

const explorer = new Explorer(data);
darkSystem.onchange = () => changeTheme(darkSystem.matches);
themeButton.onclick = () => changeTheme(themeButton.ariaPressed !== "true");

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  themeButton.ariaPressed = String(isDark);
}

/** @param {boolean} isDark */
function changeTheme(isDark) {
  setTheme(isDark);
  explorer.repaint();
}
</script>
  </body>
</html>

"""###
}
