import type { Changes } from "../changes/changes.ts";
import type { History } from "../history/history.ts";
import type { JsonString } from "../markdown/json.ts";
import type { Location } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { Span } from "../markdown/source.ts";
import { spell, type WrittenName } from "../names.ts";
import type { EdgeKind, Reason } from "../reading/classes.ts";
import type { Commit } from "../system/git/repository.ts";
import type { Component, Document } from "../workspace/document.ts";
import type { Installation } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Provider, Resolution } from "../workspace/resolution.ts";
import type { Runner } from "../workspace/tasks.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Exemption } from "./exemptions.ts";
import type { FileUse } from "./shell.ts";

/** A place where a document names something, by what it means. */
export type Reference = NameReference | PathReference | AnchorReference | ToolReference | TaskReference;

/** A reference before it is resolved. It is plain data, so that one thread can hand it to another. */
export type Found = FoundName | FoundPath | FoundAnchor | FoundTool | FoundTask;

/** What shows that a problem is real. docs/lint.md explains each. */
export type Evidence = "host" | "history" | "stated" | "near" | "inferred";

/** The evidence that a text which leads nowhere was meant to lead somewhere. */
export interface Witness {
  evidence: Evidence;
  /** A model finds that only fairly likely. */
  isUnsure?: boolean;
}

/** What a text once led to. */
export interface Loss {
  /** The commit that took it, where that lies in the past that `--since` does not compare. */
  commit?: Commit;
  /** The change that `--since` looks at took it, or `--removed` says so. */
  isOfChange?: boolean;
  /** The line may be sound all the same: it was written after the loss, or something else can stand in. */
  isMinor?: boolean;
}

interface Text extends Span {
  /** For all but a name, `name` is the whole text. */
  written: WrittenName;
}

/** What resolving adds to any text. */
interface Resolved<Target> {
  location: Required<Location>;
  target: Target;
  /** What spares it a problem. */
  exemption?: Exemption | Provider;
  /** Set where no host acts on it. */
  standsIn?: "example" | "permission" | "description" | "label";
  /** Set where it leads nowhere, and there is evidence that it should. */
  witness?: Witness;
}

/** What sets a name off: `Skill(x)`, `x/SKILL.md`, "the x skill", `owner/repo@x`, `/x` or `kit:x`, code marks or the like, or nothing. */
export type Mark = "tool-call" | "skill-file" | "skill-word" | "install-line" | "call-sign" | "wrapped" | "bare";

/** Who names an agent: the Agent tool, a forked skill, a permission, a user who picks one, or `@agent-NAME`. */
export type Dispatch = "tool" | "fork" | "permission" | "user" | "mention";

export interface FoundName extends Text {
  /** A `skill` may be a command too, and a `component` is either of those or an agent. */
  means: "skill" | "agent" | "component" | "plugin";
  /** A `list` and a `definition` are in the frontmatter. A `word` is a name that is searched for, anywhere else. */
  syntax: "prose" | "agent-section" | "plugin" | "list" | "definition" | "word" | "dependency" | "setting" | "dispatch";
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
    /** It is a ban that holds for one case only, such as one row of a table. */
    isForOneCase: boolean;
    /** It is a call that is made only where the skill is installed. */
    isOptional: boolean;
    /** The document calls itself a part of that skill. */
    isParent: boolean;
    /** What weighed most, where that was asked for. */
    cues?: string[];
  };
  /** What an agent's file says of the skill: the start of the step before it, or the phrases that call for it. */
  duty?: { kind: "preload" | "use" | "step" | "pattern"; after?: number; phrases?: string[] };
  /** The frontmatter or a section says that the skill must be installed with the owner. */
  isNeeded?: boolean;
  dispatch?: Dispatch;
  /** The dispatch stands in a fence, where it may be a sample. */
  isFenced?: boolean;
  setting?: "monitor" | "override";
  /** The marketplace that a dependency names. */
  marketplace?: string;
}

export interface NameTarget extends Resolution {
  /** `outside` is what a host, a dependency or the user's machine has. */
  kind: "component" | "plugin" | "outside" | "nothing";
  /** It is the document's own skill or command. */
  isSelf?: boolean;
  /** The component on disk that the text stands for. Unlike `component`, it may be an agent, or missing from the index. */
  onDisk?: Component;
}

export interface NameLoss extends Loss {
  /** Absent where only `--removed` tells of it. */
  kind?: Component["kind"] | "plugin";
  /** What to write instead. There are several where it was split. */
  successors: WrittenName[];
  /** It is on disk yet, and `--removed` asks what deleting it would break. */
  isPlanned?: boolean;
}

export interface NameReference extends FoundName, Resolved<NameTarget> {
  formerly?: NameLoss;
  /** For a name that no skill has: how likely the whole repository makes it that a skill is meant. */
  likelihood?: number;
  /** What else the repository has under a name that is in doubt. */
  otherMeaning?: string;
}

