// What the library writes into the page. Nodes, groups and relations are referred to by index.

export interface PageData {
  title: string;
  /** How many are shown, and of how many if some were left out. */
  summary: string;
  /** What sizes and widths stand for. */
  notes: string[];
  /** The most important first. */
  nodes: Node[];
  /** One element of each list for each directed edge. */
  edges: {
    sources: number[];
    targets: number[];
    relations: number[];
    /** Absent if no link has anything to say. */
    links?: Link[][];
    /** Whether the widths of lines show the weights of their links. */
    hasWidths: boolean;
  };
  /** What the slider runs over, if there is one. */
  time?: Time;
  relations: Relation[];
  /** The first gives the colours when the page opens. */
  groupings: Grouping[];
}

export interface Node {
  id: string;
  name: string;
  /** In points, with y growing downward. */
  x: number;
  y: number;
  radius: number;
  /** 0 is a disc. Each other kind has a polygon of its own. */
  shape: number;
  /** An http or https address, present only if avatars were asked for. */
  avatar?: string;
  fields: Field[];
}

/**
 * A key and a value, as text so that numbers keep all their digits. Where sources differ, each of
 * them follows with what it says.
 */
export type Field = [string, string, [string, string][]?];

export interface Link {
  /** Its fields, such as "book 1, weight 3". */
  summary?: string;
  weight?: number;
  /** The stops of the slider that it belongs to. A link with none is always there. */
  stops?: number[];
}

export interface Time {
  key: string;
  /** The earliest first. */
  stops: string[];
}

export interface Relation {
  name: string;
  color: string;
  dashed: boolean;
}

/** A way to sort the nodes into groups: by kind, community, studio or a field. */
export interface Grouping {
  title: string;
  groups: { name: string; color: string }[];
  /** Each node's group. */
  membership: number[];
}
