// The file or folder that a path once led to, and whether the text meant this repository's and not its user's.
import type { Changes } from "../../changes/changes.ts";
import { Moves } from "../../changes/moves.ts";
import type { History, Removal } from "../../history/history.ts";
import { spanAt } from "../../markdown/source.ts";
import { posix } from "../../system/paths.ts";
import { foldersAbove } from "../../workspace/catalog/plugins.ts";
import { type Document, homeOf, parentOf } from "../../workspace/document.ts";
import { isOfProject } from "../../workspace/installation.ts";
import { fileMeantBy } from "../file_names.ts";
import type { PathLoss, PathReference, RepositoryPage, Route, Site } from "../reference.ts";
import { OF_PLUGIN, OF_SKILL, routesOf, targetOfPath } from "../routes.ts";
import { isOlderThan, isWrittenByChange } from "./lines.ts";

const AMONG_COMPONENTS = /(?:^|\/)(?:skills|commands|agents|hooks)\/./;
const DATA = /^(?:json|ya?ml|toml|xml|diff)/;
/** A variable of the text's own may stand for any folder. */
const FROM_ANYWHERE = /^\$(?!\{?\w*(?:PLUGIN|SKILL|PROJECT))/;

export function lossOfPath(reference: PathReference, page: RepositoryPage): PathLoss | undefined {
  const { changes, history } = page.past ?? {};
  return (changes && lossInChange(reference, page, changes)) ??
    (history && (reference.target.kind === "file" ? lossOfPlace : lossInHistory)(reference, page, history));
}

/** The same text is resolved in the repository as it was before the change. */
function lossInChange(reference: PathReference, page: RepositoryPage, changes: Changes): PathLoss | undefined {
  const [{ syntax, written: { name: text }, target, witness }, { document, inventory }] = [reference, page];
  if (target.kind === "file" && isFromNearby(target.route!, document)) return undefined;
  const before = changes.siteOf(document);
  const was = targetOfPath(reference, before);
  if (was.kind !== "file") return target.kind === "file" ? undefined : lossOfFileName(reference, page, changes);
  const route = was.route!;
  if (target.kind === "file" && !isOnlyStandIn(target.route!, route, page, before)) return undefined;
  // What git has begun to ignore is now made by a build.
  if (inventory.isUntracked(route.path) && !before.inventory.isUntracked(route.path)) return undefined;
  const movedTo = [changes.moves.pathNow(route.path)].find((path) => inventory.has(path));
  const isFolder = before.inventory.workspace.at(route.path).kind === "folder";
  const owner = ownerOf(reference, route.path, { isFolder, hasMoved: !!movedTo }, page, before);
  if (!owner || (owner === "project" && inventory.isUntracked(`${route.path}${isFolder ? "/" : ""}`))) return undefined;
  // A line that the change wrote may well tell of what it removed, unless it only rewords one about a library's file.
  const isRemark = syntax === "path" && (!witness || witness.isUnsure) && isWrittenByChange(reference, page) &&
    (owner === "project" || !changes.formerText(document.path).includes(text));
  const spelling = movedTo && changes.moves.respell(text, syntax, route, changes.formerPath(document.path));
  return { path: route.path, movedTo, spelling, isOfChange: true, isMinor: isRemark || isAtHand(reference, page) };
}

/** Whether a route starts in the document's own folder, or in its skill's. */
function isFromNearby({ base }: Route, { path, owner }: Document): boolean {
  return base === foldersAbove(path)[0] || (owner?.kind === "skill" && base === homeOf(owner));
}

/** Whether the file that a path finds now does not ship with the skill: it lies further up, or in a copy for another host. */
function isOnlyStandIn(now: Route, was: Route, { document: { owner }, inventory }: Site, before: Site): boolean {
  if (inventory.has(was.path)) return false;
  return now.isInstalled
    ? owner?.kind === "skill" && was.base === parentOf(owner) && now.base !== parentOf(owner) &&
      inventory.has(now.base + owner.name)
    : isFromNearby(was, before.document);
}

/** An agent finds a bare name anywhere in its skill. */
function isAtHand({ syntax, written: { name } }: PathReference, { document: { owner }, inventory }: Site): boolean {
  return syntax === "path" && !name.includes("/") && !!owner &&
    inventory.filesNamed(name).some((path) => inventory.skillHolding(path)?.path === owner.path);
}

/** A file that was given by its name alone, as in "Run `heat.py` first", and whose name is gone. */
function lossOfFileName(reference: PathReference, page: RepositoryPage, changes: Changes): PathLoss | undefined {
  const name = posix.basename(reference.written.name);
  const path = page.inventory.filesNamed(name).length === 0 && fileMeantBy(reference, changes.siteOf(page.document));
  if (
    !path || page.inventory.isUntracked(path) || !(page.document.owner || isOfProject(page.document, page.installation))
  ) return undefined;
  const movedTo = [changes.moves.pathNow(path)].find((each) => page.inventory.has(each));
  return { path, movedTo, spelling: movedTo && posix.basename(movedTo), isOfChange: true, isMinor: true };
}

/** Whose file a text meant, where that has just gone. A folder such as `docs/` is as likely the user's. */
function ownerOf(
  { syntax, written: { name: text } }: PathReference,
  path: string,
  { isFolder, hasMoved }: { isFolder: boolean; hasMoved: boolean },
  { document, installation }: RepositoryPage,
  { inventory }: Site,
): "library" | "project" | undefined {
  if (syntax === "path" && FROM_ANYWHERE.test(text) && isFolder) return undefined;
  const isStated = syntax !== "path" || /^(?:\.\.\/|[${])/.test(text);
  const isInLibrary = inventory.skillHolding(`${path}/`) ?? inventory.documentAt(path)?.owner;
  if (isInLibrary || (isStated && document.kind !== "manual" && document.kind !== "caller")) return "library";
  // A manual or a script may name any file of the repository.
  const isInPlugin = inventory.layout.plugins().holding(path).some(({ folder }) => folder);
  if (document.kind !== "caller" && isOfProject(document, installation) && document.kind !== "manifest") {
    return !text.startsWith("~") && (hasFolder(text) || hasMoved) ? "project" : undefined;
  }
  const isLoaded = document.kind === "manifest" || (document.owner && document.kind !== "caller");
  return !isFolder && (isLoaded || isInPlugin) ? "library" : undefined;
}

const hasFolder = (text: string): boolean => /[^./]\/./.test(text);

/** Git tells whether any route of the path was ever there. What is not committed yet counts as it does for `--since`. */
function lossInHistory(reference: PathReference, page: RepositoryPage, history: History): PathLoss | undefined {
  const { document, inventory } = page;
  const routes = routesOf(reference, page).filter(({ path, reached }) => path !== reached);
  const route = routes.find(({ path, reached }) => history.isInHead(path, reached)) ??
    routes.find((each) => meansOwn(reference, each, page) && history.removalOf(each.path));
  if (!route || inventory.isToCome(route.path) || inventory.isUntracked(`${route.path}/`)) return undefined;
  const removal = history.removalOf(route.path)!;
  if (!isOlderThan(removal, reference, page, history)) return undefined;
  const movedTo = history.successorOf(removal);
  const isFolder = removal.entry.kind === "folder";
  if (
    removal.commit
      ? isFolder && isOfData(route.path)
      : !ownerOf(reference, route.path, { isFolder, hasMoved: !!movedTo }, page, page)
  ) return undefined;
  const spelling = movedTo &&
    movesOf(removal, movedTo, page).respell(reference.written.name, reference.syntax, route, document.path);
  const isBare = !!removal.commit && reference.syntax === "path" && !hasFolder(reference.written.name);
  // A supporting file is often a sample or a note, and a fence of data an example.
  const isWeak = !!removal.commit && reference.witness?.evidence !== "stated" && reference.syntax === "path" &&
    (document.kind === "supporting" || DATA.test(spanAt(page.markdown.fences, reference.start)?.language ?? ""));
  return {
    path: route.path,
    movedTo,
    spelling,
    commit: removal.commit,
    isMinor: isBare || isWeak || isAtHand(reference, page),
  };
}

/** A path such as `skills/x/go.sh` still ends like its file once `x` has moved into a group, and so may mean an installed copy. */
function lossOfPlace(reference: PathReference, page: RepositoryPage, history: History): PathLoss | undefined {
  const { written: { name: text }, target: { route } } = reference;
  if (!route!.isInstalled || !page.document.owner || !/^\w/.test(text) || page.inventory.has(text)) return undefined;
  const removal = history.removalOf(text);
  return removal?.commit && isOlderThan(removal, reference, page, history)
    ? { path: text, movedTo: route!.path, commit: removal.commit, isMinor: true }
    : undefined;
}

/** A hidden folder that is no host's holds what a tool makes as it runs, and may come again. */
const isOfData = (path: string): boolean => /(?:^|\/)\.\w/.test(path) && !AMONG_COMPONENTS.test(path);

/** Whether a path to what went some time ago reads as a reference to this repository. Most that do not are the user's. */
function meansOwn(
  { syntax, written: { name: text }, witness, run }: PathReference,
  { path, offset, isInstalled }: Route,
  page: RepositoryPage,
): boolean {
  const { document, document: { kind, owner }, inventory, installation } = page;
  if (kind === "sample" || kind === "caller" || run?.isOptional) return false;
  if (witness || syntax === "glob") return true;
  if (kind === "manifest" || kind === "manual") return false;
  const lead = isInstalled ? "" : text.slice(0, offset);
  if (lead && !OF_PLUGIN.test(lead) && !OF_SKILL.test(lead) && !lead.includes("PROJECT_DIR")) return false;
  const isInOwnSkill = !!owner && inventory.skillHolding(path)?.path === owner.path;
  if (!hasFolder(text)) return isInOwnSkill && text.includes(".") && inventory.filesNamed(text).length === 0;
  if (isOfProject(document, installation)) return true;
  // In a skill that is shipped to others, `.claude/agents/x.md` is the user's.
  return kind !== "supporting" && (isInOwnSkill || (AMONG_COMPONENTS.test(path) && !/^\.\w/.test(path)));
}

function movesOf({ path }: Removal, successor: string, { inventory }: Site): Moves {
  const moves = new Moves(inventory);
  moves.add(path, successor, (folder) => !inventory.has(folder));
  return moves;
}
