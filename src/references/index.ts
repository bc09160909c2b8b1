import { unlessBlocked } from "../blocked.ts";
import { jsonStringsIn } from "../markdown/json.ts";
import { locateInLine } from "../markdown/location.ts";
import { asPlainText } from "../markdown/markdown.ts";
import { Source, spanAt } from "../markdown/source.ts";
import { plainTypography } from "../markdown/typography.ts";
import { posix } from "../system/paths.ts";
import { remember, uniqueBy } from "../values.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import { vendorFolderOf } from "../workspace/document_kinds.ts";
import { installationOf } from "../workspace/installation.ts";
import { Inventory } from "../workspace/inventory.ts";
import type { Operand } from "../workspace/operand.ts";
import { aliasesFor } from "../workspace/resolution.ts";
import { findInAgentSections } from "./find/agent_sections.ts";
import { findInCommands } from "./find/commands.ts";
import { findDispatches, findInSettings } from "./find/dispatches.ts";
import { findInFrontmatter } from "./find/frontmatter.ts";
import { findInManifest } from "./find/manifests.ts";
import { findPaths, ODD_CHARACTER } from "./find/paths.ts";
import { findTools } from "./find/tools.ts";
import { findPlugins, findWords } from "./find/words.ts";
import { targetOfHeading } from "./headings.ts";
import { withAside, withPast } from "./history.ts";
import { inRepository } from "./names.ts";
import { withOtherMeanings } from "./other_meanings.ts";
import { ProseCache } from "./prose_cache.ts";
import { type Found, isOfName, type Past, type Reference, type RepositoryPage, type Target } from "./reference.ts";
import { resolverOf } from "./resolve.ts";
import { targetOfPath } from "./routes.ts";
import { targetOfServer } from "./servers.ts";
import { withShipping } from "./shipping.ts";

/** Every finder but that of prose, whose results are cached. Where two find the same text, the first has it. */
const FINDERS = [
  findInFrontmatter,
  findInAgentSections,
  findInManifest,
  findInCommands,
  findDispatches,
  findInSettings,
  findTools,
  findPaths,
  findPlugins,
  findWords,
];

const FOLLOWERS: Record<string, (found: Found, page: RepositoryPage) => Target> = {
  path: targetOfPath,
  heading: targetOfHeading,
  server: targetOfServer,
};

/** The references of a repository, by document and by target. Whatever asks what a text means asks here. */
export class ReferenceIndex {
  readonly #judged = new WeakMap<Reference[], Reference[]>();

  /** `sought` are the names to find even where no sentence uses them, as in a path or a comment. */
  constructor(
    readonly prose: ProseCache,
    readonly inventory = new Inventory(prose.workspace),
    readonly past?: Past,
    private readonly sought: ReadonlySet<string> = past?.names ?? new Set(),
  ) {}

  /** A document's references, in order. Throws `Blocked`. */
  in(document: Document): Reference[] {
    const isRead = !["manifest", "sample", "caller"].includes(document.kind);
    return isRead ? this.#resolve(document, this.inProse(document)) : this.#inAnyText(document);
  }

  /** Only those of its prose, at less cost. Throws `Blocked`. */
  inProse(document: Document): Reference[] {
    const read = this.prose.referencesIn(document);
    if (!this.#judged.has(read)) {
      this.#judged.set(read, withOtherMeanings(read, { document, inventory: this.inventory }, this.sought));
    }
    return this.#judged.get(read)!;
  }

  /** The reference that a name makes where it ends at an offset, if the reader or the repository shows it to be one. */
  at(document: Document, name: string, end: number): Reference | undefined {
    const index = new ReferenceIndex(this.prose, this.inventory, undefined, new Set([name]));
    return unlessBlocked(() => index.#inAnyText(document))?.find((each) =>
      each.end === end && isOfName(each) && (each.syntax !== "word" || (each.target.onDisk && !each.isInDoubt))
    );
  }

