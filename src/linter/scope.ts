// The part of a repository that `lint PATH...` reports on.
import { Blocked } from "../blocked.ts";
import { manifestAt } from "../hosts/hosts.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { INDEX_FILE, proposalPath, SKILL_FILE } from "../workspace/layout.ts";
import { unknownName } from "../workspace/operand.ts";
import { splitPrefix } from "../names.ts";
import { inRoot, withSlashes } from "../workspace/subject.ts";
import { resolve } from "../system/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Paths from `cwd` or from the root, or the names of skills, commands or agents. */
export interface Operands {
  given: string[];
  cwd: string;
}

/** The paths from the root that each operand stands for; none if it is no path and no name. Throws `Blocked`. */
export function placesOf({ given, cwd }: Operands, workspace: Workspace): Map<string, string[]> {
  const { files, root, catalog } = workspace;
  return new Map(given.map((operand) => {
    const whole = [cwd, root].map((base) => resolve(base, withSlashes(operand))).find((each) =>
      !files.at(each).isAbsent
    );
    const path = whole && inRoot(files, root, whole);
    if (whole && path === undefined) {
      throw new Blocked(`${operand} is outside the root, ${root}. Check the path and --root.`);
    }
    const { name, plugin } = splitPrefix(operand);
    const named = [...catalog.find(name), ...catalog.agents().filter((each) => each.name === name)]
      .filter(({ prefixes }) => !plugin || prefixes.includes(plugin)).map(homeOf);
    const drafted = workspace.hasProposal(operand) ? [proposalPath(operand).slice(0, -SKILL_FILE.length)] : [];
    return [operand, (path === undefined ? [...named, ...drafted] : [path]).map((each) => each.replace(/\/$/, ""))];
  }));
}

/** The `SKILL.md` files that were asked for by themselves or by their folder. */
export function skillsAt(places: Map<string, string[]>, workspace: Workspace): string[] {
  return [...places.values()].flat().map((path) => path.replace(/(?:(?:^|\/)SKILL\.md)?$/, `/${SKILL_FILE}`))
    .map((path) => path.replace(/^\//, "")).filter((path) => workspace.at(path).kind === "file");
}

export class Scope {
  /** Tells of each operand that holds nothing to lint. */
  readonly notices: string[];
  readonly #places: Set<string>;

  /** Throws `Blocked` if an operand stands for nothing. */
  constructor(places: Map<string, string[]>, inventory: Inventory) {
    for (const [operand, paths] of places) if (paths.length === 0) throw unknownName(operand, inventory);
    this.#places = new Set([...places.values()].flat());
    const chosen = inventory.documents.filter(({ path }) => this.holds(path));
    this.notices = [...places].filter(([, paths]) =>
      !chosen.some(({ path, kind }) => kind !== "sample" && isUnder(path, new Set(paths)))
    ).map(([operand]) =>
      `${operand} has nothing to lint: it is excluded, ignored, a record, a sample, or no document or manifest.`
    );
    const tops = new Set(chosen.flatMap(({ owner }) => owner?.plugin ? foldersAbove(`${owner.plugin.folder}-`) : []));
    const loadsThem = ({ path, kind }: Document): boolean =>
      kind === "manifest" &&
      (path === INDEX_FILE ? chosen.some(({ owner }) => owner?.kind === "skill") : tops.has(manifestAt(path)?.top!));
    for (const { path } of inventory.documents.filter(loadsThem)) this.#places.add(path);
  }

  holds(path: string): boolean {
    return isUnder(path, this.#places);
  }
}

function isUnder(path: string, places: Set<string>): boolean {
  return places.has(path) || foldersAbove(path).some((folder) => places.has(folder.slice(0, -1)));
}
