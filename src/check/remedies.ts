import { CONFIG_FILE, proposalPath } from "../library/layout.ts";
import type { Library } from "../library/library.ts";
import { LIMITS } from "../limits.ts";
import { eitherOf, type NearName, spell } from "../names.ts";
import { remember } from "../values.ts";
import type { ResolvedReference } from "./references.ts";
import type { Breach } from "./rules.ts";
import type { Warning } from "./verdict.ts";

const MOST_SUGGESTIONS = 4;

/** Words the cause of each finding and warning of one subject, and what to do about it. */
export class Remedies {
  readonly #absences = new Map<string, string>();

  constructor(
    private readonly library: Library,
    private readonly subject: string,
    private readonly removed: ReadonlySet<string>,
  ) {}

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
      const setting = settingFor("not-skills", this.library.config.notSkills, target);
      return `${this.#absence(reference)} If it is a program or tool, write "tool" after it, or add ${setting}.`;
    }
    const right = spell({ name: mention.name, plugin: elsewhere!.plugins[0] });
    return `No plugin here is named ${mention.plugin}. Write ${right}, or ${this.#declaration(spell(mention))}.`;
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
    const near = searches ? this.#successorsOf(name) : [];
    const suggestion = near.length > 0 ? ` Did you mean ${eitherOf(near.map((other) => other.name))}?` : "";
    if (this.removed.has(name)) {
      const state = library.catalog.find(name).length > 0 ? "is to be removed" : "was removed";
      return `${name} ${state}.${suggestion} Name its successor, or delete the reference.`;
    }
    if (searches && library.hasProposal(name)) {
      return `${name} is still a proposal, at ${proposalPath(name)}. Ship it before another skill refers to it.`;
    }
    const cause = searches ? library.catalog.explainAbsence(name) : undefined;
    if (cause) return library.catalog.names.has(name) ? cause + suggestion : cause;
    const absent = `No skill is named ${target}.${suggestion}`;
    if (near[0]?.likeness === 1) return absent;
    if (plugin && library.catalog.hasPlugin(plugin)) {
      return suggestion ? absent : `${absent} Correct the name, or delete the reference.`;
    }
    return `${absent} If it is a skill from outside this library, ${this.#declaration(target)}.`;
  }

  /** A typo has one answer. After a rename several may be as likely, and those of the subject's own part come first. */
  #successorsOf(name: string): NearName[] {
    const home = this.subject.split("/").slice(0, -2).join("/");
    const pathOf = (other: NearName): string => this.library.resolve(other, this.subject).skill!.path;
    const rank = (other: NearName): number => other.likeness + (pathOf(other).startsWith(`${home}/`) ? 0.1 : 0);
    const near = this.library.namesNear(name).filter((other) =>
      pathOf(other) !== this.subject && !this.removed.has(other.name)
    );
    if (near[0]?.likeness === 1) return near.slice(0, 1);
    near.sort((a, b) => rank(b) - rank(a));
    return near.filter((other) => rank(other) > rank(near[0]!) - 0.2).slice(0, MOST_SUGGESTIONS);
  }

  #declaration(target: string): string {
    return `add ${settingFor("external", this.library.config.external, target)} to ${CONFIG_FILE}`;
  }
}

/** The line to add. A key may stand only once, so where it is there already the line shows where the name goes. */
function settingFor(key: string, present: string[], name: string): string {
  return `"${key}: [${present.length > 0 ? "..., " : ""}${name}]"`;
}
