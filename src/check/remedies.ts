import { CONFIG_FILE, proposalPath } from "../library/layout.ts";
import type { Library } from "../library/library.ts";
import { LIMITS } from "../limits.ts";
import { spell } from "../names.ts";
import { remember } from "../values.ts";
import type { ResolvedReference } from "./references.ts";
import type { Breach } from "./rules.ts";
import type { Warning } from "./verdict.ts";

/** Words the cause of each finding and warning of one subject, and what to do about it. */
export class Remedies {
  readonly #absences = new Map<string, string>();

  constructor(private readonly library: Library, private readonly removed: ReadonlySet<string>) {}

  forBreach({ rule, reference }: Breach): string {
    const { target } = reference;
    if (rule === 1) return this.#absence(reference);
    if (rule === 3) {
      return `The skill invokes itself, as ${target}. Name the skill that was meant, or say "repeat these steps".`;
    }
    return `${target} is both invoked and forbidden. Remove one of the two sentences, or say when the ban holds.`;
  }

  forWarning(code: Warning["code"], reference: ResolvedReference): string {
    const { mention, elsewhere, target } = reference;
    if (code === "unknown-mention") return this.#absence(reference);
    if (code === "unsure-reference") {
      return `${
        this.#absence(reference)
      } If it is a program or tool, say so beside it, or add "not-skills: [${target}]".`;
    }
    const right = spell({ name: mention.name, plugin: elsewhere!.plugins[0] });
    return `No plugin here is named ${mention.plugin}. Write ${right}, or add "external: [${
      spell(mention)
    }]" to ${CONFIG_FILE}.`;
  }

  #absence(reference: ResolvedReference): string {
    return remember(this.#absences, reference.target, () => this.#explain(reference));
  }

  #explain({ mention: { name, plugin }, target, elsewhere }: ResolvedReference): string {
    const { library } = this;
    if (elsewhere) {
      const right = spell({ name, plugin: elsewhere.plugins[0] });
      return `The plugin ${plugin} has no skill named ${name}; it is at ${elsewhere.path}. Write ${right}.`;
    }
    const searches = this.#absences.size < LIMITS.nearNameSearches;
    if (searches && library.hasProposal(name)) {
      return `${name} is still a proposal, at ${proposalPath(name)}. Ship it before another skill refers to it.`;
    }
    const cause = searches ? library.catalog.explainAbsence(name) : undefined;
    const near = searches ? library.namesNear(name)[0] : undefined;
    const suggestion = near ? ` Did you mean ${near.name}?` : "";
    if (cause) return library.catalog.names.has(name) ? cause + suggestion : cause;
    if (this.removed.has(name)) return `${name} was removed.${suggestion} Name its successor, or delete the reference.`;
    const absent = `No skill is named ${target}.${suggestion}`;
    if (near?.likeness === 1 || (plugin && library.catalog.hasPlugin(plugin))) {
      return near ? absent : `${absent} Correct the name, or delete the reference.`;
    }
    return `${absent} If it is a skill from outside this library, add "external: [${target}]" to ${CONFIG_FILE}.`;
  }
}
