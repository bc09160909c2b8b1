import { quotedPath } from "../references/quoting.ts";
import type { PathReference } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { whenLost } from "./losses.ts";
import type { Fix } from "./problem.ts";
import type { Inputs } from "./rule.ts";

/** The advice on a path whose target is known to have gone, and the fix if it moved. */
export function repairOf(reference: PathReference, inventory: Inventory): { advice: string; fix?: Fix } | undefined {
  const { formerly } = reference;
  if (!formerly || (formerly.isOfChange && !formerly.movedTo)) return undefined;
  const { path, movedTo, spelling } = formerly;
  const fix = spelling ? fixOf(spelling, reference, inventory) : undefined;
  if (!movedTo) return { advice: `It was removed${whenLost(formerly)}. Correct or delete the path.` };
  if (movedTo !== path) return { advice: `It was moved${whenLost(formerly)}, and is now at ${movedTo}.`, fix };
  const remedy = fix ? "" : " Move or copy it along, or give another path to it.";
  return { advice: `This file moved, and left ${movedTo} behind.${remedy}`, fix };
}

/** The fix that writes a path in a reference's place, if that changes something and is safe in its syntax. */
export function fixOf(path: string, reference: PathReference, inventory: Inventory): Fix | undefined {
  const text = path === reference.written.name ? undefined : quotedPath(path, reference, inventory);
  return text ? { range: reference.location.range, text } : undefined;
}

/** The advice on a path that has a right `spelling`. */
export function respelling({ written, target, location: { range } }: PathReference): { advice: string; fix: Fix } {
  const text = target.spelling!;
  const cause = text.length === written.name.length ? "Letter case counts on Linux" : "The skill is a folder";
  return { advice: `${cause}: write ${text}.`, fix: { range, text } };
}

/** Where a dead path's file is instead. The right text is certain where it moved, or where only its case or depth is wrong. */
export function adviceOn(reference: PathReference, input: Inputs["onReferences"]): { advice: string; fix?: Fix } {
  const repair = repairOf(reference, input.inventory);
  if (reference.formerly?.movedTo) return repair!;
  const guess = guessAt(reference, input);
  if (!repair) return guess ?? { advice: "Restore it, or correct or delete the path." };
  return guess ? { ...guess, advice: `It was removed${whenLost(reference.formerly!)}. ${guess.advice}` } : repair;
}

function guessAt(reference: PathReference, input: Inputs["onReferences"]): { advice: string; fix?: Fix } | undefined {
  const { written: { name: written }, location: { path: from }, syntax, target: { spelling, route } } = reference;
  if (spelling) return respelling(reference);
  const tail = `/${written.replace(/^(?:\.\.?\/|[${][^/]*\/)+/, "")}`;
  const found = input.inventory.filesNamed(posix.basename(tail)).filter((path) => `/${path}`.endsWith(tail));
  const home = foldersAbove(from).find((folder) => found.some((path) => path.startsWith(folder)));
  const nearest = found.filter((path) => path.startsWith(home!));
  if (nearest.length !== 1) return undefined;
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
