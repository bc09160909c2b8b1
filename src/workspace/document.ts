import type { Plugin } from "./catalog/plugins.ts";

/** A skill, command or agent. */
export interface Component {
  kind: "skill" | "command" | "agent";
  /** Its folder's or file's name. */
  name: string;
  /** The file that defines it, from the root, with forward slashes. */
  path: string;
  /** What may stand before its name and a colon, the most exact first: its plugin's names, a command's folders. */
  prefixes: readonly string[];
  plugin?: Plugin;
}

/** A file that can name skills. */
export interface Document {
  /** From the root, with forward slashes. */
  path: string;
  /** A `skill` or an `agent` defines its owner. A `supporting` file lies in its owner's folder. */
  kind: "skill" | "agent" | "supporting";
  /** The component that it speaks for. */
  owner: Component;
}

/** The document that defines a skill or an agent. */
export function definitionOf(owner: Component): Document {
  return { path: owner.path, kind: owner.kind === "agent" ? "agent" : "skill", owner };
}
