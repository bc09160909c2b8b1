import type { Reading } from "../extract/extract.ts";
import type { Skill } from "../library/catalog.ts";
import type { Library } from "../library/library.ts";
import type { ReadSkill } from "../library/read_skill.ts";
import { spell } from "../names.ts";
import { remember } from "../values.ts";
import { exemptionsOf } from "./exemptions.ts";
import { type Exemption, type Located, NAME_AT } from "./verdict.ts";

/** A reading, looked up in the catalog. */
export interface ResolvedReference extends Reading {
  /** The catalog's name where it resolves, else as written. */
  target: string;
  skill?: Skill;
  /** A skill of that name in a plugin other than the one written. */
  elsewhere?: Skill;
  isSelf: boolean;
  /** What spares it. An `external` skill is still an edge; the others hide the reference. */
  exemption?: Exemption["by"];
  locate(): Located;
}

/** Looks up each of a skill's references. */
export function resolveReferences(
  library: Library,
  subject: ReadSkill,
  honoursExemptions: boolean,
): ResolvedReference[] {
  const { source } = subject.document;
  const exemptionOf = honoursExemptions ? exemptionsOf(library.config, subject.document) : () => undefined;
  const resolutions = new Map<string, ReturnType<Library["resolve"]>>();
  return subject.readings.map((reading) => {
    const { mention } = reading;
    const { skill, elsewhere } = remember(resolutions, spell(mention), () => library.resolve(mention, subject.path));
    const isOwnName = subject.ownNames.includes(mention.name) && !elsewhere;
    const exemption = exemptionOf(mention);
    return {
      ...reading,
      target: skill?.name ?? spell(mention),
      skill,
      elsewhere,
      isSelf: isOwnName &&
        (!mention.plugin || !skill || skill.path === subject.path || !skill.plugins.includes(mention.plugin)),
      exemption: exemption === "external" && skill && !elsewhere ? undefined : exemption,
      locate(): Located {
        const excerpt = source.excerpt(mention.sentence, mention.offset);
        const { line, column } = source.place(mention.offset);
        return { line, column, quote: source.slice(excerpt), [NAME_AT]: mention.offset - excerpt.start };
      },
    };
  });
}

/** Whether a reference stands in the edge lists. A name in doubt does once the maintainer calls it a skill. */
export function isEdge({ edges, isInDoubt, exemption }: ResolvedReference): boolean {
  return edges.length > 0 && (exemption ? exemption === "external" : !isInDoubt);
}
