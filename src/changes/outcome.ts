// A rename is tried on the files in memory, and refused if anything that a host relies on would be lost.
import { Blocked } from "../blocked.ts";
import { jsonFaultIn } from "../markdown/json.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { ReferenceIndex } from "../references/index.ts";
import { ProseCache } from "../references/prose_cache.ts";
import type { FoundPath } from "../references/reference.ts";
import { targetOfPath } from "../references/routes.ts";
import { editedText } from "../report/patch.ts";
import { FileCache } from "../system/file_cache.ts";
import { PatchedSystem } from "../system/patched.ts";
import { join } from "../system/paths.ts";
import { memo } from "../values.ts";
import { type Component, definitionOf, parentOf } from "../workspace/document.ts";
import { installationOf } from "../workspace/installation.ts";
import { Inventory } from "../workspace/inventory.ts";
import { Workspace } from "../workspace/workspace.ts";
import { isUnder, type Moves } from "./moves.ts";
import type { PathChange } from "./path_changes.ts";
import type { Steps } from "./renaming.ts";

/** The paths that a host or a renderer follows to the letter. */
const EXACT: FoundPath["syntax"][] = ["entry", "command", "import", "link"];

/** The repository as it would be. Throws `Blocked` if it could not be opened. */
export async function inventoryAfter(steps: Steps, before: Inventory): Promise<Inventory> {
  const { workspace: { files, root, opening } } = before;
  const whole = (path: string): string => join(files.at(root).realPath()!, path);
  const moves = [
    ...steps.moves,
    ...steps.links.filter(({ from, to }) => from !== to && !isUnder(from, steps.moves.map((each) => each.from))),
  ];
  const system = new PatchedSystem(files, {
    moves: moves.map(({ from, to }) => ({ from: whole(from), to: whole(to) })),
    deletions: steps.deletions.map(whole),
    texts: new Map([...editedTexts(steps, before)].map(([path, text]) => [whole(before.realPathOf(path)!), text])),
    links: new Map(steps.links.map(({ from, target }) => [whole(from), target])),
  });
  return new Inventory(await Workspace.open(new FileCache(system), root, opening), before);
}

function editedTexts({ edits }: Steps, before: Inventory): Map<string, string> {
  return new Map(
    [...Map.groupBy(edits, ({ path }) => path)].map(([path, own]) => [path, editedText(before.textOf({ path }), own)]),
  );
}

/** Throws `Blocked` if a manifest would not parse, something would not load, or a path would lead elsewhere. */
export function vetOutcome(steps: Steps, paths: PathChange[], moves: Moves, before: Inventory, after: Inventory): void {
  for (const [path, text] of editedTexts(steps, before)) {
    const faultIn = (content: string): unknown =>
      /\.jsonc?$/.test(path) ? jsonFaultIn(content, true) : /\.ya?ml$/.test(path) && parseYaml(content).error;
    if (faultIn(text) && !faultIn(before.textOf({ path }))) {
      throw new Blocked(`${path} would no longer parse. Take out or change its entry first.`);
    }
  }
  vetLoading(moves, before, after);
  vetPaths(steps, paths, moves, after);
}

function vetLoading(moves: Moves, before: Inventory, after: Inventory): void {
  const refusal = (path: string): Blocked =>
    new Blocked(
      `A host would no longer load ${path} at ${moves.pathNow(path)}.`,
      "To retire it, use git mv, and then lint --since HEAD.",
    );
  for (const was of before.components().filter(({ path }) => moves.pathNow(path) !== path)) {
    const now = after.definedAt(moves.pathNow(was.path));
    if (before.isShelved(was) || (now && !after.isShelved(now) && reachOf(now, after) >= reachOf(was, before))) {
      continue;
    }
    throw refusal(was.path);
  }
  for (const was of before.documents.filter(({ kind, path }) => kind === "manifest" && moves.pathNow(path) !== path)) {
    const now = after.documentAt(moves.pathNow(was.path));
    const hosts = now ? installationOf(now, after).hosts : [];
    if (now?.kind !== "manifest" || installationOf(was, before).hosts.some((host) => !hosts.includes(host))) {
      throw refusal(was.path);
    }
  }
}

/** 2 if a plugin or a host's own folder gives it to users, 1 if the catalog has it, and otherwise 0. */
function reachOf(component: Component, inventory: Inventory): number {
  const { plugin, project, hosts } = installationOf(definitionOf(component), inventory);
  const isInGroup = component.kind === "skill" && project !== undefined && hosts[0]!.isolatesPlugins &&
    parentOf(component) !== project + hosts[0]!.skills;
  if (inventory.documentAt(component.path)?.kind === "sample") return 0;
  return plugin || (project !== undefined && !isInGroup) ? 2 : 1;
}

function vetPaths({ edits }: Steps, paths: PathChange[], moves: Moves, after: Inventory): void {
  const index = new ReferenceIndex(new ProseCache(after.workspace, {}), after);
  const documentNow = memo((path: string) =>
    after.documentAt(moves.pathNow(path)) ?? after.callerAt(moves.pathNow(path))
  );
  const real = memo((path: string) => after.realPathOf(path) ?? path);
  const goalsIn = memo((path: string) =>
    Map.groupBy(
      index.pathsIn(documentNow(path)!).filter(({ target }) => target.kind === "file"),
      ({ target }) => real(target.route!.path),
    )
  );
  const edited = new Set(edits.map(({ path, range }) => `${path} ${range.start.line} ${range.start.column}`));
  for (const { reference, wanted, isSame, isLeftBehind, location: { path, range: { start } } } of paths) {
    const { syntax, written, target: { kind, route } } = reference;
    const document = documentNow(path);
    if (kind !== "file" || !document || isLeftBehind) continue;
    const goal = moves.pathNow(route!.path);
    // A text that is neither right nor rewritten is listed, which is enough only where no host follows it.
    const isListed = !isSame && !edited.has(`${path} ${start.line} ${start.column}`);
    if (isListed && (syntax === "link" || !EXACT.includes(syntax))) continue;
    const found = EXACT.includes(syntax)
      ? undefined
      : targetOfPath({ ...reference, written: { name: wanted! } }, { document, inventory: after });
    const isLost = found
      ? found.kind === "file" && real(found.route!.path) !== real(goal)
      : !goalsIn(path).get(real(goal))?.pop();
    if (isLost) {
      throw new Blocked(
        `${written.name} at ${path}:${start.line} would no longer lead to ${goal}, and no safe text for it was found. Change that line first.`,
      );
    }
  }
}
