import type { JsonString } from "../markdown/json.ts";
import type { Location } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Span } from "../markdown/source.ts";
import { spell, type WrittenName } from "../names.ts";
import type { EdgeKind, Reason } from "../reading/classes.ts";
import type { Component, Document } from "../workspace/document.ts";
import type { Installation } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Provider, Resolution } from "../workspace/resolution.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Exemption } from "./exemptions.ts";
import type { FileUse } from "./shell.ts";

/** What found a reference. */
export type Syntax =
  | "prose"
  | "agent-section"
  | "plugin"
  /** Of the frontmatter. */
  | "list"
  | "definition"
  /** A name that is sought, anywhere else. */
  | "word"
  | "link"
  | "anchor"
  | "import"
  | "path"
  /** Of a manifest or a settings file. */
  | "entry"
  | "dependency"
  | "setting"
  /** A path in what a host runs. */
  | "command"
  | "dispatch"
  | "tool";

/** Who names an agent: the Agent tool, a forked skill, a permission, or a user who picks one. */
export type Dispatch = "tool" | "fork" | "permission" | "user";

/** How a host runs the command that a path stands in. */
export interface Run {
  by: "hook" | "server" | "monitor" | "injected command";
  role: FileUse["role"];
  /** A shell splits it into words. A server, and a hook with `args`, have none. */
  hasShell: boolean;
  /** The command may be sound without the file. */
  isOptional: boolean;
  /** The command has a way on if it fails. */
  isTolerant: boolean;
  /** The bases at which the checkout has the file, and the command does not start. */
  missesBases: string[];
}

/** What sets a name off: `Skill(x)`, `x/SKILL.md`, "the x skill", `owner/repo@x`, `/x` or `kit:x`, code marks or the like, or nothing. */
export type Mark = "tool-call" | "skill-file" | "skill-word" | "install-line" | "call-sign" | "wrapped" | "bare";

/** A reference before it is resolved. It is plain data, so that one thread can hand it to another. */
export interface Found extends Span {
  syntax: Syntax;
  /** What kind of thing it stands for. A `skill` may be a command too, and a `component` is any of the three. */
  means: "skill" | "agent" | "component" | "plugin" | "path" | "heading" | "server";
  /** For a path, `name` is all its text. */
  written: WrittenName;
  /** What to quote. The default is its line. */
  sentence?: Span;
  edges: readonly EdgeKind[];
  /** Why there are no edges. */
  reason?: Reason;
  /** The text may mean something else, such as a program or an ordinary word. Its edges are only what they would be. */
  isInDoubt?: boolean;
  mark?: Mark;
  /** The reader's view, for prose. */
  reading?: {
    /** That the name means a skill, and that it does and has just these edges. Both are from 0 to 1. */
    likelihood: number;
    confidence: number;
    /** It is an edge whose form leaves no doubt that the name is a skill's. */
    isPlain: boolean;
    /** The sentence holds for one case only, such as one row of a table. */
    isForOneCase: boolean;
    /** The document calls itself a part of that skill. */
    isParent: boolean;
    /** What weighed most, where that was asked for. */
    cues?: string[];
  };
  /** What an agent's file says of the skill: the start of the step before it, or the phrases that call for it. */
  duty?: { kind: "preload" | "use" | "step" | "pattern"; after?: number; phrases?: string[] };
  /** The frontmatter or a section says that the skill must be installed with the owner. */
  isNeeded?: boolean;
  /** The folders that a path may start from, where its syntax says. */
  bases?: string[];
  run?: Run;
  dispatch?: Dispatch;
  /** The dispatch stands in a fence, where it may be a sample. */
  isFenced?: boolean;
  setting?: "monitor" | "override";
  /** The one tool of a server that is named, if not all are. */
  tool?: string;
  /** The marketplace that a dependency names. */
  marketplace?: string;
}

/** How a written path was followed. Folders are from the root and end in a slash. */
export interface Route {
  /** The text from `offset` on is relative to `base`. What comes before is a variable, an address or an install folder. */
  base: string;
  offset: number;
  /** Where it ends, and the last file or folder on the way that exists. Neither has a final slash. */
  path: string;
  reached: string;
  /** It matched only by its end, as `~/.claude/skills/x/run.sh` matches `skills/x/run.sh`. */
  isInstalled?: boolean;
}

