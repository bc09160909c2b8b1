// What the repository shows of a path that leads nowhere. Features describe, and the fitted trees decide.
import { distance } from "fastest-levenshtein";
import { spanAt } from "../markdown/source.ts";
import type { Description } from "../reading/model/stacked.ts";
import { posix } from "../system/paths.ts";
import { lookup, memo } from "../values.ts";
import { homeOf } from "../workspace/document.ts";
import { isTemplate } from "../workspace/document_kinds.ts";
import { SKILL_FILE, SKILL_FOLDER } from "../workspace/layout.ts";
import { beginningOf } from "./path_wording.ts";
import type { Page, PathReference, Site } from "./reference.ts";
import { missingOf } from "./routes.ts";

const PROGRAM = /\.(?:sh|py|[mc]?js|ts|rb|ps1)$/;
const SHELL = /^(?:(?:ba|z)?sh|shell|console|powershell)$/;
/** What a text that teaches how to write skills speaks of. */
const AUTHORING = /frontmatter|plugin\.json|hooks\.json|skill-name|my-(?:skill|plugin)|progressive disclosure/gi;
const MOST_NAMESAKES = 30;

const isLive = ({ target }: PathReference): boolean => target.kind === "file";
const share = (part: number, whole: number): number => (part + 0.5) / (whole + 1);

