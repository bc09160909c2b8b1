import { nameOf, type NameReference } from "../references/reference.ts";
import { eitherOf, type NearName, spell } from "../names.ts";
import { remember } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import { CONFIG_FILE, proposalPath } from "../workspace/layout.ts";
import { aliasOf, isInOtherCopy } from "../workspace/resolution.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Problem } from "./problem.ts";

const MOST_SUGGESTIONS = 4;

interface Remedy {
  message: string;
  /** What to write instead, where that is certain. */
  replacement?: string;
}

/** Finds why the names of one document lead nowhere, for the rules that report them. */
export class Remedies {
  readonly #remedies = new Map<string, Remedy>();

  /** Causes are looked for only for the first `searches` names, since each search costs a pass over the catalog. */
  constructor(
    private readonly workspace: Workspace,
    private readonly document: Document,
    private readonly removed: ReadonlySet<string>,
    private readonly searches: number,
  ) {}

  /** `advice` is added to the message. */
  forDeadName(reference: NameReference, advice = ""): Pick<Problem, "message" | "fix" | "cause"> {
    const { message, replacement } = remember(this.#remedies, nameOf(reference), () => this.#explain(reference));
    const fix = replacement ? { range: reference.location.range, text: replacement } : undefined;
    return { message: message + advice, fix, cause: this.causeOf(reference, message + advice) };
  }

  /** What a problem shares with others of its name, or of its plugin where the library has none of that name. */
  causeOf({ written, target: { component } }: NameReference, message: string): Problem["cause"] {
    const { plugin } = written;
    const unfetched = this.#adviceIfEmpty(plugin);
    if (unfetched) return { title: `the plugin ${plugin} has no files here`, remedy: unfetched };
    const { catalog, config } = this.workspace;
    if (!plugin || catalog.plugins().has(plugin.split(":")[0]!) || aliasOf(config, written)) {
      const isElsewhere = message.includes(this.declaration(spell(written))) &&
        this.workspace.namesNear(written.name).length === 0;
      return { title: `${spell(written)} is not in the catalog`, remedy: message, isElsewhere };
    }
    const correction = component ? `If ${plugin} is an old name of a plugin here, write the new one. ` : "";
    return {
      title: `no plugin here is named ${plugin}`,
      remedy: `${correction}If its skills come from outside, ${this.declaration(`${plugin}:*`)}.`,
      isElsewhere: !component,
    };
  }

  /** How to declare a skill from outside. */
  declaration(target: string): string {
    return `add ${this.settingFor("external", target)} to ${CONFIG_FILE}`;
  }

  /** The line to add. A key may stand only once, so where it is there already the line shows where the name goes. */
  settingFor(key: "external" | "not-skills", name: string): string {
    const present = this.workspace.config[key === "external" ? key : "notSkills"];
    return `"${key}: [${present.length > 0 ? "..., " : ""}${name}]"`;
  }

  #explain({ written, target: { elsewhere } }: NameReference): Remedy {
    const { workspace } = this;
    const target = spell(written);
    const { name, plugin } = written;
    const unfetched = this.#adviceIfEmpty(plugin);
    if (unfetched) return { message: `The plugin ${plugin} has no files here. ${unfetched}` };
    if (elsewhere && isInOtherCopy(elsewhere, workspace.originOf(this.document))) {
      return {
        message:
          `This copy of the plugin lacks ${name}, and a host loads only one copy. Copy it from ${elsewhere.path}.`,
      };
    }
    if (elsewhere) {
      const right = spell({ name, plugin: elsewhere.prefixes[0] });
      const message = `The plugin ${plugin} has no skill named ${name}; it is at ${elsewhere.path}. Write ${right}.`;
      return { message, replacement: right };
    }
    const searches = this.#remedies.size < this.searches;
    const near = searches ? this.#successorsOf(name) : [];
    const suggestion = near.length > 0 ? ` Did you mean ${eitherOf(near.map((other) => other.name))}?` : "";
    if (this.removed.has(name)) {
      const state = workspace.catalog.find(name).length > 0 ? "is to be removed" : "was removed";
      return { message: `${name} ${state}.${suggestion} Name its successor, or delete the reference.` };
    }
    if (searches && workspace.hasProposal(name)) {
      return {
        message: `${name} is still a proposal, at ${proposalPath(name)}. Ship it before another skill refers to it.`,
      };
    }
    const cause = searches ? workspace.catalog.explainAbsence(name) : undefined;
    if (cause) return { message: workspace.catalog.names.has(name) ? cause + suggestion : cause };
    const meant = aliasOf(workspace.config, written);
    const absent = `No skill is named ${target}${meant ? `, or by its alias ${spell(meant)}` : ""}.${suggestion}`;
    if (near[0]?.likeness === 1) return { message: absent };
    if (plugin && workspace.catalog.plugins().has(plugin)) {
      return { message: suggestion ? absent : `${absent} Correct the name, or delete the reference.` };
    }
    return { message: `${absent} If it is a skill from outside this library, ${this.declaration(target)}.` };
  }

  /** A plugin in a submodule that was not fetched has an empty folder, and the lines that name it are right. */
  #adviceIfEmpty(plugin: string | undefined): string | undefined {
    const { workspace } = this;
    const own = plugin ? workspace.catalog.plugins().all.filter(({ names }) => names.includes(plugin)) : [];
    const isEmpty = own.some(({ folder }) => workspace.at(`${folder}.`).entries().length === 0);
    return isEmpty ? `If it is a submodule, fetch it. Or ${this.declaration(`${plugin}:*`)}.` : undefined;
  }

  /** A typo has one answer. After a rename several may be as likely, and those of the subject's own part come first. */
  #successorsOf(name: string): NearName[] {
    const { workspace, document } = this;
    const { path } = workspace.originOf(document);
    const home = path.split("/").slice(0, -2).join("/");
    const pathOf = (other: NearName): string | undefined => workspace.resolve(other, document).component?.path;
    const rank = (other: NearName): number => other.likeness + (pathOf(other)!.startsWith(`${home}/`) ? 0.1 : 0);
    const near = workspace.namesNear(name).filter((other) =>
      ![undefined, path].includes(pathOf(other)) && !this.removed.has(other.name)
    );
    if (near[0]?.likeness === 1) return near.slice(0, 1);
    near.sort((a, b) => rank(b) - rank(a));
    return near.filter((other) => rank(other) > rank(near[0]!) - 0.2).slice(0, MOST_SUGGESTIONS);
  }
}
