import { groupBy, lazy, remember } from "../../values.ts";
import type { Mention } from "../mention.ts";
import { isCalled, isOneWord, isOtherThing, isSaidOutright } from "../mention_traits.ts";
import { PROGRAMS } from "../outside_names.ts";
import { hasCallMark } from "../references.ts";
import type { Surroundings } from "../surroundings.ts";

/** What a file's other mentions say of a name: how it is used elsewhere, what it is listed with, the author's habits. */
export class Company {
  /** The file calls a catalog skill by one word in code marks. */
  readonly callsByOneWord: boolean;
  readonly #compounds: () => string;
  readonly #declared = new Set<string>();
  readonly #denied = new Set<string>();
  readonly #amongPrograms = new Set<object | undefined>();
  readonly #withPeers = new Set<Mention>();
  readonly #amongValues = new Set<Mention>();
  /** How this author writes the names of other catalog skills. */
  readonly #styles = new Set<string>();

  constructor(mentions: Mention[], library: Surroundings) {
    this.callsByOneWord = mentions.some((m) =>
      m.mark === "code" && !m.plugin && !m.isSample && !library.ownNames.includes(m.name) && isOneWord(m) &&
      isCalled(m) && library.knows(m.name) && !PROGRAMS.has(m.name)
    );
    this.#compounds = lazy(() =>
      [...library.ownNames, ...[...this.#declared].filter((name) => name.includes("-")).slice(0, 200)].join()
    );
    const groups = new Map<object, Mention[]>();
    for (const mention of mentions) {
      if (mention.isSample || library.ownNames.includes(mention.name)) continue;
      const isKnown = library.knows(mention.name);
      if (mention.list && PROGRAMS.has(mention.name)) this.#amongPrograms.add(mention.list);
      if (isSaidOutright(mention) || (hasCallMark(mention) && (isKnown || isCalled(mention)))) {
        this.#declared.add(mention.name);
      } else if (isOtherThing(mention) || (mention.relation === "alone" && mention.seriesNoun === "tool")) {
        this.#denied.add(mention.name);
      }
      const isTelling = hasCallMark(mention) || !isOneWord(mention) || mention.verbs.includes("invoke");
      if (
        isKnown && isTelling && !PROGRAMS.has(mention.name)
      ) {
        this.#styles.add(styleOf(mention)).add(hasCallMark(mention) ? "marked" : "unmarked");
      }
      for (const group of [mention.list, mention.series]) if (group) remember(groups, group, () => []).push(mention);
    }
    for (const group of groups.values()) {
      if (group.length < 2) continue;
      for (const alike of groupBy(group, styleOf).values()) this.#findPeers(alike, library);
    }
  }

  /** Another name in the file holds this word, as `plan-work` does for "the planning skill". */
  describesAnother({ name }: Mention): boolean {
    const stem = name.replace(/(.)\1?(?:ing|ion|er|s)$/, "$1");
    return this.#compounds().includes(stem);
  }

  /** Somewhere in the file the name is plainly a skill's. */
  isDeclared({ name }: Mention): boolean {
    return this.#declared.has(name);
  }

  /** Somewhere in the file the name is a tool's or an agent's. */
  isDenied({ name }: Mention): boolean {
    return this.#denied.has(name);
  }

  /** Its list or column holds catalog skills that are written as it is. */
  hasPeers(mention: Mention): boolean {
    return this.#withPeers.has(mention);
  }

  /** It is listed with other names and no skill, as packages and the values of a setting are. */
  isAmongValues(mention: Mention): boolean {
    return this.#amongValues.has(mention);
  }

  /** It is listed with a well-known program, and with no skill. */
  isAmongPrograms(mention: Mention): boolean {
    return this.#amongPrograms.has(mention.list) && !this.hasPeers(mention);
  }

  /** The file writes other catalog skills as it writes this name. */
  isInHabit(mention: Mention): boolean {
    return this.#styles.has(styleOf(mention));
  }

  /** The file marks its skills with `/`, `$` or a prefix, and this name has no such mark. */
  isOutOfHabit(mention: Mention): boolean {
    return !hasCallMark(mention) && !this.isInHabit(mention) && this.#styles.has("marked");
  }

  #findPeers(alike: Mention[], library: Surroundings): void {
    const names = new Set(alike.map(({ name }) => name));
    const known = alike.filter((mention) =>
      library.knows(mention.name) && !isOtherThing(mention) &&
      !PROGRAMS.has(mention.name)
    );
    const knownNames = new Set(known.map(({ name }) => name));
    if (known.length === 0 && alike.length > 1 && alike[0]!.list === alike.at(-1)!.list) {
      const isFamily = alike.every(({ name }) => library.hasFamilyOf(name));
      if (!isFamily) { for (const mention of alike) this.#amongValues.add(mention); }
    }
    // One common word among many unknown names is chance.
    const isTelling = known.some((mention) => !isOneWord(mention) || hasCallMark(mention));
    if (knownNames.size * (isTelling ? 5 : 2) < names.size) return;
    for (const mention of alike) {
      if (knownNames.size > (knownNames.has(mention.name) ? 1 : 0)) this.#withPeers.add(mention);
    }
  }
}

function styleOf(mention: Mention): string {
  if (mention.plugin && mention.mark !== "slash") return `${mention.plugin}:`;
  return mention.mark === "folder" ? "path" : mention.mark;
}
