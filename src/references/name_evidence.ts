// `check` reads one file. With the whole repository at hand, some names that it takes for missing skills are better
// explained as something else, and for others there is more to go by than the sentence.
import { Stacked } from "../reading/model/stacked.ts";
import { lazy } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import { nameDescriptions, otherMeaningsOf } from "./name_features.ts";
import weights from "./name_weights.json" with { type: "json" };
import { isEdge, isOutright, type NameReference, type Site, type Witness } from "./reference.ts";

/** How likely a missing name must be a skill's: to be kept, to be believed in a call, and in a mere mention. */
export const LEAST_LIKELIHOOD = { kept: 0.5, call: 0.65, mention: 0.75 };

const model = lazy(() => new Stacked(weights));

/** Whether it names a skill that is not here, or not under that prefix. */
export function isUnexplained({ target, exemption, edges, reason }: NameReference): boolean {
  return !exemption && (target.kind === "nothing" || !!target.elsewhere) && (edges.length > 0 || reason !== "example");
}

/** The references of a document's prose, less those that mean no skill. A name that `isCertain` is left as it is. */
export function withOtherMeanings(
  references: NameReference[],
  site: Site,
  isCertain: (name: string) => boolean,
): NameReference[] {
  const { document, inventory: { workspace } } = site;
  const page = lazy(() => ({ ...site, workspace, markdown: workspace.markdown(document) }));
  const describe = lazy(() => nameDescriptions(references, page()));
  return references.flatMap((reference, index) => {
    if (!isUnexplained(reference) || isCertain(reference.written.name)) return [reference];
    const { written: { name, plugin }, mark } = reference;
    const isPlugin = !plugin && mark !== "call-sign" && mark !== "tool-call" &&
      site.inventory.layout.plugins().has(name);
    const likelihood = isPlugin ? 0 : model().likelihoodOf(describe()(index));
    return judged({ ...reference, likelihood }, document.kind, () => otherMeaningsOf(reference, page())[0]) ?? [];
  });
}

/** A finding of `check` or a plain call is never dropped, and is put in doubt only by a meaning that can be named. */
export function judged(
  reference: NameReference,
  kind: Document["kind"],
  meaningOf: () => string | undefined,
): NameReference | undefined {
  const isFinding = isEdge(reference) && (kind === "skill" || (kind !== "manual" && reference.reading?.isPlain));
  if (reference.likelihood! >= LEAST_LIKELIHOOD.call) return reference;
  if (reference.likelihood! < LEAST_LIKELIHOOD.kept && !isFinding) return undefined;
  if (reference.edges.length === 0 || reference.target.kind !== "nothing") return reference;
  const otherMeaning = meaningOf();
  return isFinding && !otherMeaning ? reference : { ...reference, isInDoubt: true, otherMeaning };
}

/** The evidence that a name in a sentence or a list, which leads nowhere, means a skill. */
export function witnessOfName(reference: NameReference, { document, inventory }: Site): Witness {
  const { written: { name, plugin }, edges, likelihood = 1, syntax } = reference;
  // An index closes the catalog, so each finding of `check` stands.
  if (inventory.workspace.catalog.isIndexed && document.kind === "skill" && isEdge(reference)) {
    return { evidence: "stated" };
  }
  // In "invoke the matching skill", the word is no name.
  const isAdjective = reference.mark === "skill-word" && !name.includes("-") &&
    /\s/.test(inventory.textOf(document)[reference.end] ?? "");
  const isOwn = !!plugin && inventory.layout.plugins().has(plugin.split(":")[0]!);
  const isStated = (isOutright(reference) && !isAdjective) || isOwn;
  const evidence = isStated && syntax === "prose"
    ? "stated"
    : nearSkillOf(reference, { document, inventory })
    ? "near"
    : "inferred";
  const isCall = edges.length > 0 && document.kind !== "manual";
  const least = LEAST_LIKELIHOOD[(isOwn && !isCall) || evidence === "near" ? "kept" : isCall ? "call" : "mention"];
  // A manual's sentences often tell of other libraries and of the past. Its lists are of what there is.
  const { text, marked } = reference.location.quote;
  const isInPassing = document.kind === "manual" && edges.length === 0 && !isOwn && evidence !== "near" &&
    /\p{L}/u.test(text.slice(0, marked.start));
  return { evidence, isUnsure: likelihood < least || isInPassing };
}

/** The one skill that a name is a slip for, or lacks the family prefix of, as `crimp-edges` does of `pie-crimp-edges`. */
export function nearSkillOf(
  { written: { name, plugin } }: NameReference,
  { document, inventory: { workspace } }: Site,
): string | undefined {
  if (plugin && !workspace.catalog.plugins().has(plugin)) return undefined;
  const fitting = workspace.namesNear(name).filter((near) =>
    near.name !== document.owner?.name &&
    (near.likeness === 1 || (name.includes("-") && near.name.endsWith(`-${name}`)))
  );
  return fitting.length === 1 ? fitting[0]!.name : undefined;
}
