import { quotedPath } from "../references/quoting.ts";
import type { Reference } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Fix } from "./problem.ts";
import type { Inputs } from "./rule.ts";

/** Where a dead path's file moved to, and the text that leads there. */
export function repairOf(reference: Reference, input: Inputs["onReferences"]): { movedTo?: string; fix?: Fix } {
  const { document, inventory, changes } = input;
  const route = reference.formerly?.route;
  const movedTo = route && changes!.moves.pathNow(route.path);
  if (!movedTo || !inventory.has(movedTo)) return {};
  const text = changes!.moves.respell(
    reference.written.name,
    reference.syntax,
    route,
    changes!.formerPath(document.path),
  );
  return { movedTo, fix: text ? fixOf(text, reference, inventory) : undefined };
}

/** The fix that writes a path in a reference's place, if that changes something and is safe in its syntax. */
export function fixOf(path: string, reference: Reference, inventory: Inventory): Fix | undefined {
  const text = path === reference.written.name ? undefined : quotedPath(path, reference, inventory);
  return text ? { range: reference.location.range, text } : undefined;
}

/** The advice on a path that has a right `spelling`. */
export function respelling({ written, target, location: { range } }: Reference): { advice: string; fix: Fix } {
  const text = target.spelling!;
  const cause = text.length === written.name.length ? "Letter case counts on Linux" : "The skill is a folder";
  return { advice: `${cause}: write ${text}.`, fix: { range, text } };
}

/** Where a dead path's file is instead. The right text is certain where it moved, or where only its case or depth is wrong. */
export function adviceOn(reference: Reference, input: Inputs["onReferences"]): { advice: string; fix?: Fix } {
  const { movedTo, fix } = repairOf(reference, input);
  if (movedTo && movedTo === reference.formerly!.route!.path) {
    const remedy = fix ? "" : " Move or copy it along, or give another path to it.";
    return { advice: `This file moved, and left ${movedTo} behind.${remedy}`, fix };
  }
  if (movedTo) return { advice: `After the move it is at ${movedTo}.`, fix };
  const { written: { name: written }, location: { path: from }, syntax, target: { spelling, route } } = reference;
  if (spelling) return respelling(reference);
  const tail = `/${written.replace(/^(?:\.\.?\/|[${][^/]*\/)+/, "")}`;
  const found = input.inventory.filesNamed(posix.basename(tail)).filter((path) => `/${path}`.endsWith(tail));
  const home = foldersAbove(from).find((folder) => found.some((path) => path.startsWith(folder)));
  const nearest = found.filter((path) => path.startsWith(home!));
  if (nearest.length !== 1) return { advice: "Restore it, or correct or delete the path." };
  const isOfDepth = written.startsWith("../") ? tail.slice(1).includes("/") : syntax === "link" || syntax === "import";
  const isOwn = route && route.offset > 0 && !route.isInstalled && nearest[0]!.startsWith(route.base) &&
    written[0] === "$";
  // What another skill holds may be missing from this one, and not be meant.
  const holder = input.inventory.skillHolding(nearest[0]!);
  const isForeign = !written.startsWith("../") && holder && holder.path !== input.document.owner?.path;
  if (found.length > 1 || isForeign || !(isOfDepth || isOwn)) return { advice: `Did you mean ${nearest[0]}?` };
  const way = isOwn
    ? written.slice(0, route.offset) + found[0]!.slice(route.base.length)
    : posix.relative(`/${posix.dirname(from)}`, `/${found[0]}`);
  return { advice: `It is at ${found[0]}.`, fix: fixOf(way, reference, input.inventory) };
}
