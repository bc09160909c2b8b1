import type { Document } from "../markdown/document.ts";
import { LIMITS } from "../limits.ts";
import { fieldText } from "../markdown/frontmatter.ts";
import { lazy, remember } from "../values.ts";
import { shellCommandsOf } from "./fences.ts";
import type { Mention } from "./mention.ts";
import * as outside from "./outside_names.ts";
import { hasCallMark } from "./references.ts";
import type { Surroundings } from "./surroundings.ts";

/** Whether a name means a skill. */
export type Standing = "skill" | "doubt" | "no";

/** Answers "is it a skill?" for the mentions of one file. docs/edges.md lists the evidence in this order. */
export class Evidence {
  /** Names that the file somewhere says are skills, and names that it says are something else. */
  readonly #declared = new Set<string>();
  readonly #denied = new Set<string>();
  /** The catalog names in each list and column. */
  readonly #peers = new Map<object, Set<string>>();
  readonly #near = new Map<string, boolean>();
  readonly #programs: () => Set<string>;
  readonly #variables: () => Set<string>;
  readonly #callsBySlash: boolean;

  constructor(mentions: Mention[], document: Document, private readonly library: Surroundings) {
    const { text, frontmatter } = document;
    const granted = (): string[] =>
      fieldText(text, frontmatter, "allowed-tools").replace(/Skill\([^)]*/g, "").split(/[^\w-]+/);
    this.#programs = lazy(() => new Set([...shellCommandsOf(document), ...granted()]));
    this.#variables = lazy(() =>
      new Set([
        ...fieldText(text, frontmatter, "arguments").split(/[^\w-]+/),
        ...[...text.matchAll(/\b(?:for (\w{1,64}) in |(\w{1,64})=)/g)].map((match) => match[1] ?? match[2]!),
      ])
    );
    for (const mention of mentions) {
      const isKnown = library.knows(mention.name);
      if (isSaidOutright(mention) || (hasCallMark(mention) && (isKnown || isCalled(mention)))) {
        this.#declared.add(mention.name);
      } else if (isOtherThing(mention)) this.#denied.add(mention.name);
      if (!isKnown || (mention.mark === "plain" && isOneWord(mention)) || isOtherThing(mention)) continue;
      for (const group of [mention.list, mention.series]) {
        if (group) remember(this.#peers, group, () => new Set()).add(mention.name);
      }
    }
    this.#callsBySlash = mentions.some(({ mark, name }) =>
      mark === "slash" && library.knows(name) && !library.ownNames.includes(name)
    );
  }

  /** `isEdge` says whether the mention would be an edge if its name were a skill's. */
  standing(mention: Mention, isEdge: boolean): Standing {
    const { name, plugin } = mention;
    if (plugin && outside.NOT_PLUGINS.has(plugin) && !this.library.hasPlugin(plugin) && !isSaidOutright(mention)) {
      return "no";
    }
    const isKnown = this.library.knows(name) || this.library.ownNames.includes(name);
    return isKnown ? this.#ofKnown(mention) : this.#ofUnknown(mention, isEdge);
  }

  /** A catalog name is a skill's unless the text plainly means its namesake. */
  #ofKnown(mention: Mention): Standing {
    const { name, mark, verbs } = mention;
    if (isSaidOutright(mention) || mention.noun === "skill") return "skill";
    if (mention.noun === "helper" || (mention.seriesNoun === "helper" && this.library.hasAgent(name))) return "no";
    if (hasCallMark(mention) || mark === "folder") return "skill";
    if (this.library.wasRemoved(name) && !(mark === "plain" && isOneWord(mention))) return "skill";
    if (mention.noun === "tool" || (mention.arguments && isOneWord(mention))) return "no";
    if (verbs.includes("invoke") || this.#declared.has(name) && !(mark === "plain" && mention.noun)) return "skill";
    if (this.library.hasAgent(name) && (mark === "at" || verbs.includes("start"))) return "no";
    if (outside.PROGRAMS.has(name) || (mention.arguments === "flags" && this.#programs().has(name))) return "no";
    if (!isOneWord(mention)) return "skill";
    if (mark === "plain") return this.#hasPeers(mention) ? "skill" : "no";
    if (mark === "bold" && !isCalled(mention) && !this.#hasPeers(mention)) return "no";
    return this.#programs().has(name) || mention.seriesNoun === "tool" ? "no" : "skill";
  }

  #ofUnknown(mention: Mention, isEdge: boolean): Standing {
    const { name, mark, path } = mention;
    if (outside.PLACEHOLDER.test(name) && !this.library.hasTraceOf(name)) return "no";
    if (path && this.library.ownsFile(path)) return "no";
    if (isSaidOutright(mention)) return mark === "plain" && isOneWord(mention) && !isEdge ? "no" : "skill";
    if (!isEdge && mention.isSample) return "no";
    const isFor = this.#speaksFor(mention, isEdge);
    const isDefault = isEdge && this.#isSkillByDefault(mention);
    const isDoubt = isEdge && this.#raisesDoubt(mention);
    if (!isFor && !isDefault && !isDoubt) return "no";
    if (this.#speaksAgainst(mention)) return this.#isOwnBuiltin(mention) ? "doubt" : "no";
    return isFor || isDefault ? "skill" : "doubt";
  }

  #speaksAgainst(mention: Mention): boolean {
    const { name, mark, plugin } = mention;
    const { library } = this;
    const isMarked = hasCallMark(mention);
    if (isOtherThing(mention) || library.hasAgent(name)) return true;
    if (mention.hasParameters && !isMarked && !this.#declared.has(name)) return true;
    if (outside.HOST_BUILTINS.has(name) && !plugin) return true;
    if (mark === "slash" && !plugin && outside.PATHS.has(name)) return true;
    if (mark === "dollar" && this.#variables().has(name)) return true;
    if (isMarked) return plugin !== undefined && mark !== "slash" && this.#denied.has(name);
    if (this.#declared.has(name)) return false;
    const words = name.split("-");
    return mention.arguments !== undefined || mark === "at" || this.#denied.has(name) || outside.PROGRAMS.has(name) ||
      (words.length > 1 && (outside.PROGRAM_FAMILIES.has(words[0]!) || outside.PROGRAM_ENDINGS.has(words.at(-1)!))) ||
      mention.seriesNoun === "tool" || mention.seriesNoun === "helper" || this.#programs().has(name) ||
      library.ownsFile(name);
  }

  /** A built-in's name among the library's own skills may be one of them that has gone. */
  #isOwnBuiltin(mention: Mention): boolean {
    return outside.HOST_BUILTINS.has(mention.name) && mention.verbs.includes("invoke") && mention.mark === "code";
  }

  #speaksFor(mention: Mention, isEdge: boolean): boolean {
    const { name, mark, plugin, verbs, relation, topics } = mention;
    const isReferredTo = isEdge || isCalled(mention) || verbs.includes("advise") || verbs.includes("see") ||
      (relation === "alone" && (topics.has("related") || topics.has("redirect") || topics.has("handoff")));
    if (plugin && this.library.hasPlugin(plugin)) return true;
    if (plugin && mark !== "slash") {
      return isReferredTo &&
        (!isOneWord(mention) || plugin.includes("-") || verbs.includes("invoke") || this.#hasPeers(mention));
    }
    if (mark === "slash") {
      return plugin !== undefined || isReferredTo || this.#hasPeers(mention) ||
        (this.#callsBySlash && !isOneWord(mention));
    }
    if (mark === "dollar") {
      return isOneWord(mention) ? isEdge && isRun(mention) : isReferredTo || this.#hasPeers(mention);
    }
    if (mention.noun === "other" || (mark === "plain" && isOneWord(mention))) return false;
    if (this.#declared.has(name)) return true;
    if (isOneWord(mention)) return verbs.includes("invoke") && relation === "object" && this.#hasPeers(mention);
    if (verbs.includes("invoke") && relation === "object" && !(mention.isInherited && mark === "plain")) return true;
    if (mark === "folder") return isReferredTo;
    if (mention.seriesNoun === "skill" && (mark !== "plain" || mention.series)) return true;
    if (this.#hasPeers(mention) && (mark !== "plain" || isReferredTo)) return true;
    return isReferredTo && (this.library.hasTraceOf(name) || this.#isNear(name));
  }

  #isSkillByDefault(mention: Mention): boolean {
    const { mark, verbs, relation, noun } = mention;
    if (mark !== "code" || isOneWord(mention) || noun === "other") return false;
    const isObject = relation === "object" &&
      (!mention.isInherited || !mention.seriesNoun || mention.seriesNoun === "work");
    if (isObject && verbs.some((verb) => ["run", "need", "absorb"].includes(verb))) return true;
    if (isObject && verbs.includes("use") && !mention.isInherited && (this.library.isIndexed || mention.isNumbered)) {
      return true;
    }
    return this.library.hasFamilyOf(mention.name) && (relation === "recipient" || verbs.includes("load"));
  }

  #raisesDoubt(mention: Mention): boolean {
    const { mark, noun, name } = mention;
    if (noun === "other") return false;
    if (isOneWord(mention)) return mark === "code" && mention.relation === "object" && mention.verbs.includes("invoke");
    if (mark === "plain") {
      return mention.relation !== "alone" && !mention.isInherited &&
        (isRun(mention) || this.library.hasFamilyOf(name) || mention.comesFirst === true);
    }
    return mention.relation !== "alone" && !(mention.isInherited && mark === "bold") || this.library.hasFamilyOf(name);
  }

  #hasPeers({ list, series, name }: Mention): boolean {
    return [list, series].some((group) => {
      const peers = group && this.#peers.get(group);
      return peers !== undefined && peers.size > (peers.has(name) ? 1 : 0);
    });
  }

  #isNear(name: string): boolean {
    return remember(
      this.#near,
      name,
      () => this.#near.size < LIMITS.nearNameSearches && this.library.hasNearName(name),
    );
  }
}

function isSaidOutright({ noun, mark }: Mention): boolean {
  return noun === "skill" || mark === "call" || mark === "path";
}

function isOtherThing({ noun }: Mention): boolean {
  return noun === "tool" || noun === "helper";
}

function isOneWord({ name }: Mention): boolean {
  return !name.includes("-");
}

function isRun({ relation, verbs }: Mention): boolean {
  return relation === "object" && (verbs.includes("invoke") || verbs.includes("run"));
}

function isCalled(mention: Mention): boolean {
  const { relation, verbs } = mention;
  return isRun(mention) || relation === "recipient" ||
    (relation === "object" && (verbs.includes("use") || verbs.includes("load")));
}
