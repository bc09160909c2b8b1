import { anchorOf, isPresent, meaningsOf } from "../analysis/links.ts";
import { locateInLine } from "../markdown/location.ts";
import { fileNamesIn, pathsIn, type WrittenPath } from "../markdown/paths.ts";
import { isPlaceholder } from "../reading/certain.ts";
import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { homeOf } from "../workspace/document.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import type { FileInput, Rule } from "./rule.ts";

/** The folders that skills have by convention. All but the first may be the user's project's, unless the skill has them. */
const OWN_FOLDERS = /^(?:\.\/)?(?:(references?)|scripts|assets|templates|examples|resources|rules|workflows)\//;
const PROJECT_FILE = /^(?:README|CLAUDE|AGENTS|GEMINI|CONTRIBUTING|CHANGELOG|LICENSE|SECURITY|CODE_OF_CONDUCT)\b/;
/** What shows that a line tells of a file that need not be there. */
const NOT_YET =
  /\b(?:e\.g\.|examples?\b|such as|creat|writ(?:e|ing|ten)|sav(?:e|ing)|generat|output|mkdir|touch|if (?:it |they )?exists?|if present|optional|stor(?:e|ing)\b|preserv|\bmay\b|available|wrong|\bbad\b)|[❌✗]/i;
/** What shows that the agent is to read a path: a verb before it, or nothing but a list's or a table's marks. */
const TO_READ =
  /\b(?:run|execute|read|see|load|consult|refer|follow|check|use|using|open|per|apply|details?|guide|reference[sd]?(?!\/))\b|^[\s>*|`\d.-]*$|(?:(?<!_\w+):|[→|—(]|\bin)[\s*`]*$/i;
