/** What the page is given. Its scripts are JavaScript, typed in comments, because they reach the browser as they stand. */
export interface PageData {
  title: string;
  nodes: PageNode[];
  edges: PageEdge[];
  /** The kinds of edge that are not drawn at first. */
  hiddenTypes: string[];
  isFolded: boolean;
}

export interface PageNode {
  name: string;
  kind: "skill" | "agent" | "file" | "missing" | "external";
  path?: string;
  plugin?: string;
}

/** Its ends are indices of nodes. */
export interface PageEdge {
  from: number;
  to: number;
  type: string;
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
}