/** How a host runs the command that a path stands in. */
export interface Run {
  by: "hook" | "server" | "monitor" | "injected command";
  role: FileUse["role"];
  variable: FileUse["variable"];
  isQuoted: FileUse["isQuoted"];
  /** A shell splits it into words. A server, and a hook with `args`, have none. */
  hasShell: boolean;
  /** The command may be sound without the file. */
  isOptional: boolean;
  /** The command has a way on if it fails. */
  isTolerant: boolean;
  /** The bases at which the checkout has the file, and the command does not start. */
  missesBases: string[];
}

export interface FoundPath extends Text {
  means: "path";
  /** An `entry` is a manifest's, a `command` is what a host runs, and a `glob` is the fixed start of a rule's pattern. */
  syntax: "link" | "import" | "path" | "entry" | "command" | "glob";
  /** The folders that it may start from, where its syntax says. */
  bases?: string[];
  run?: Run;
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

export interface PathTarget {
  /** `outside` is what the user's project has, or a build makes. */
  kind: "file" | "outside" | "nothing";
  route?: Route;
  /** The name of the first file or folder on its way that is missing. */
  firstMissing?: string;
  /** The text that would lead where this one was meant to. */
  spelling?: string;
  /** The one skill that has the file, where the path has a folder that is no skill's. */
  elsewhere?: Component;
}

export interface PathLoss extends Loss {
  /** What it led to, and where that is now, if anywhere. */
  path: string;
  movedTo?: string;
  /** The text that leads there, before any quoting. */
  spelling?: string;
}

export interface PathReference extends FoundPath, Resolved<PathTarget> {
  formerly?: PathLoss;
}

/** A link's address with its `#anchor`. */
export interface FoundAnchor extends Text {
  means: "heading";
  syntax: "anchor";
}

/** `holder` is the file that lacks the heading. */
export type AnchorTarget = { kind: "heading" | "outside" | "nothing"; holder?: string };
export interface AnchorReference extends FoundAnchor, Resolved<AnchorTarget> {}

/** An `mcp__SERVER`. */
export interface FoundTool extends Text {
  means: "server";
  syntax: "tool";
  /** The one tool of the server that is named, if not all are. */
  tool?: string;
}

export type ToolTarget = { kind: "outside" | "nothing"; spelling?: string };
export interface ToolReference extends FoundTool, Resolved<ToolTarget> {}

export interface FoundTask extends Text {
  means: "task";
  syntax: "task";
  runner: Runner;
  /** The package manager, where the command has no `run`. */
  shortFor?: string;
  /** As in `pnpm vitest`, the word may be a program's, or an argument. */
  mayBeOther: boolean;
}

/** `holder` is the file that has the task, or should. */
export type TaskTarget = { kind: "task" | "outside" | "nothing"; holder?: string };
export interface TaskReference extends FoundTask, Resolved<TaskTarget> {
  formerly?: Loss & { holder: string; successor?: string };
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

/** What is known of earlier states. */
export interface Past {
  /** The names that the maintainer declares gone, even if they are still on disk. */
  removed: ReadonlySet<string>;
  /** The comparison with the base of `--since`. */
  changes?: Changes;
  history?: History;
}

/** What a finder is given, where it needs more than `check` has. */
export interface RepositoryPage extends Page, Site {
  /** Empty unless it is JSON. */
  strings: JsonString[];
  installation: Installation;
  /** The names to find even where no sentence uses them, as in a path or a comment. */
  sought: ReadonlySet<string>;
  past?: Past;
}

/** Whether it stands for a skill, a command, an agent or a plugin. */
export function isOfName<Each extends Found>(found: Each): found is Extract<Each, FoundName> {
  return "edges" in found;
}

export function isOfPath<Each extends Found>(found: Each): found is Extract<Each, FoundPath> {
  return found.means === "path";
}

/** The catalog's name for the target, or else the text as written. */
export function nameOf(reference: Reference): string {
  return (isOfName(reference) ? reference.target.component?.name : undefined) ?? spell(reference.written);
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
export function isOutright({ mark }: FoundName): boolean {
  return mark === "tool-call" || mark === "skill-file" || mark === "skill-word";
}

/** Whether the maintainer has said that it is no reference. The other exemptions say where its skill lives. */
export function isHidden({ exemption }: Reference): boolean {
  return exemption === "not-skills" || exemption === "ignore-comment";
}

/** Whether a reference stands in the edge lists. A name in doubt does once the maintainer calls it a skill. */
export function isEdge(reference: NameReference): boolean {
  return reference.edges.length > 0 && !isHidden(reference) &&
    (!reference.isInDoubt || reference.exemption === "external");
}

/** How sure the reader must be of an edge before `lint` warns of what follows from it. */
const LEAST_CONFIDENCE = 0.75;

export function isSureEdge(reference: NameReference): boolean {
  return isEdge(reference) && reference.reading!.confidence >= LEAST_CONFIDENCE;
}

/** What it led to before, if it no longer does. */
export function lossOf(reference?: Reference): Loss | undefined {
  return reference && "formerly" in reference ? reference.formerly : undefined;
}

/** Whether it leads nowhere and nothing spares it. One that is known to have led somewhere is reported as a loss. */
export function isDead(reference: Reference): boolean {
  return reference.target.kind === "nothing" && !reference.exemption && !lossOf(reference);
}