/** What stands before a path that a fence runs, or tells a subagent to read. Any other may be a sample. */
const IN_USE =
  /(?:^\s*|\b(?:python3?|node|bash|sh|ruby|bun|tsx|run|source) +["']?)$|^[\s\d.*-]*(?:Read|Load|Follow|Use) /;
/** Files of other kinds are often the user's settings or a run's results. */
const SHIPPED_KIND = /\.(?:md|mdx|sh|py|[mc]?js|ts|rb|ps1)$/;

export const deadLink: Rule<FileInput> = {
  code: "dead-link",
  severity: "error",
  explanation: "A relative link or path to a skill, or to a file in a skill's folder, leads somewhere. " +
    "A path in the user's own project is not checked, and one in a fence only where it is run or read. " +
    "An installed copy's path is dead where no skill has its folder's name, and another skill has the file.",
  example: { "skills/bake/SKILL.md": "Follow [the table](references/times.md)." },
  check: (input) =>
    [...pathsIn(input.markdown), ...input.changes && input.document.owner ? fileNamesIn(input.markdown) : []].flatMap(
      (written) => {
        const { document, inventory, markdown, isExempt } = input;
        const meanings = meaningsOf(written.text, document, inventory);
        if (meanings.some((path) => isPresent(path, inventory) || inventory.isUntracked(path))) return [];
        const meant = meanings.find((path, index) => isOfSkills(path, index, written, input)) ??
          deletedTarget(written, input);
        if (meant === undefined) return [];
        const anchor = anchorOf(meant, inventory);
        const missing = meant.slice(anchor.length).split("/")[0]!;
        const name = /([^/]+)\/SKILL\.md$/.exec(meant)?.[1] ?? missing;
        const isMadeUp = isPlaceholder(missing.replace(/\..*/, "")) && deletedTarget(written, input) === undefined;
        if (isMadeUp || isExempt({ name }, written.start)) return [];
        const location = locateInLine(document.path, markdown.source, written);
        const { advice, text } = adviceOn(written, meanings, input);
        const title = `${anchor}${missing} does not exist`;
        return [{
          ...location,
          target: written.text,
          name,
          title,
          message: `${written.text} leads nowhere: ${title}. ${advice}`,
          cause: {
            title,
            remedy: text ? "Write the path that is shown." : "Restore it, or correct or delete the path.",
          },
          fix: text ? { range: location.range, text } : undefined,
        }];
      },
    ),
};

/** What a path led to in the base, if that was the library's and not the user's project's. No guess is needed there. */
function deletedTarget(written: WrittenPath, { document, changes, inventory }: FileInput): string | undefined {
  if (!changes) return undefined;
  const { before } = changes;
  const path = meaningsOf(written.text, changes.formerDocument(document) ?? document, before).find((each) =>
    isPresent(each, before)
  );
  if (path === undefined || before.isUntracked(path)) return undefined;
  const isAnchored = (written.isLink && !written.isInFence) || /^(?:\.\.\/|[${])/.test(written.text);
  const isOfLibrary = before.skillHolding(path) ?? before.documentAt(path)?.owner;
  if (!isOfLibrary && !(isAnchored && document.kind !== "manual")) return undefined;
  // The target may only have moved, or the document may have. What is named must be what is missing.
  return [changes.pathNow(path), path, ...meaningsOf(written.text, document, inventory)]
    .find((each) => !isPresent(each, inventory));
}

/** Whether a path that leads nowhere, taken in its `rank`th meaning, was meant to lead to a skill or into one. */
function isOfSkills(path: string, rank: number, written: WrittenPath, input: FileInput): boolean {
  const { document, inventory, markdown: { source } } = input;
  const { text, isLink, isInFence } = written;
  const anchor = anchorOf(path, inventory);
  const lacking = path.slice(anchor.length);
  const holder = inventory.skillHolding(anchor + "-");
  const hasExtension = /\.[a-z]\w{0,4}$/i.test(path);
  const isToSkill = inventory.holdsSkills(anchor) && !holder && (lacking.includes("/") || !hasExtension);
  const ownFolder = OWN_FOLDERS.exec(text);
  if (isLink) {
    if (isInFence || rank > 0 || !(hasExtension || text.includes("/"))) return false;
    if (path.endsWith(`/${SKILL_FILE}`) || (isToSkill && anchor !== "")) return true;
    if (text.startsWith("../") && /(?:^|\/)(?:commands|agents)\/.+\.md$/.test(path)) return true;
    const isOfProject = lacking === text.replace(/^\.\//, "") &&
      (lacking.includes("/") ? !ownFolder : PROJECT_FILE.test(lacking));
    return holder !== undefined && !isOfProject;
  }
  const line = source.lineAround(written.start);
  const isShipped = SHIPPED_KIND.test(path) || (isToSkill && text.endsWith("/"));
  if (!isShipped || /YYYY|NNN|XXX/.test(text) || NOT_YET.test(source.slice(line).replace(text, ""))) {
    return false;
  }
  if (document.kind === "manual" && isToSkill && inventory.readersFolders().includes(anchor)) return false;
  if (/^(?:\.\.\/|[${])/.test(text) || /(?:^|\/)skills\//.test(text)) {
    const isAnchored = lacking.length < text.replace(/^\.\//, "").length;
    const inner = lacking.replace(/^[^/]+\//, "");
    const isInSibling = inner !== lacking && !PROJECT_FILE.test(inner) &&
      inventory.filesNamed(inner).some((each) => each.startsWith(anchor));
    const leadsIntoSkill = isToSkill &&
      (lacking.endsWith(`/${SKILL_FILE}`) || OWN_FOLDERS.test(`${inner}/`) || isInSibling);
    // Where a way up leads depends on the folder that the command is run in.
    const isInUse = !text.startsWith("../") && IN_USE.test(source.slice({ start: line.start, end: written.start }));
    return isAnchored && (!isInFence || isInUse || /^[${]/.test(text)) && (holder !== undefined || leadsIntoSkill);
  }
  // Another skill's file is often named by its path within that skill.
  const isToRead = TO_READ.test(source.slice({ start: line.start, end: written.start })) &&
    (document.kind === "skill" || !lacking.includes("/"));
  const isOwn = ownFolder !== null &&
    (ownFolder[1] !== undefined || (document.kind === "skill" && !lacking.includes("/")));
  return !isInFence && isToRead && isOwn && document.owner?.kind === "skill" &&
    path === posix.join(homeOf(document.owner), text) && inventory.filesNamed(posix.basename(path)).length === 0;
}

/** Where the file is instead. The right text is certain where it moved, or where only the way up is wrong. */
function adviceOn(written: WrittenPath, meanings: string[], input: FileInput): { advice: string; text?: string } {
  const { document, inventory, changes } = input;
  const spelled = (path: string): string => {
    const fromAbove = written.isLink || written.text.startsWith(".")
      ? -1
      : meanings.findIndex((each) => changes?.pathNow(each) === path);
    const lead = /^[${][^/]*\//.exec(written.text)?.[0] ?? "";
    const base = fromAbove < 0
      ? posix.dirname(document.path)
      : meanings[fromAbove]!.slice(0, lead.length - written.text.length);
    const way = posix.relative(`/${base}`, `/${path}`) + (written.text.endsWith("/") ? "/" : "");
    return lead && fromAbove < 0 ? "" : lead + (written.isLink ? way.replaceAll(" ", "%20") : way);
  };
  const former = changes?.formerDocument(document);
  const earlier = [...meanings, ...former ? meaningsOf(written.text, former, changes!.before) : []];
  const moved = changes && earlier.map((path) => changes.pathNow(path)).find((path) => isPresent(path, inventory));
  if (moved) return { advice: `After the move it is at ${moved}.`, text: spelled(moved) };
  const tail = `/${written.text.replace(/^(?:\.\.?\/|[${][^/]*\/)+/, "")}`;
  const found = inventory.filesNamed(posix.basename(tail)).filter((path) => `/${path}`.endsWith(tail));
  const nearest = foldersAbove(document.path).map((folder) => found.filter((path) => path.startsWith(folder))).find((
    { length },
  ) => length > 0);
  if (nearest?.length !== 1) return { advice: "Restore it, or correct or delete the path." };
  const isCertain = found.length === 1 && written.text.startsWith("../") && tail.slice(1).includes("/");
  return isCertain
    ? { advice: `It is at ${found[0]}.`, text: spelled(found[0]!) }
    : { advice: `Did you mean ${nearest[0]}?` };
}