  /** Every place that surely means what an operand stands for. */
  toOperand({ name, components, plugin, path }: Operand): Reference[] {
    const names = components.flatMap((each) => [each.name, ...this.inventory.namesOf(each)]);
    const isInto = ({ target: { route } }: Reference): boolean =>
      `${route!.reached}/`.startsWith(`${path}/`) && !route!.base.startsWith(`${path}/`) &&
      (route!.path === route!.reached || path!.includes("/"));
    const places = plugin
      ? this.toPlugin(plugin)
      : path && names.length === 0
      ? [...this.pathsNear([posix.basename(path)]).filter(isInto), ...this.toFileByName(path)]
      : this.to(names.length > 0 ? names : [name], components);
    return places.filter(({ isInDoubt, target }) => !isInDoubt || target.kind === "file");
  }

  /** The paths that lead at least part of the way, in the files that hold one of `names` or that `isWanted` picks. */
  pathsNear(names: string[], isWanted = (_path: string) => false): Reference[] {
    // Where a name is encoded or quoted, its longest plain part still stands as it is.
    const spellings = names.map((name) => name.split(ODD_CHARACTER).sort((a, b) => b.length - a.length)[0]!)
      .flatMap((part) => [part, encodeURI(part)]);
    return this.#files().filter((each) => this.#spells(each, isWanted(each.path) ? [""] : spellings))
      .flatMap((document) => this.pathsIn(document));
  }

  /** The paths of one file that lead at least part of the way. Throws `Blocked`. */
  pathsIn(document: Document): Reference[] {
    return this.#resolve(document).filter(({ target }) => target.route);
  }