/** What a reference leads to. */
export interface Target extends Resolution {
  /** `outside` is what a host, a dependency or the user's machine has. */
  kind: "component" | "plugin" | "file" | "heading" | "outside" | "nothing";
  /** It is the document's own skill or command. */
  isSelf?: boolean;
  /** The component on disk that the text stands for. Unlike `component`, it may be an agent, or missing from the index. */
  onDisk?: Component;
  route?: Route;
  /** For a path that leads nowhere: the name of the first file or folder on its way that is missing. */
  lacking?: string;
  /** The text that would lead where this one was meant to. */
  spelling?: string;
  /** The file that lacks a heading. */
  holder?: string;
}

/** A place where a document names a skill, a command, an agent, a plugin or a file. */
export interface Reference extends Found {
  location: Required<Location>;
  target: Target;
  /** What it led to before a change, where it no longer does. */
  formerly?: Target;
  /** What else the repository has under a name that is in doubt. */
  otherMeaning?: string;
  /** It is a lost path that would be an error with no history to go by. */
  isBrokenAnyway?: boolean;
  /** No host acts on it: it stands in an example, a permission, or a manifest's description. */
  isAside?: boolean;
  /** What spares it a problem. */
  exemption?: Exemption | Provider;
}

/** What a finder is given. */
export interface Page {
  document: Document;
  markdown: Markdown;
  workspace: Workspace;
}

/** A document in one state of a repository. */
export interface Site {
  document: Document;
  inventory: Inventory;
}

/** What is known of an earlier state. */
export interface Past {
  /** The names that may no longer mean what they did. */
  names: ReadonlySet<string>;
  /** Those among them that the maintainer declares gone, even if they are still on disk. */
  removed: ReadonlySet<string>;
  /** Whether a component of the earlier state goes by another name now. */
  isRenamed(component: Component): boolean;
  /** A document as it was placed before, where there is a revision to compare with. */
  siteOf(document: Document): Site | undefined;
}

/** What a finder is given, where it needs more than `check` has. */
export interface RepositoryPage extends Page, Site {
  /** Empty unless it is JSON. */
  strings: JsonString[];
  installation: Installation;
  sought: ReadonlySet<string>;
  past?: Past;
}

/** Whether it stands for a skill, a command, an agent or a plugin. */
export function isOfName({ means }: Found): boolean {
  return means !== "path" && means !== "heading" && means !== "server";
}

/** The catalog's name for the target, or else the name as written. */
export function nameOf({ target, written }: Reference): string {
  return target.component?.name ?? spell(written);
}

/** The location of the name alone, without its prefix. */
export function locationOfName({ written, location: { path, range, quote } }: Reference): Required<Location> {
  const prefix = spell(written).length - written.name.length;
  return {
    path,
    range: { ...range, start: { ...range.start, column: range.start.column! + prefix } },
    quote: { ...quote, marked: { ...quote.marked, start: quote.marked.start + prefix } },
  };
}

/** Whether the text says in so many words that the name is a skill's. */
export function isOutright({ mark }: Found): boolean {
  return mark === "tool-call" || mark === "skill-file" || mark === "skill-word";
}

/** Whether the maintainer has said that it is no reference. The other exemptions say where its skill lives. */
export function isHidden({ exemption }: Reference): boolean {
  return exemption === "not-skills" || exemption === "ignore-comment";
}

/** Whether a reference stands in the edge lists. A name in doubt does once the maintainer calls it a skill. */
export function isEdge(reference: Reference): boolean {
  return reference.edges.length > 0 && !isHidden(reference) &&
    (!reference.isInDoubt || reference.exemption === "external");
}

/** How sure the reader must be of an edge before `lint` warns of what follows from it. */
const LEAST_CONFIDENCE = 0.75;

export function isSureEdge(reference: Reference): boolean {
  return isEdge(reference) && reference.reading!.confidence >= LEAST_CONFIDENCE;
}

/** Whether it leads nowhere and nothing spares it. One that is known to have led somewhere has a rule of its own. */
export function isDead({ target, exemption, formerly }: Reference): boolean {
  return target.kind === "nothing" && !exemption && !formerly;
}
