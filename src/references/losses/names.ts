// The skill, command, agent or plugin that a name once led to.
import type { Changes } from "../../changes/changes.ts";
import type { History } from "../../history/history.ts";
import type { WrittenName } from "../../names.ts";
import type { Component } from "../../workspace/document.ts";
import { vendorFolderOf } from "../../workspace/document_kinds.ts";
import { LEAST_LIKELIHOOD } from "../name_evidence.ts";
import { componentMeant, isInSkillsPlace } from "../on_disk.ts";
import {
  isEdge,
  type NameLoss,
  type NameReference,
  type PathReference,
  type RepositoryPage,
  type Site,
} from "../reference.ts";
import { targetOfPath } from "../routes.ts";
import { isOlderThan, isWrittenByChange } from "./lines.ts";

/** `path` is the path that the name stands in. */
export function lossOfName(reference: NameReference, page: RepositoryPage, path?: PathReference): NameLoss | undefined {
  const { means, written: { name }, target: { provider, onDisk }, syntax } = reference;
  const { removed, changes, history } = page.past ?? {};
  if (provider && provider !== "built-in" && provider !== "alias") return undefined;
  if (removed?.has(name) && means !== "plugin") {
    // A skill that is still on disk may name itself: those lines go with it.
    const isMeant = onDisk
      ? onDisk.path !== page.document.owner?.path
      : !path || isInSkillsPlace(reference, path, page);
    return isMeant ? { kind: onDisk?.kind, successors: [], isPlanned: !!onDisk, isOfChange: true } : undefined;
  }
  const loss = changes?.names.has(name) &&
    (means === "plugin" ? lossOfPlugin(name, page, changes) : lossInChange(reference, page, changes, path));
  if (!loss) return history && means !== "plugin" && !path ? lossInHistory(reference, page, history) : undefined;
  const isRemark = !isEdge(reference) && (syntax === "prose" || syntax === "word") &&
    isWrittenByChange(reference, page);
  return { ...loss, isMinor: loss.isMinor || isRemark, isOfChange: true };
}

function lossOfPlugin(name: string, { inventory }: Site, { before, removedPlugins }: Changes): NameLoss | undefined {
  if (inventory.layout.plugins().has(name) || !before.layout.plugins().has(name)) return undefined;
  const successor = removedPlugins.get(name);
  return { kind: "plugin", successors: successor ? [{ name: successor }] : [] };
}

/** The same text is resolved in the repository as it was before the change. */
function lossInChange(
  reference: NameReference,
  page: RepositoryPage,
  changes: Changes,
  path?: PathReference,
): NameLoss | undefined {
  const { written, written: { plugin }, target: { onDisk }, syntax } = reference;
  const before = changes.siteOf(page.document);
  const was = componentMeant(reference, before, path && { ...path, target: targetOfPath(path, before) });
  if (!was || path?.target.kind === "file") return undefined;
  const fits = ({ prefixes }: Component): boolean => !plugin || prefixes.includes(plugin);
  const isLost = !onDisk || (fits(was) && !fits(onDisk)) ||
    (syntax !== "definition" && isStandIn(onDisk, was, page, changes));
  if (!isLost && (path || !isOwnAgentLost(was, onDisk, page, before))) return undefined;
  return { kind: was.kind, successors: successorsOf(written, was, changes), isMinor: !isLost };
}

/** It gives `written` itself where only a path to the component, or its plugin's name, has changed. Those are losses of their own. */
function successorsOf(
  written: WrittenName,
  was: Component,
  { fates, newNames, removedPlugins }: Changes,
): WrittenName[] {
  const { successor, newNames: names = [] } = fates.get(was.path) ?? {};
  const isNameLost = newNames.has(written.name);
  if (isNameLost && names.length > 1) return names.map((name) => ({ name }));
  if (!successor) return [];
  const { plugin = "" } = written;
  const isPrefixLost = was.prefixes.includes(plugin) && !successor.prefixes.includes(plugin) &&
    !removedPlugins.has(plugin.split(":")[0]!);
  return [{
    name: isNameLost ? names[0]! : written.name,
    plugin: isPrefixLost ? successor.prefixes[0] : written.plugin,
  }];
}

/**
 * Whether a name now leads to a mere namesake of what it meant, which was there before too: a workflow script, a vendored
 * copy, or any other skill once the first was renamed. A command of that name is still a way to call it.
 */
function isStandIn(now: Component, was: Component, { inventory }: Site, changes: Changes): boolean {
  const isRenamed = changes.isRenamed(was);
  if (now.path === was.path || !changes.before.definedAt(now.path) || (!isRenamed && inventory.definedAt(was.path))) {
    return false;
  }
  return now.path.endsWith(".js") || vendorFolderOf(now) !== vendorFolderOf(was) || (isRenamed && now.kind === "skill");
}

/** Whether the name of a plugin's own agent now leads into another plugin. That works only for those who install both. */
function isOwnAgentLost(was: Component, now: Component, { document, inventory }: Site, before: Site): boolean {
  const home = document.owner?.plugin ?? inventory.layout.plugins().holding(before.document.path)[0];
  return was.kind === "agent" && !!home && was.plugin?.folder === home.folder && !!now.plugin &&
    now.plugin.folder !== home.folder && !now.prefixes.some((name) => home.dependencies.includes(name));
}

/** History alone is a weak witness, so it is asked only about a text that reads as a reference. */
function lossInHistory(reference: NameReference, page: RepositoryPage, history: History): NameLoss | undefined {
  const { written: { name, plugin }, target, exemption, likelihood = 1, means, syntax, reason } = reference;
  const { inventory } = page;
  const isDead = target.kind === "nothing" && !target.onDisk && !target.elsewhere && !exemption;
  if (
    !isDead || syntax === "word" || syntax === "definition" || reason === "example" ||
    likelihood < LEAST_LIKELIHOOD.kept
  ) return undefined;
  // A prefix that is another library's means that library's skill.
  const was = history.componentsNamed(name).find(({ kind, path }) =>
    (means !== "agent" || kind === "agent") && !inventory.isToCome(path) &&
    (!plugin || inventory.layout.plugins().has(plugin) || path.split("/").includes(plugin.split(":").at(-1)!))
  );
  if (!was || inventory.agentsNamed(name)[0] || !isOlderThan(was.removal, reference, page, history)) return undefined;
  const successor = inventory.definedAt(history.successorOf(was.removal) ?? "");
  const isLive = successor && !inventory.isShelved(successor);
  const prefix = isLive && plugin && (successor.prefixes.includes(plugin) ? plugin : successor.prefixes[0]);
  return {
    kind: was.kind,
    successors: isLive ? [{ name: inventory.namesOf(successor).at(-1)!, plugin: prefix || undefined }] : [],
    commit: was.removal.commit,
  };
}
