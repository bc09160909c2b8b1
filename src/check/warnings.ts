import { spell } from "../names.ts";
import { uniqueBy } from "../values.ts";
import type { ResolvedReference } from "./references.ts";
import type { Breach } from "./rules.ts";
import type { Warning } from "./verdict.ts";

/** A warning, before it is put into words. */
export interface Concern {
  code: Warning["code"];
  reference: ResolvedReference;
}

/** What to warn of: each name once, unless it has a finding; a removed name at every sentence. */
export function concernsOf(
  references: ResolvedReference[],
  breaches: Breach[],
  removed: ReadonlySet<string>,
): Concern[] {
  const keyOf = ({ mention }: ResolvedReference): string =>
    removed.has(mention.name) ? `${mention.name} ${mention.sentence.start}` : spell(mention);
  const failed = new Set(breaches.filter(({ rule }) => rule === 1).map(({ reference }) => keyOf(reference)));
  const concerns = references.flatMap((reference): Concern[] => {
    const code = reference.exemption || failed.has(keyOf(reference)) ? undefined : codeOf(reference, removed);
    return code ? [{ code, reference }] : [];
  });
  const unsure = new Set(
    concerns.filter(({ code }) => code === "unsure-reference").map(({ reference }) => keyOf(reference)),
  );
  return uniqueBy(
    concerns.filter(({ code, reference }) => code === "unsure-reference" || !unsure.has(keyOf(reference))),
    ({ reference }) => keyOf(reference),
  );
}

function codeOf(reference: ResolvedReference, removed: ReadonlySet<string>): Warning["code"] | undefined {
  const { skill, elsewhere, isInDoubt, reason, mention, isSelf } = reference;
  if (reason === "example" && !removed.has(mention.name)) return undefined;
  if (skill) return elsewhere ? "wrong-prefix" : undefined;
  if (isSelf) return undefined;
  return isInDoubt ? "unsure-reference" : "unknown-mention";
}
