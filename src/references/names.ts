// What the whole repository adds to a name that the catalog has been asked about.
import { sectionsOf } from "../markdown/sections.ts";
import { type Span, spanAt } from "../markdown/source.ts";
import { lossOfName } from "./losses/names.ts";
import { isUnexplained, witnessOfName } from "./name_evidence.ts";
import { componentMeant, isInSkillsPlace, placeOf } from "./on_disk.ts";
import type { NameReference, PathReference, RepositoryPage } from "./reference.ts";

/** How likely the reader must find it that a known name of one word means its skill, for the place to be sure. */
const LEAST_LIKELIHOOD = { marked: 0.7, bare: 0.9 };
const CHANGELOG = /^(?:change ?log|(?:version|release) (?:history|notes))$/i;
const changelogs = new WeakMap<RepositoryPage, Span[]>();

/** The name with its component on disk, its past and its doubts; `undefined` if it is none. A path may be `around` it. */
export function inRepository(
  name: NameReference,
  page: RepositoryPage,
  around?: PathReference,
): NameReference | undefined {
  const { inventory, sought } = page;
  if (name.means === "plugin") return { ...name, formerly: lossOfName(name, page) };
  // In `plan/review`, the slash only parts two skills.
  const isName = (part: string): boolean => inventory.layout.names.has(part) || sought.has(part);
  const isPath = around?.target.kind === "file" || !around?.written.name.split("/").every(isName);
  const path = isPath && name.mark !== "install-line" ? around : undefined;
  const onDisk = componentMeant(name, page, path);
  const found = { ...name, target: { ...name.target, onDisk } };
  const isJudged = (name.syntax === "prose" || name.syntax === "list") && isUnexplained(name);
  const traced = {
    ...found,
    formerly: lossOfName(found, page, path),
    witness: isJudged ? witnessOfName(name, page) : undefined,
  };
  // An index lists skills alone, and only a `SKILL.md` is held to it.
  const isUnindexed = name.syntax === "prose" && name.target.kind === "nothing" && onDisk &&
    page.document.kind !== "skill";
  if (isUnindexed && !name.exemption && !sought.has(name.written.name)) return undefined;
  if (!sought.has(name.written.name)) {
    return traced.formerly && isInChangelog(name, page) ? { ...traced, formerly: undefined } : traced;
  }
  if (!path || onDisk || traced.formerly) {
    return {
      ...traced,
      isInDoubt: (!path && (!isSure(name) || isCommonNoun(name, page) || isLeftToAgent(traced, page))) ||
        isPlaceholder(name, page) ||
        isInChangelog(name, page),
    };
  }
  const [place, isLikeSkill] = [placeOf(name, path), isInSkillsPlace(name, path, page)];
  const isOtherFolder = (place && inventory.has(place)) || (!isLikeSkill && !name.written.name.includes("-"));
  return isOtherFolder ? undefined : { ...traced, isInDoubt: !isLikeSkill || isPlaceholder(name, page) };
}

/** What `check` shows as an edge is sure, unless it is a bare word. */
function isSure({ reading, edges, mark, written, isInDoubt }: NameReference): boolean {
  if (!reading || written.plugin || (edges.length > 0 && mark !== "bare")) return !isInDoubt;
  return reading.likelihood >= LEAST_LIKELIHOOD[mark === "bare" ? "bare" : "marked"];
}

/** "The doctor ships with a list" reads as well whatever the skill is named. */
function isCommonNoun(
  { mark, written: { name, plugin }, start, edges }: NameReference,
  { markdown: { text } }: RepositoryPage,
): boolean {
  return mark === "bare" && !plugin && !name.includes("-") && edges.length === 0 &&
    /\b(?:the|an?) $/i.test(text.slice(Math.max(0, start - 5), start));
}

/** Whether a skill is gone, and the word may as well mean the agent that still has its name. */
function isLeftToAgent({ formerly, written, mark }: NameReference, { inventory }: RepositoryPage): boolean {
  return formerly?.kind !== "agent" && !!formerly && (mark === "wrapped" || mark === "bare") &&
    inventory.agentsNamed(written.name).length > 0;
}

function isPlaceholder({ start, end }: NameReference, { markdown: { text } }: RepositoryPage): boolean {
  return text[start - 1] === "<" && text[end] === ">";
}

/** A section that tells of the past is right to keep old names, unless it is part of a component's own definition. */
function isInChangelog({ start }: NameReference, page: RepositoryPage): boolean {
  const sections = changelogs.get(page) ??
    sectionsOf(page.markdown).filter(({ level, title }) => level <= 2 && CHANGELOG.test(title));
  changelogs.set(page, sections);
  return page.document.owner?.path !== page.document.path && spanAt(sections, start) !== undefined;
}
