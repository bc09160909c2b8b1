import { Blocked } from "../blocked.ts";
import { eitherOf, splitPrefix } from "../names.ts";
import type { FileCache } from "../system/file_cache.ts";
import { basename, dirname, isAbsolute, isWithin, join, portablePath, resolve } from "../system/paths.ts";
import { wrongCaseAdvice } from "./catalog/catalog.ts";
import { FIXTURES, INDEX_FILE, LEFT_OUT, proposalPath, PROPOSALS, SKILL_FILE } from "./layout.ts";
import { findRoot } from "./root.ts";
import type { Workspace } from "./workspace.ts";

/** A subject as the user gave it. `any` is a name or a path, whose place decides what it is. */
export interface SubjectInput {
  kind: "any" | "target" | "proposal" | "fixture";
  value: string;
}

/** Whether the input is a path and not a name. */
export function isPathInput({ kind, value }: SubjectInput): boolean {
  return kind === "any" ? /[/\\]|^\.\.?$|\.md$/i.test(value) : kind !== "target";
}

/** The root to use where `--root` is not given. */
export function defaultRoot(files: FileCache, cwd: string, input?: SubjectInput): string {
  const path = input && isPathInput(input) ? resolve(cwd, withSlashes(input.value)) : undefined;
  const isPlaced = path && (files.at(path).kind !== "none" || isAbsolute(input!.value) || path.includes(PROPOSALS));
  return (isPlaced ? findRoot(files, path) : undefined) ?? findRoot(files, cwd) ?? cwd;
}

/** The subject's file, from the root. Throws `Blocked` if the input names no permitted subject. */
export function locateSubject(workspace: Workspace, cwd: string, input: SubjectInput): string {
  const isFolderHere = (): boolean => workspace.files.at(join(cwd, input.value, SKILL_FILE)).kind !== "none";
  const isName = !isPathInput(input) &&
    (input.kind === "target" || workspace.catalog.names.has(input.value) || !isFolderHere());
  if (isName) return locateTarget(workspace, input.value);

  const path = pathFromRoot(workspace, cwd, input.value);
  const isProposal = path === proposalPath(basename(dirname(path)));
  const isFixture = path.startsWith(`${FIXTURES}/`);
  if (input.kind === "proposal" && !isProposal) {
    throw new Blocked(`${path} is not a proposal: one stands at ${proposalPath("<name>")}.`);
  }
  if (input.kind === "fixture" && !isFixture) {
    throw new Blocked(`${path} is not a fixture: one stands under ${FIXTURES}/.`);
  }
  if (isProposal || isFixture) return path;
  if (!workspace.catalog.isIndexed) {
    const leftOut = path.split("/").find((segment) => LEFT_OUT.includes(segment));
    if (leftOut) throw new Blocked(`${path} is under ${leftOut}, where no skill is looked for.`);
    return path;
  }
  const target = /^skills\/([^/]+)\/[^/]+$/.exec(path)?.[1];
  if (target) return locateTarget(workspace, target);
  throw new Blocked(
    `${path} is not a target (skills/<name>/), a proposal (${PROPOSALS}/<name>/) or a fixture (${FIXTURES}/).`,
    "Pass --discover to check a SKILL.md anywhere under the root.",
  );
}

/** The file of the one skill that has this name. Throws `Blocked` if there is none, or several. */
export function locateTarget(workspace: Workspace, written: string): string {
  const { name, plugin } = splitPrefix(written);
  const { catalog } = workspace;
  const found = catalog.find(name).filter(({ prefixes }) =>
    !plugin || !catalog.plugins().has(plugin) || prefixes.includes(plugin)
  );
  const skills = [...new Set(found.map(({ path }) => path))].filter((path) => basename(path) === SKILL_FILE).sort();
  if (skills.length === 1) return skills[0]!;
  if (skills.length > 1) {
    throw new Blocked(`Several skills are named ${name}. Give one of these paths: ${skills.join(", ")}.`);
  }
  if (found.length > 0) {
    throw new Blocked(`${name} is the ${found[0]!.kind} ${found[0]!.path}. Only a SKILL.md can be a subject.`);
  }

  const where = catalog.isIndexed ? `listed in ${INDEX_FILE}` : "found under the root";
  const near = workspace.namesNear(name).slice(0, 3).map((candidate) => candidate.name);
  const cause = /^[\w-]+$/.test(name) && catalog.find(name).length === 0 ? catalog.explainAbsence(name) : undefined;
  const advice = cause ??
    (workspace.hasProposal(name)
      ? `It is still a proposal: give the path ${proposalPath(name)}.`
      : near.length > 0
      ? `Did you mean ${eitherOf(near)}?`
      : "Check the name and --root, or use check --all for every skill.");
  throw new Blocked(`${written} is not in the catalog, the skills ${where}.`, advice);
}

/** Refuses a subject that a link takes out of the repository, or whose file is misnamed. */
export function vetSubject(workspace: Workspace, path: string): void {
  const realPath = workspace.catalog.isIndexed ? workspace.at(path).realPath() : undefined;
  if (realPath && !isWithin(workspace.at(".").realPath()!, realPath)) {
    throw new Blocked(`${path} leads outside the root through a symbolic link. Pass --discover to follow such links.`);
  }
  const names = workspace.at(dirname(path)).entries().map(({ name }) => name);
  const misnamed = names.includes(SKILL_FILE) ? undefined : names.find((name) => /^skill\.md$/i.test(name));
  if (misnamed) throw new Blocked(wrongCaseAdvice(path.replace(/SKILL\.md$/, misnamed)));
}

/** The `SKILL.md` that a path means, from the root. Throws `Blocked` if it is outside, or is another file. */
export function pathFromRoot({ files, root }: Workspace, cwd: string, value: string): string {
  const candidates = [cwd, root].map((base) => inRoot(files, root, resolve(base, withSlashes(value))));
  const inside = candidates.filter((path) => path !== undefined);
  const exists = (path: string): boolean => files.at(join(root, path)).kind !== "none";
  const isElsewhere = candidates[0] === undefined && files.at(resolve(cwd, value)).kind !== "none";
  const draft = isElsewhere ? undefined : inside.find((path) => path.startsWith(PROPOSALS)) ?? inside[0];
  const path = inside.find(exists) ?? draft;
  if (path === undefined) throw new Blocked(`${value} is outside the root, ${root}. Check the path and --root.`);
  if (basename(path) === SKILL_FILE) return path;
  if (/^skill\.md$/i.test(basename(path))) throw new Blocked(wrongCaseAdvice(path));
  if (path.endsWith(".md") || files.at(join(root, path)).kind === "file") {
    throw new Blocked(`${path} is not a ${SKILL_FILE}. Give a skill's file or its folder.`);
  }
  if (["", "skills"].includes(path) && !exists(join(path, SKILL_FILE))) {
    throw new Blocked(`${value} is a folder of skills, and no skill itself. Pass --all to check every skill.`);
  }
  return path ? `${path}/${SKILL_FILE}` : SKILL_FILE;
}

/** A path from the root, if it is inside. The root may be reached by another spelling, through a link above it. */
export function inRoot(files: FileCache, root: string, path: string): string | undefined {
  if (isWithin(root, path)) return portablePath(root, path);
  for (let folder = path; dirname(folder) !== folder; folder = dirname(folder)) {
    if (files.at(folder).realPath() === files.at(root).realPath()) return portablePath(folder, path);
  }
  return undefined;
}

/** Paths get pasted from Windows too. */
export function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