/** A function that gives the measures of one of a document's paths, by its index. */
export function pathFeatures(
  paths: PathReference[],
  page: Page & Site,
): (index: number, isStated: boolean) => Description["measures"] {
  const { document, document: { kind, owner }, markdown: { text, source, fences }, inventory, workspace } = page;
  const home = owner?.kind === "skill" ? homeOf(owner) : undefined;
  const files = paths.filter(({ written: { name }, target }) => target.route && /\/.*\.\w+$/.test(name));
  const tally = (keyOf: (path: PathReference) => string): (path: PathReference) => { live: number; dead: number } => {
    const group = lookup(() => files, keyOf);
    const count = memo((key: string) => {
      const distinct = (wanted: boolean): number =>
        new Set(group(key).filter((each) => isLive(each) === wanted).map(({ written }) => written.name)).size;
      return { live: distinct(true), dead: distinct(false) };
    });
    return (path) => count(keyOf(path));
  };
  const [inAll, inFolder, inLead] = [
    tally(() => ""),
    tally((path) => beginningOf(path).folder),
    tally((path) => beginningOf(path).lead),
  ];
  const repeats = lookup(() => paths, ({ written }) => posix.basename(written.name));
  const authoring = text.match(AUTHORING)?.length ?? 0;
  const isMentioned = memo((name: string) => text.includes(name));
  return (index, isStated) => {
    const path = paths[index]!;
    const { written: { name: written }, start, end, target: { route }, syntax } = path;
    const [line, fence, { lead, folder }] = [source.lineAround(start), spanAt(fences, start), beginningOf(path)];
    const [missing, file, stop] = [missingOf(route!), posix.basename(written), `${route!.reached}/`];
    const segments = written.slice(lead.length).split("/");
    const before = text.slice(Math.max(line.start, start - 200), start);
    const around = `${text.slice(Math.max(0, start - 200), start)} ${text.slice(end, Math.min(line.end, end + 80))}`;
    const namesakes = file === SKILL_FILE ? [] : inventory.filesNamed(file).slice(0, MOST_NAMESAKES);
    const matches = namesakes.filter((each) => `/${each}`.endsWith(`/${segments.join("/")}`));
    const holders = matches.flatMap((each) => inventory.skillHolding(each) ?? []).filter((each) =>
      each.path !== owner?.path
    );
    const isOwn = (each: string): boolean => home !== undefined && each.startsWith(home);
    const neighbours = workspace.at(route!.reached).entries().slice(0, 100).map(({ name }) => name);
    const close = [paths[index - 1], paths[index + 1]].filter((each) => each && Math.abs(each.start - start) < 300);
    const [all, sameFolder, sameLead] = [inAll(path), inFolder(path), inLead(path)];
    const stem = file.toLowerCase().split(".")[0]!.split(/[-_]/);
    return {
      "in a SKILL.md": kind === "skill",
      "in a supporting file": kind === "supporting",
      "in a template": isTemplate(document),
      "in a project's folder": /(?:^|\/)\.\w+\//.test(document.path),
      "in a plugin": !!owner?.plugin,
      "length of the text": text.length,
      "words of authoring": authoring,
      "link": syntax === "link",
      "fenced": !!fence,
      "in a shell's fence": SHELL.test(fence?.language ?? ""),
      "in a plain fence": /^(?:text|txt|)$/.test(fence?.language ?? "-"),
      "after cd": /\bcd /.test(text.slice(Math.max((fence ?? line).start, start - 600), start)),
      "after a test": /\[ -\w |\bif\b/i.test(before),
      "place in its line": start - line.start,
      "from a variable": /^[${<]/.test(lead),
      "from the skill or plugin": /skill|plugin|baseDir/i.test(lead),
      "from the home folder": /^(?:~|\$\{?HOME)/.test(lead),
      "from here": lead === "./",
      "from above": lead.startsWith("../"),
      "of an installed copy": !!route!.isInstalled,
      "segments": segments.length,
      "segments missing": missing.length,
      "segments followed": segments.length - missing.length,
      "stops in its skill": isOwn(stop),
      "stops in a skill": !!inventory.skillHolding(`${stop}-`),
      "stops among skills": inventory.holdsSkills(stop),
      "stops in its plugin": !!owner?.plugin && stop.startsWith(owner.plugin.folder),
      "a skill's usual folder": SKILL_FOLDER.test(folder),
      "references": folder.startsWith("reference"),
      "through skills": written.includes("skills/"),
      "a SKILL.md": file === SKILL_FILE,
      "Markdown": file.endsWith(".md"),
      "a program": PROGRAM.test(file),
      "words in its name": stem.length,
      "words shared with its owner": stem.filter((word) => word.length > 2 && owner?.name.includes(word)).length,
      "times named": repeats(file).length,
      "times named and found": repeats(file).filter(isLive).length,
      "namesakes": namesakes.length,
      "a namesake in its skill": namesakes.some(isOwn),
      "whole matches": matches.length,
      "a whole match in its skill": matches.some(isOwn),
      "whole matches in other skills": holders.length,
      "such a skill is named nearby": holders.some(({ name }) => around.includes(name)),
      "such a skill is named": holders.some(({ name }) => isMentioned(name)),
      "any skill is named nearby": (around.match(/[a-z\d-]{4,}/g) ?? []).some((word) =>
        word !== owner?.name && word.includes("-") && inventory.layout.names.has(word)
      ),
      "files where it stops": neighbours.length,
      "of its kind there": neighbours.filter((name) => posix.extname(name) === posix.extname(file)).length,
      "distance to one there": Math.min(
        1,
        ...neighbours.map((name) => distance(name, missing[0]!) / Math.max(name.length, missing[0]!.length)),
      ),
      "entries of its skill": home === undefined ? -1 : workspace.at(`${home}.`).entries().length,
      "live neighbours": close.filter((each) => isLive(each!)).length,
      "dead neighbours": close.filter((each) => each!.target.kind === "nothing").length,
      "live paths": all.live,
      "dead paths": all.dead,
      "share of paths live": share(all.live, all.live + all.dead),
      "live in its folder": sameFolder.live,
      "dead in its folder": sameFolder.dead,
      "share live from its start": share(sameLead.live, sameLead.live + sameLead.dead),
      "share in its folder": share(sameFolder.live + sameFolder.dead, all.live + all.dead),
      // The trees may only rise with the last measure.
      "stated": isStated,
    };
  };
}
