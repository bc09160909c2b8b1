import { Blocked } from "../blocked.ts";
import { locate, type Location } from "../markdown/location.ts";
import { spell, type WrittenName } from "../names.ts";
import type { EdgeKind, Reason } from "../reading/classes.ts";
import { remember } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import type { Provider, Resolution } from "../workspace/resolution.ts";
import { vetSubject } from "../workspace/subject.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Exemption, exemptionsOf } from "./exemptions.ts";
import { type Ask, libraryContext } from "./library_context.ts";
import { ownNamesOf } from "./own_names.ts";
import { readingsOf, type Recording } from "./readings.ts";

/** A place where a document names a skill: what it says of it, and what the name leads to. */
export interface Reference extends Omit<Resolution, "provider"> {
  written: WrittenName;
  /** The catalog's name where it resolves, else as written. */
  target: string;
  location: Required<Location>;
  /** Equal for the references of one sentence. */
  sentence: number;
  edges: readonly EdgeKind[];
  /** Why there are no edges. */
  reason?: Reason;
  /** The name may be a program's or a tool's; its edges are only what they would be. */
  isInDoubt: boolean;
  /** How likely the reading is to be right, from 0 to 1. */
  confidence: number;
  /** How likely it is that the name means a skill at all. */
  likelihood: number;
  /** It stands in a call of the skill tool, in a path to a `SKILL.md`, or beside the word "skill". */
  isOutright: boolean;
  isToolCall: boolean;
  /** What weighed most, where that was asked for. */
  cues?: string[];
  /** It names the document's own skill. */
  isSelf: boolean;
  /** What spares it a finding. */
  exemption?: Exemption | Provider;
}

/** How to read. */
export interface ReadOptions {
  /** Names that are known to have been skills. */
  removed?: ReadonlySet<string>;
  /** Whether to find each reading's cues. */
  explain?: boolean;
  noExemptions?: boolean;
}

/** Reads a document, and looks up each name. Throws `Blocked`. */
export function referencesOf(
  workspace: Workspace,
  document: Document,
  options: ReadOptions,
  ask: Ask,
  recording?: Recording,
): Reference[] {
  const { path, owner } = document;
  const isSkill = document.kind === "skill";
  if (isSkill) vetSubject(workspace, path);
  const markdown = workspace.markdown(document);
  if (isSkill && markdown.source.text.trim() === "") throw new Blocked(`${path} is empty. Write the skill first.`);
  const ownNames = ownNamesOf(document, markdown);
  const exemptionOf = options.noExemptions ? () => undefined : exemptionsOf(workspace.config, markdown);
  const resolutions = new Map<string, Resolution>();
  // A skill that is about to go may still be on disk.
  const resolve = (written: WrittenName): Resolution =>
    options.removed?.has(written.name) ? {} : workspace.resolve(written, document);

  const library = libraryContext(workspace, document, ownNames, options.removed, ask);
  return readingsOf(markdown, library, options.explain, recording).map((reading) => {
    const { name, plugin, sentence, edges, reason, isInDoubt, confidence } = reading;
    const written = { name, plugin };
    const { component, elsewhere, provider } = remember(resolutions, spell(written), () => resolve(written));
    const exemption = exemptionOf(written, reading.start);
    const isNeedless = exemption === "external" && ((component && !elsewhere) || provider);
    const meansNamesake = component && component.path !== owner?.path &&
      (plugin ? component.prefixes.includes(plugin) : component.kind !== owner?.kind);
    return {
      written,
      target: component?.name ?? spell(written),
      location: locate(path, markdown.source, reading, sentence),
      sentence: sentence.start,
      edges,
      reason,
      isInDoubt,
      confidence,
      likelihood: reading.likelihood,
      isOutright: reading.isOutright,
      isToolCall: reading.isToolCall,
      cues: reading.cues,
      component,
      elsewhere,
      isSelf: (ownNames.includes(name) && !elsewhere && !meansNamesake) ||
        (provider === "alias" && component !== undefined && component.path === owner?.path),
      exemption: isNeedless ? provider : exemption ?? provider,
    };
  });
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

/** The reader has learnt from `SKILL.md` files. In any other it must be surer that a name is a skill's. */
const LEAST_LIKELIHOOD = 0.9;

/** Whether a reference holds in a file other than a `SKILL.md`. */
export function holdsElsewhere(reference: Reference): boolean {
  return !isDead(reference) || reference.likelihood >= LEAST_LIKELIHOOD;
}

/** Whether nothing answers to the name, here or elsewhere, and nothing spares it. */
export function isDead({ component, exemption, isSelf }: Reference): boolean {
  return !component && !exemption && !isSelf;
}
