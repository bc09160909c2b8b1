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
  /**
   * A `skill`, `command` or `agent` defines its owner, and a `supporting` file lies in its owner's folder. Hosts load
   * those, and `instructions` such as `AGENTS.md`. A `sample` is a template, test data or a working paper, and need not
   * hold as it stands. A `caller` is a script, a workflow or the like, which is read only for what a change takes away.
   */
  kind: Component["kind"] | "supporting" | "instructions" | "manifest" | "manual" | "sample" | "caller";
  /** The component that it speaks for. */
  owner?: Component;
}

/** The document that defines a component. */
export interface Definition extends Document {
  owner: Component;
}

/** Where a name is looked up from. */
export type Origin = Pick<Component, "path" | "plugin">;

export function definitionOf(owner: Component): Definition {
  return { path: owner.path, kind: owner.kind, owner };
}

/** The folder that holds a component's folder or file, with a final slash. */
export function parentOf(component: Component): string {
  return homeOf(component).replace(/[^/]+\/?$/, "");
}

/** A skill's folder, with a final slash; the file of any other component. */
export function homeOf({ path }: Component): string {
  return path.replace(/(?<=^|\/)SKILL\.md$/, "");
}

/** Whether a document's sentences are read. Any other is only searched. */
export function hasProse({ kind }: Document): boolean {
  return kind !== "manifest" && kind !== "sample" && kind !== "caller";
}
