// History needs no guess: the same text is resolved in the repository as it was before a change.
import { spanAt } from "../markdown/source.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Component, type Document, homeOf, parentOf } from "../workspace/document.ts";
import { vendorFolderOf } from "../workspace/document_kinds.ts";
import { componentMeant, isInSkillsPlace } from "./on_disk.ts";
import type { Reference, RepositoryPage, Route, Site, Target } from "./reference.ts";
import { targetOfPath } from "./routes.ts";

const IN_LABEL = /^[^[\]\n]*\]\(/;

/** The reference, with what it `formerly` led to if that is lost. `path` is the path that a name stands in. */
export function withPast(reference: Reference, page: RepositoryPage, path?: Reference): Reference {
  const { means, written: { name }, target } = reference;
  const before = page.past?.siteOf(page.document);
  const isLostPlugin = means === "plugin" && !page.inventory.layout.plugins().has(name) &&
    before?.inventory.layout.plugins().has(name);
  if (isLostPlugin) return { ...reference, formerly: { kind: "plugin" } };
  if (means === "path") return before ? { ...reference, formerly: formerFile(reference, page, before) } : reference;
  const isProvided = target.provider && target.provider !== "built-in" && target.provider !== "alias";
  if (means === "plugin" || !page.past?.names.has(name) || isProvided) return reference;
  if (page.past.removed.has(name)) {
    const { onDisk } = target;
    // A skill that is still on disk may name itself: those lines go with it.
    const isMeant = onDisk
      ? onDisk.path !== page.document.owner?.path
      : !path || isInSkillsPlace(reference, path, page);
    return isMeant ? { ...reference, formerly: { kind: "component", onDisk } } : reference;
  }
  const formerly = before && formerComponent(reference, page, before, path);
  const agent = before && !formerly && !path ? formerOwnAgent(reference, page, before) : undefined;
  return agent ? { ...reference, formerly: agent, isAside: true } : { ...reference, formerly };
}

/** A plugin's own agent, whose name now leads into another plugin. That works only for those who install both. */
function formerOwnAgent(
  reference: Reference,
  { document: { owner }, inventory }: Site,
  before: Site,
): Target | undefined {
  const [was, now] = [componentMeant(reference, before), reference.target.onDisk];
  const home = owner?.plugin ?? inventory.layout.plugins().holding(before.document.path)[0];
  const isLost = was?.kind === "agent" && home && was.plugin?.folder === home.folder && now?.plugin &&
    now.plugin.folder !== home.folder && !now.prefixes.some((name) => home.dependencies.includes(name));
  return isLost ? { kind: "component", onDisk: was } : undefined;
}

function formerComponent(
  reference: Reference,
  page: RepositoryPage,
  before: Site,
  path?: Reference,
): Target | undefined {
  const { written: { plugin }, target: { onDisk } } = reference;
  const was = componentMeant(reference, before, path && { ...path, target: targetOfPath(path, before) });
  const fits = ({ prefixes }: Component): boolean => !plugin || prefixes.includes(plugin);
  const isLost = was && path?.target.kind !== "file" &&
    (!onDisk || (fits(was) && !fits(onDisk)) ||
      (reference.syntax !== "definition" && isStandIn(onDisk, was, page, before)));
  return isLost ? { kind: "component", onDisk: was } : undefined;
}

/**
 * Whether a name now leads to a mere namesake of what it meant, which was there before too: a workflow script, a vendored
 * copy, or any other skill once the first was renamed. A command of that name is still a way to call it.
 */
function isStandIn(now: Component, was: Component, { inventory, past }: RepositoryPage, before: Site): boolean {
  const isRenamed = past!.isRenamed(was);
  if (now.path === was.path || !before.inventory.definedAt(now.path) || (!isRenamed && inventory.definedAt(was.path))) {
    return false;
  }
  return now.path.endsWith(".js") || vendorFolderOf(now) !== vendorFolderOf(was) || (isRenamed && now.kind === "skill");
}

/** Whether a route starts in the document's own folder, or in its skill's. */
function isFromNearby({ base }: Route, { path, owner }: Document): boolean {
  return base === foldersAbove(path)[0] || (owner?.kind === "skill" && base === homeOf(owner));
}

function formerFile(reference: Reference, { document, inventory }: Site, before: Site): Target | undefined {
  const { syntax, written, target } = reference;
  if (target.kind === "file" && isFromNearby(target.route!, document)) return undefined;
  const was = targetOfPath(reference, before);
  if (was.kind !== "file") return undefined;
  const { path } = was.route!;
  // A file that was nearby, and is now found only from further up, does not ship with the skill.
  const isFarther = isFromNearby(was.route!, before.document) && !inventory.has(path) && !target.route?.isInstalled;
  // Each host's folder of skills is installed alone, so a copy for another host does not stand in.
  const { owner } = document;
  const isInOtherCopy = target.route?.isInstalled && owner?.kind === "skill" && was.route!.base === parentOf(owner) &&
    !inventory.has(path) && target.route.base !== parentOf(owner) && inventory.has(target.route.base + owner.name);
  if (target.kind === "file" && !isFarther && !isInOtherCopy) return undefined;
  // What git has begun to ignore is now made by a build.
  if (inventory.isUntracked(path) && !before.inventory.isUntracked(path)) return undefined;
  const { layout, workspace } = before.inventory;
  // A variable of the text's own may stand for any folder.
  if (
    syntax === "path" && /^\$(?!\{?\w*(?:PLUGIN|SKILL|PROJECT))/.test(written.name) &&
    workspace.at(path).kind === "folder"
  ) return undefined;
  const isOfLibrary = before.inventory.skillHolding(`${path}/`) ?? before.inventory.documentAt(path)?.owner;
  const isStated = syntax !== "path" || /^(?:\.\.\/|[${])/.test(written.name);
  if (isOfLibrary || (isStated && document.kind !== "manual" && document.kind !== "caller")) return was;
  // A folder such as `docs/` is as likely the user's. A manual or a script may name any file of the repository.
  const isLoaded = document.kind === "manifest" || (document.owner && document.kind !== "caller");
  return workspace.at(path).kind === "file" && (isLoaded || layout.plugins().holding(path).some(({ folder }) => folder))
    ? was
    : undefined;
}

/** Marks a reference that no host acts on. What stands in a fence may be run, though it is an example. */
export function withAside(reference: Reference, { strings, markdown, document, inventory }: RepositoryPage): Reference {
  const { formerly, means, reason, mark, start, end, syntax, written } = reference;
  const place = spanAt(strings, start)?.place ?? "";
  if (place.startsWith("/permissions/")) return { ...reference, isAside: true };
  if (!formerly) return reference;
  const isExample = reason === "example" && (mark === "bare" || mark === "wrapped") && !spanAt(markdown.fences, start);
  const isDescription = means !== "path" && /\/(?:description|keywords|tags|statusMessage)\b/.test(place);
  // A link's address speaks for its label, and an agent finds a bare name anywhere in its skill.
  const isLabel = means === "path" && IN_LABEL.test(markdown.text.slice(end, end + 100));
  const isAtHand = syntax === "path" && !written.name.includes("/") && document.owner &&
    inventory.filesNamed(written.name).some((path) => inventory.skillHolding(path)?.path === document.owner!.path);
  return isExample || isDescription || isLabel || isAtHand ? { ...reference, isAside: true } : reference;
}
