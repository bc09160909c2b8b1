/** What the page is given. Its scripts are JavaScript, typed in comments, because they reach the browser as they stand. */
export interface PageData {
  title: string;
  /** With `--focus`: the index of its node, and how many skills the whole library has. */
  focus?: { node: number; librarySkills: number };
  nodes: PageNode[];
  edges: PageEdge[];
  /** The kinds of edge that are not drawn at first. */
  hiddenTypes: string[];
  /** The plugins that are folded at first. */
  folded: string[];
}

/** No two have the same kind and name. */
export interface PageNode {
  name: string;
  kind: "skill" | "agent" | "file" | "plugin" | "missing" | "external";
  path?: string;
  plugin?: string;
  /** How many members a plugin has in the whole library. */
  size?: number;
}

/** What several types of edge have in common. */
export type Relation = "call" | "ban" | "order" | "mention";

/** Its ends are indices of nodes. */
export interface PageEdge {
  from: number;
  to: number;
  type: string;
  relation: Relation;
  place: string;
  quote: string;
}

/** What the reader of the page has chosen. */
export interface View {
  hiddenTypes: Set<string>;
  folded: Set<string>;
  selected?: number;
  /** In lower case. */
  search: string;
  /** The titles of the long lists that have been continued, with how many rows each shows. */
  listed: Map<string, number>;
}