  /**
   * The texts that lead nowhere, and are a file's name or the end of its path, as in "Run `heat.py` first". One is sure if
   * the file's skill or plugin holds it, and no other file of that name.
   */
  toFileByName(path: string): Reference[] {
    const { inventory } = this;
    const [name, namesakes] = [posix.basename(path), inventory.filesNamed(posix.basename(path))];
    const skill = inventory.skillHolding(path);
    const homes = [
      ...skill ? [homeOf(skill)] : [],
      ...inventory.layout.plugins().holding(path).map(({ folder }) => folder),
    ]
      // The user's project has a README.md and a config.json too.
      .filter((home) => home !== "").concat(/[a-z][-_][a-z]/.test(name) ? [""] : [])
      .filter((home) => namesakes.filter((each) => each.startsWith(home)).length === 1);
    return this.#files().filter((each) => namesakes.includes(path) && this.#spells(each, [name])).flatMap((document) =>
      this.#resolve(document).filter(({ means, syntax, written, target }) =>
        means === "path" && syntax === "path" && target.kind !== "file" && `/${path}`.endsWith(`/${written.name}`)
      ).map((each) => ({ ...each, isInDoubt: !homes.some((home) => document.path.startsWith(home)) }))
    );
  }

  /** The places of a plugin's name. Where nothing shows that a hyphenated one means the plugin, it is in doubt. */
  toPlugin(name: string): Reference[] {
    const index = new ReferenceIndex(this.prose, this.inventory, undefined, new Set([name]));
    return this.#files().filter((each) => this.#spells(each, [name])).flatMap((document) =>
      index.#resolve(document).filter(({ written, target }) => written.name === name && !target.onDisk).flatMap((
        each,
      ) =>
        each.means === "plugin"
          ? [each]
          : each.syntax === "word" && name.includes("-")
          ? [{ ...each, isInDoubt: true }]
          : []
      )
    );
  }

  /**
   * Every place where one of `names` means one of `components`, or with none given, where it leads nowhere. A place that
   * may mean them is in doubt. Each is quoted with its line.
   */
  to(names: string[], components: Component[]): Reference[] {
    const { inventory, prose: { workspace, options } } = this;
    const unknown = names.filter((name) => !workspace.catalog.names.has(name) && !inventory.agentsNamed(name)[0]);
    const prose = unknown.length > 0
      ? new ProseCache(workspace, { ...options, assumed: new Set(unknown) })
      : this.prose;
    const aliases = components.flatMap(({ prefixes }) =>
      names.flatMap((name) => aliasesFor(workspace.config, name, prefixes))
    );
    const sought = new Set([...names, ...aliases.map(({ name }) => name)]);
    const index = new ReferenceIndex(prose, inventory, undefined, sought);
    return this.#files().filter((document) => this.#spells(document, [...sought])).flatMap(
      (document) => {
        const source = new Source(inventory.textOf(document));
        const found = index.#inAnyText(document).filter((each) => isOfName(each) && each.means !== "plugin");
        return uniqueBy(found.filter(({ written }) => sought.has(written.name)), ({ end }) => end).flatMap(
          (each) => {
            const { target: { onDisk }, exemption } = each;
            const isMeant = onDisk ? components.some(({ path }) => path === onDisk.path) : components.length === 0;
            const isOther = onDisk ? components.length === 0 || isSurelyNamesake(each, document, source) : !!exemption;
            if (!isMeant && (isOther || !names.includes(each.written.name))) return [];
            return [{
              ...each,
              location: locateInLine(document.path, source, each),
              isInDoubt: each.isInDoubt || !isMeant,
            }];
          },
        );
      },
    );
  }

  #files(): Document[] {
    return [...this.inventory.documents, ...this.inventory.callers()];
  }

  #spells(document: Document, words: string[]): boolean {
    const text = words.length > 0 && unlessBlocked(() => plainTypography(this.inventory.textOf(document)));
    return !!text && words.some((word) => text.includes(word));
  }

  /** Of a file that need not be good Markdown. Its prose is read only for the names that are sought, and if it can be. */
  #inAnyText(document: Document): Reference[] {
    const isProse = document.kind !== "manifest" && document.kind !== "caller" &&
      this.#spells(document, [...this.sought]);
    return this.#resolve(document, isProse ? unlessBlocked(() => this.inProse(document)) : undefined);
  }

  #resolve(document: Document, prose?: Reference[]): Reference[] {
    const { inventory, sought, past, prose: { workspace, options } } = this;
    const markdown = prose ? workspace.markdown(document) : asPlainText(inventory.textOf(document));
    const strings = document.kind === "manifest" && /\.jsonc?$/.test(document.path)
      ? jsonStringsIn(markdown.source.text)
      : [];
    const installation = installationOf(document, inventory);
    const page: RepositoryPage = { document, markdown, workspace, inventory, installation, strings, sought, past };
    const found = uniqueBy(
      FINDERS.flatMap((find) => find(page)),
      (each) => isOfName(each) ? each.end : `${each.means} ${each.end}`,
    );
    const targets = new Map<unknown, Target>();
    const follow = (each: Found): Target =>
      remember(
        targets,
        each.bases ? each : `${each.syntax} ${each.written.name}`,
        () => FOLLOWERS[each.means]!(each, page),
      );
    const resolve = resolverOf(page, options, follow);
    const all = [...prose ?? [], ...found.map(resolve)].sort((a, b) => a.start - b.start);
    const paths = all.filter(({ means }) => means === "path").map((path) => withPast(path, page));
    const others = all.filter((each) => each.means !== "path" && !isOfName(each));
    const names = all.filter(isOfName)
      .flatMap((name) => inRepository(name, page, spanAt(paths, name.end - 1)) ?? []);
    // The reader and `findWords` may both have found a word. The surer is kept, or else the reader's.
    const rank = ({ syntax, isInDoubt }: Reference): number => Number(syntax === "word") + 2 * Number(!!isInDoubt);
    const isRival = ({ syntax }: Reference): boolean => syntax === "prose" || syntax === "word";
    const single = uniqueBy(names.sort((a, b) => rank(a) - rank(b)), (each) => isRival(each) ? each.end : each);
    return [...withShipping(paths, page), ...single, ...others].map((each) => withAside(each, page)).sort((a, b) =>
      a.start - b.start
    );
  }
}

/** Whether a name that several components share can mean only the one that it leads to: by its form, or as that one's own text. */
function isSurelyNamesake(
  { written, means, start, end, target }: Reference,
  { path }: Document,
  { text }: Source,
): boolean {
  const onDisk = target.onDisk!;
  const home = vendorFolderOf(onDisk) ?? (onDisk.plugin?.folder || homeOf(onDisk));
  return !!written.plugin || means === "agent" || path.startsWith(home) || /\w\/$/.test(text.slice(start - 2, start)) ||
    text[end] === "/";
}
