// What a name leads to. `routes.ts` does the same for paths, which `check` does not need.
import { locate, locateInLine } from "../markdown/location.ts";
import { spell, type WrittenName } from "../names.ts";
import { lazy, remember } from "../values.ts";
import { ownNamesOf } from "../workspace/own_names.ts";
import { exemptionsOf } from "./exemptions.ts";
import type { ReadOptions } from "./library_context.ts";
import type { Found, FoundName, NameReference, NameTarget, Page, Reference } from "./reference.ts";

/** Gives what was found in one page its location, its target and its exemption. */
export class Resolver {
  readonly #targets = new Map<string, NameTarget>();
  readonly #exemptionOf = lazy(() => exemptionsOf(this.page.workspace.config, this.page.markdown));

  constructor(private readonly page: Page, private readonly options: ReadOptions) {}

  readonly name = (found: FoundName): NameReference => {
    const { page, options: { removed } } = this;
    const { means, written, sentence } = found;
    const target: NameTarget = means === "plugin"
      ? { kind: page.workspace.catalog.plugins().has(written.name) ? "plugin" : "outside" }
      : remember(this.#targets, spell(written), () => targetOfName(written, page, removed?.has(written.name)));
    const { component, elsewhere, provider } = target;
    const exemption = this.#exemption(means === "plugin" ? { plugin: written.name, name: "*" } : written, found);
    const isNeedless = exemption === "external" && ((component && !elsewhere) || provider);
    const { document: { path }, markdown: { source } } = page;
    return {
      ...found,
      location: sentence ? locate(path, source, found, sentence) : locateInLine(path, source, found),
      target,
      exemption: isNeedless ? provider : exemption ?? provider,
    };
  };

  /** Any other text, whose target is known. It is spared under `name`. */
  other<Each extends Found, Target>(
    found: Each,
    target: Target,
    name = found.written.name,
  ): Each & { location: Reference["location"]; exemption: Reference["exemption"]; target: Target } {
    const location = locateInLine(this.page.document.path, this.page.markdown.source, found);
    return { ...found, location, target, exemption: this.#exemption({ name }, found) };
  }

  #exemption(name: WrittenName, { start }: Found): Reference["exemption"] {
    return this.options.noExemptions ? undefined : this.#exemptionOf()(name, start);
  }
}

/** A skill that `isRemoved` may still be on disk, and counts as gone all the same. */
function targetOfName(written: WrittenName, { document, markdown, workspace }: Page, isRemoved?: boolean): NameTarget {
  const { owner } = document;
  const resolution = isRemoved ? {} : workspace.resolve(written, document);
  const { component, elsewhere, provider } = resolution;
  // A command may call the skill of its own name, and a skill its namesake in another plugin.
  const isNamesake = component && component.path !== owner?.path &&
    (written.plugin ? component.prefixes.includes(written.plugin) : component.kind !== owner?.kind);
  const isSelf = (ownNamesOf(document, markdown).includes(written.name) && !elsewhere && !isNamesake) ||
    (provider === "alias" && component !== undefined && component.path === owner?.path);
  return { ...resolution, isSelf, kind: component || isSelf ? "component" : provider ? "outside" : "nothing" };
}
