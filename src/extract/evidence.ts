import { LIMITS } from "../limits.ts";
import type { Document } from "../markdown/document.ts";
import { remember } from "../values.ts";
import { Company } from "./company.ts";
import type { Mention } from "./mention.ts";
import {
  hasVerb,
  isCalled,
  isObjectOf,
  isOneWord,
  isOtherThing,
  isSaidOutright,
  isUnder,
  isUnmarked,
} from "./mention_traits.ts";
import { OtherUses } from "./other_uses.ts";
import * as outside from "./outside_names.ts";
import { hasCallMark } from "./references.ts";
import type { Surroundings } from "./surroundings.ts";

/** Whether a name means a skill. */
export type Standing = "skill" | "doubt" | "no";

/** Answers "is it a skill?" for the mentions of one file. docs/edges.md lists the evidence in this order. */
export class Evidence {
  readonly #company: Company;
  readonly #uses: OtherUses;
  readonly #near = new Map<string, boolean>();

  constructor(mentions: Mention[], document: Document, private readonly library: Surroundings) {
    this.#company = new Company(mentions, library);
    this.#uses = new OtherUses(document);
  }

  /** `isEdge` says whether the mention would be an edge if its name were a skill's. */
  standing(mention: Mention, isEdge: boolean): Standing {
    const { name, plugin } = mention;
    if (plugin && !hasCallMark(mention) && !this.library.hasPlugin(plugin) && !isSaidOutright(mention)) return "no";
    const isKnown = this.library.knows(name) || this.library.ownNames.includes(name);
    return isKnown ? (this.#meansTheSkill(mention) ? "skill" : "no") : this.#ofUnknown(mention, isEdge);
  }

  /** A catalog name is a skill's unless the text plainly means its namesake. */
  #meansTheSkill(mention: Mention): boolean {
    const { name, mark, noun } = mention;
    const isWord = isOneWord(mention);
    if (isSaidOutright(mention) || noun === "kind") return noun !== "kind" || !isWord;
    if (noun === "helper" || (mention.seriesNoun === "helper" && this.library.hasAgent(name))) return false;
    if (hasCallMark(mention) || mark === "folder") return true;
    if (this.library.wasRemoved(name) && !(isUnmarked(mention) && isWord)) return true;
    if (isOtherThing(mention) || (mention.arguments && isWord) || outside.PROGRAMS.has(name)) return false;
    const isDirect = isCalled(mention) && !mention.isInherited;
    if (isWord && !isDirect && this.#company.isOutOfHabit(mention)) return false;
    if (hasVerb(mention, "invoke") || (this.#company.isDeclared(mention) && !(isUnmarked(mention) && noun))) {
      return true;
    }
    if (this.library.hasAgent(name) && (mark === "at" || hasVerb(mention, "start"))) return false;
    if (!isWord) return !(mention.arguments === "flags" && this.#uses.programs().has(name));
    if (this.#company.hasPeers(mention)) return true;
    if (isUnmarked(mention) || (mark === "bold" && !isCalled(mention))) return false;
    return !this.#uses.programs().has(name) && mention.seriesNoun !== "tool";
  }

  #ofUnknown(mention: Mention, isEdge: boolean): Standing {
    const { name, path } = mention;
    if (outside.PLACEHOLDER.test(name) && !(isEdge && this.#isNear(name) && this.library.hasTraceOf(name))) return "no";
    if (path && this.library.ownsFile(path)) return "no";
    if (isSaidOutright(mention)) return this.#ofOutright(mention, isEdge);
    if (mention.isSample) return "no";
    const standing = hasCallMark(mention) ? this.#ofMarked(mention, isEdge) : this.#ofPlain(mention, isEdge);
    if (standing === "no" || (standing === "doubt" && !isEdge)) return "no";
    if (!this.#speaksAgainst(mention, standing)) return standing;
    // A built-in's name, invoked as the library's own skills are, may be one of them that has gone.
    return isEdge && outside.HOST_BUILTINS.has(name) && mention.mark === "code" && !mention.arguments &&
        standing === "skill"
      ? "doubt"
      : "no";
  }

  /** "The x skill" with a bare word may describe a skill that has another name. */
  #ofOutright(mention: Mention, isEdge: boolean): Standing {
    if (mention.mark === "slash" && outside.HOST_BUILTINS.has(mention.name) && !isEdge) return "no";
    if (!isUnmarked(mention) && mention.mark !== "bold") return "skill";
    if (!isOneWord(mention)) {
      return isEdge || mention.relation === "subject" || mention.relation === "alone" || isPointedAt(mention)
        ? "skill"
        : "no";
    }
    if (mention.mark === "bold" || mention.mark === "quote") return "skill";
    return isEdge && mention.relation === "object" && !this.#company.describesAnother(mention) ? "skill" : "no";
  }

  #ofMarked(mention: Mention, isEdge: boolean): Standing {
    const { mark, plugin } = mention;
    const company = this.#company;
    if ((plugin && (mark === "slash" || this.library.hasPlugin(plugin))) || company.hasPeers(mention)) return "skill";
    if (!isOneWord(mention)) {
      return isEdge || isPointedAt(mention) || (mark === "slash" && company.isInHabit(mention)) ? "skill" : "no";
    }
    // One word may as well be a folder, a web address, a variable or a label.
    if (mention.noun === "other" && !hasVerb(mention, "invoke", "run")) return "no";
    if (
      isObjectOf(mention, "invoke", "run") || (mark !== "dollar" && isObjectOf(mention, "use", "load", "start", "need"))
    ) {
      return "skill";
    }
    if (mark !== "slash" && !company.isInHabit(mention) && !plugin?.includes("-")) {
      return mark !== "dollar" && mention.relation === "recipient" ? "doubt" : "no";
    }
    if (isEdge) {
      return company.isInHabit(mention) || company.isDeclared(mention) || mention.isNumbered ? "skill" : "doubt";
    }
    return isPointedAt(mention) && (company.isInHabit(mention) || hasVerb(mention, "advise")) ? "skill" : "no";
  }

  #ofPlain(mention: Mention, isEdge: boolean): Standing {
    const { name, mark, noun } = mention;
    const company = this.#company;
    const isInvoked = isObjectOf(mention, "invoke");
    if (noun === "kind") return "no";
    if (noun === "other" && !hasVerb(mention, "absorb", "invoke", "run")) return "no";
    if (isUnmarked(mention) && (isOneWord(mention) || noun)) return "no";
    if (company.isDeclared(mention)) return "skill";
    if (isOneWord(mention)) {
      if ((mark !== "code" && !isInvoked) || company.isOutOfHabit(mention)) return "no";
      if (isInvoked && (company.isInHabit(mention) || company.hasPeers(mention))) return "skill";
      return isInvoked || (company.hasPeers(mention) || (isCalled(mention) && company.callsByOneWord)) ? "doubt" : "no";
    }
    if (company.hasPeers(mention) || (mention.seriesNoun === "skill" && (!isUnmarked(mention) || mention.series))) {
      return "skill";
    }
    if (mark === "folder") return isEdge || isPointedAt(mention) ? "skill" : "no";
    const mayBeTypo = isCalled(mention) && !mention.isInherited &&
      (!isUnmarked(mention) || company.isInHabit(mention) || isObjectOf(mention, "invoke", "run"));
    if (mayBeTypo && this.#isNear(name)) return "skill";
    if (outside.ROLE_ENDING.test(name) && company.isOutOfHabit(mention)) return "no";
    if (isInvoked && !(mention.isInherited && isUnmarked(mention))) return "skill";
    if (!isEdge) return isReferredToAsKin(mention, company, this.library) ? "skill" : "no";
    return mark === "code" ? this.#byDefault(mention) : this.#ofBareEdge(mention);
  }

  /** A hyphenated name in code marks that would be an edge. */
  #byDefault(mention: Mention): Standing {
    const { isInherited, seriesNoun, relation } = mention;
    const isKin = this.library.hasFamilyOf(mention.name);
    const isInHabit = this.#company.isInHabit(mention);
    const isDirect = !isInherited || (mention.series !== undefined && (!seriesNoun || seriesNoun === "work"));
    if (isDirect && isObjectOf(mention, "run", "need", "absorb")) return "skill";
    if (!isInherited && isObjectOf(mention, "use") && (this.library.isIndexed || mention.isNumbered)) return "skill";
    if (isKin && isInHabit && !isInherited && relation !== "alone") return "skill";
    const isHandedTo = relation === "recipient" && hasVerb(mention, "delegate");
    if (
      (isKin || isInHabit || (isHandedTo && this.library.isIndexed)) && !isInherited &&
      (isHandedTo || isObjectOf(mention, "load"))
    ) return "skill";
    if (hasVerb(mention, "ensure") || (mention.isAfterWith && !(isKin && isInHabit))) return "no";
    if (mention.state) return isKin || mention.state === "done" ? "skill" : "doubt";
    if (!isInherited && isObjectOf(mention, "use", "load", "start", "finish")) return "doubt";
    const isLikely = isInherited
      ? isKin && isInHabit && mention.series !== undefined
      : relation !== "alone" && (isInHabit || (isKin && !hasVerb(mention, "hand")));
    return isLikely || isHandedTo || (relation === "recipient" && hasVerb(mention, "leave") && !isInherited)
      ? "doubt"
      : "no";
  }

  /** A hyphenated name, bare or bold, that would be an edge. */
  #ofBareEdge(mention: Mention): Standing {
    if (mention.isInherited || mention.relation === "alone" || mention.noun || hasVerb(mention, "ensure")) return "no";
    const isKin = this.library.hasFamilyOf(mention.name);
    const isInHabit = this.#company.isInHabit(mention);
    if (isKin && ((isInHabit && !hasVerb(mention, "use")) || hasVerb(mention, "delegate"))) return "skill";
    return isKin || (isInHabit && !hasVerb(mention, "load")) || isObjectOf(mention, "run", "finish") ? "doubt" : "no";
  }

  #speaksAgainst(mention: Mention, standing: Standing): boolean {
    const { name, mark, plugin } = mention;
    const { library } = this;
    const company = this.#company;
    if (isOtherThing(mention) || library.hasAgent(name) || (outside.isBuiltIn(name, mark === "dollar") && !plugin)) {
      return true;
    }
    if (mark === "slash" && !plugin && outside.PATHS.has(name)) return true;
    if (mark === "dollar" && this.#uses.variables().has(name)) return true;
    if (hasCallMark(mention)) {
      return plugin !== undefined && mark !== "slash" &&
        (company.isDenied(mention) || mention.seriesNoun === "tool" || mention.seriesNoun === "helper");
    }
    if (company.isDeclared(mention)) return false;
    if (
      company.isAmongPrograms(mention) || mention.hasParameters || mention.arguments || mark === "at" ||
      company.isDenied(mention)
    ) return true;
    if (mention.seriesNoun === "tool" || mention.seriesNoun === "helper" || library.hasPlugin(name)) return true;
    if (
      outside.PROGRAMS.has(name) || (outside.isProgramLike(name) && !(company.hasPeers(mention) && isCalled(mention)))
    ) return true;
    if (
      company.isAmongValues(mention) &&
      (standing === "doubt" || (hasVerb(mention, "use") && !library.isIndexed))
    ) return true;
    if (this.#uses.programs().has(name) || library.ownsFile(name)) return true;
    const isFirm = standing === "skill" && (isObjectOf(mention, "invoke", "run") || company.hasPeers(mention));
    return !isFirm && this.#uses.identifiers().has(name);
  }

  /** Whether the library has a draft of that name, or a skill of nearly that name. Each search costs a pass over it. */
  #isNear(name: string): boolean {
    return remember(
      this.#near,
      name,
      () =>
        this.#near.size < LIMITS.nearNameSearches && (this.library.hasTraceOf(name) || this.library.hasNearName(name)),
    );
  }
}

/** Whether the sentence sends its reader to the name. */
function isPointedAt(mention: Mention): boolean {
  return isCalled(mention) || hasVerb(mention, "advise", "see") ||
    (mention.relation === "alone" && isUnder(mention, "related", "redirect", "handoff"));
}

/** A redirect to a name that is built and written like the library's own. */
function isReferredToAsKin(mention: Mention, company: Company, library: Surroundings): boolean {
  const isRedirect = isObjectOf(mention, "use", "advise") && !mention.isInherited && !mention.noun &&
    !mention.isNegated;
  if (!isRedirect || !company.isInHabit(mention)) return false;
  return mention.isInDescription === true || library.hasFamilyOf(mention.name);
}
