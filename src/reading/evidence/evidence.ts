import { LIMITS } from "../../limits.ts";
import type { Markdown } from "../../markdown/markdown.ts";
import { remember } from "../../values.ts";
import type { Mention } from "../mention.ts";
import { isSaidOutright } from "../mention_traits.ts";
import { hasCallMark } from "../references.ts";
import type { Surroundings } from "../surroundings.ts";
import { Company } from "./company.ts";
import type { Inquiry, Standing } from "./inquiry.ts";
import { standingOfKnown } from "./known_names.ts";
import { OtherUses } from "./other_uses.ts";
import { standingOfUnknown } from "./unknown_names.ts";

/** Returns the function that answers "is it a skill?" for each of a file's mentions. */
export function weighEvidence(
  mentions: Mention[],
  document: Markdown,
  library: Surroundings,
): (mention: Mention, isEdge: boolean) => Standing {
  const company = new Company(mentions, library);
  const uses = new OtherUses(document);
  const searched = new Map<string, boolean>();
  // Each search costs a pass over the library.
  const isNear = (name: string): boolean =>
    remember(
      searched,
      name,
      () => searched.size < LIMITS.nearNameSearches && (library.hasTraceOf(name) || library.hasNearName(name)),
    );

  return (mention, isEdge) => {
    const { name, plugin } = mention;
    // `test:unit` has the shape of a prefixed name.
    if (plugin && !hasCallMark(mention) && !library.hasPlugin(plugin) && !isSaidOutright(mention)) return "no";
    const inquiry: Inquiry = { isEdge, library, company, uses, isNear };
    const isKnown = library.knows(name) || library.ownNames.includes(name);
    return (isKnown ? standingOfKnown : standingOfUnknown)(mention, inquiry);
  };
}
