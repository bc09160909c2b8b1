import { unlessBlocked } from "../blocked.ts";
import { jsonStringsIn } from "../markdown/json.ts";
import { locateInLine } from "../markdown/location.ts";
import { asPlainText } from "../markdown/markdown.ts";
import { Source, type Span, spanAt } from "../markdown/source.ts";
import { plainTypography } from "../markdown/typography.ts";
import { posix } from "../system/paths.ts";
import { remember, uniqueBy } from "../values.ts";
import { type Component, type Document, hasProse, homeOf } from "../workspace/document.ts";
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
import { findGlobs } from "./find/globs.ts";
import { findTasks, targetOfTask } from "./find/tasks.ts";
import { findPlugins, findWords } from "./find/words.ts";
import { endsLike, fileMeantBy } from "./file_names.ts";
import { targetOfHeading } from "./headings.ts";
import { lossOfPath } from "./losses/paths.ts";
import { lossOfTask } from "./losses/tasks.ts";
import { withOtherMeanings } from "./name_evidence.ts";
import { inRepository } from "./names.ts";
import { withWitnesses } from "./path_evidence.ts";
import { ProseCache, vettedMarkdown } from "./prose_cache.ts";
import {
  type Found,
  isOfName,
  isOfPath,
  lossOf,
  type NameReference,
  type Past,
  type PathReference,
  type PathTarget,
  type Reference,
  type RepositoryPage,
  type TaskReference,
} from "./reference.ts";
import { Resolver } from "./resolve.ts";
import { targetOfPath } from "./routes.ts";
import { findTools, targetOfServer } from "./servers.ts";

/** Every finder but that of prose, whose results are cached. Where two find the same text, the first has it. */
const FINDERS: ((page: RepositoryPage) => Found[])[] = [
  findInFrontmatter,
  findInAgentSections,
  findInManifest,
  findInCommands,
  findDispatches,
  findInSettings,
  findTools,
  findTasks,
  findGlobs,
  findPaths,
  findPlugins,
  findWords,
];

const IN_LABEL = /^[^[\]\n]*\]\(/;

/** The references of a repository, by document and by target. Whatever asks what a text means asks here. */
export class ReferenceIndex {
  readonly #judged = new WeakMap<NameReference[], NameReference[]>();

  /** `sought` are the names to find even where no sentence uses them, as in a path or a comment. */
  constructor(
    readonly prose: ProseCache,
    readonly inventory = new Inventory(prose.workspace),
    readonly past?: Past,
    readonly sought: ReadonlySet<string> = new Set([...past?.changes?.names ?? [], ...past?.removed ?? []]),
  ) {}

  /** A document's references, in order, with or without those of its sentences. Throws `Blocked`. */
  in(document: Document, withProse = true): Reference[] {
    if (!hasProse(document)) return this.#inAnyText(document);
    if (!withProse) vettedMarkdown(document, this.prose.workspace);
    return this.#resolve(document, withProse ? this.inProse(document) : []);
  }

  /** Only those of its prose, at less cost. Throws `Blocked`. */
  inProse(document: Document): NameReference[] {
    const read = this.prose.referencesIn(document);
    if (!this.#judged.has(read)) {
      const isCertain = (name: string): boolean =>
        this.sought.has(name) || !!this.past?.history?.uncommittedNamed(name)[0];
      this.#judged.set(read, withOtherMeanings(read, { document, inventory: this.inventory }, isCertain));
    }
    return this.#judged.get(read)!;
  }

  /** The reference that a name makes where it ends at an offset, if the reader or the repository shows it to be one. */
  at(document: Document, name: string, end: number): NameReference | undefined {
    const index = new ReferenceIndex(this.prose, this.inventory, undefined, new Set([name]));
    return unlessBlocked(() => index.#inAnyText(document))?.filter(isOfName).find((each) =>
      each.end === end && (each.syntax !== "word" || (each.target.onDisk && !each.isInDoubt))
    );
  }

  /** Every place that surely means what an operand stands for. */
  toOperand({ name, components, plugin, path, task }: Operand): Reference[] {
    if (task) return this.toTask(name);
    if (path && components.length === 0) {
      const isInto = ({ target: { route } }: PathReference): boolean =>
        `${route!.reached}/`.startsWith(`${path}/`) && !route!.base.startsWith(`${path}/`) &&
        (route!.path === route!.reached || path.includes("/"));
      return [...this.pathsNear([posix.basename(path)]).filter(isInto), ...this.toFileByName(path).sure];
    }
    const names = components.flatMap((each) => [each.name, ...this.inventory.namesOf(each)]);
    return (plugin ? this.toPlugin(plugin) : this.to(names.length > 0 ? names : [name], components)).filter((
      { isInDoubt },
    ) => !isInDoubt);
  }

  /** The commands that run a task, in a project's own instructions, its manuals and its scripts. */
  toTask(name: string): TaskReference[] {
    const index = new ReferenceIndex(this.prose, this.inventory, undefined, new Set([name]));
    return this.#files().filter((each) => this.#spells(each, [name]))
      .flatMap((document) => index.#resolve(document).filter((each) => each.means === "task"))
      .filter(({ written, target }) => written.name === name && target.kind === "task");
  }

  /** The paths that lead at least part of the way, in the files that hold one of `names` or that `isWanted` picks. */
  pathsNear(names: string[], isWanted = (_path: string) => false): PathReference[] {
    // Where a name is encoded or quoted, its longest plain part still stands as it is.
    const spellings = names.map((name) => name.split(ODD_CHARACTER).sort((a, b) => b.length - a.length)[0]!)
      .flatMap((part) => [part, encodeURI(part)]);
    return this.#files().filter((each) => this.#spells(each, isWanted(each.path) ? [""] : spellings))
      .flatMap((document) => this.pathsIn(document));
  }

  /** The paths of one file that lead at least part of the way. Throws `Blocked`. */
  pathsIn(document: Document): PathReference[] {
    return this.#resolve(document).filter(isOfPath).filter(({ target }) => target.route);
  }

  /** The texts that lead nowhere, and are a file's name or the end of its path: those that surely mean it, and the rest. */
  toFileByName(path: string): Record<"sure" | "unsure", PathReference[]> {
    const [{ inventory }, name] = [this, posix.basename(path)];
    const found: ReturnType<ReferenceIndex["toFileByName"]> = { sure: [], unsure: [] };
    for (const document of inventory.filesNamed(name).includes(path) ? this.#files() : []) {
      for (const each of this.#spells(document, [name]) ? this.#resolve(document).filter(isOfPath) : []) {
        const meant = endsLike(path, each) && fileMeantBy(each, { document, inventory });
        if (meant === path || meant === undefined) found[meant ? "sure" : "unsure"].push(each);
      }
    }
    return found;
  }

  /** The places of a plugin's name. Where nothing shows that a hyphenated one means the plugin, it is in doubt. */
  toPlugin(name: string): NameReference[] {
    const index = new ReferenceIndex(this.prose, this.inventory, undefined, new Set([name]));
    return this.#files().filter((each) => this.#spells(each, [name])).flatMap((document) =>
      index.#resolve(document).filter(isOfName).filter(({ written, target }) => written.name === name && !target.onDisk)
        .flatMap((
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
  to(names: string[], components: Component[]): NameReference[] {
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
        const found = index.#inAnyText(document).filter(isOfName).filter(({ means }) => means !== "plugin");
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

  #resolve(document: Document, prose?: NameReference[]): Reference[] {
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
    const resolver = new Resolver(page, options);
    const targets = new Map<unknown, PathTarget>();
    const paths = withWitnesses(
      found.filter(isOfPath).sort(byStart).map((each) => {
        const target = remember(
          targets,
          each.bases ? each : `${each.syntax} ${each.written.name}`,
          () => targetOfPath(each, page),
        );
        return resolver.other(each, target, target.firstMissing);
      }),
      page,
    ).map((path) => past ? { ...path, formerly: lossOfPath(path, page) } : path);
    const others = found.flatMap((each): Reference[] => {
      if (each.means === "heading") return [resolver.other(each, targetOfHeading(each, page))];
      if (each.means === "server") return [resolver.other(each, targetOfServer(each, page))];
      const task = each.means === "task" && resolver.other(each, targetOfTask(each, page));
      return task ? [{ ...task, formerly: lossOfTask(task, page) }] : [];
    });
    // In `npm run lint`, the word is the task, whatever else has that name.
    const tasks = new Set(others.filter(({ means }) => means === "task").map(({ end }) => end));
    const names = [...prose ?? [], ...found.filter(isOfName).map(resolver.name)].filter(({ end }) => !tasks.has(end))
      .sort(byStart)
      .flatMap((name) => inRepository(name, page, spanAt(paths, name.end - 1)) ?? []);
    // The reader and `findWords` may both have found a word. The surer is kept, or else the reader's.
    const rank = ({ syntax, isInDoubt }: NameReference): number => Number(syntax === "word") + 2 * Number(!!isInDoubt);
    const isRival = ({ syntax }: NameReference): boolean => syntax === "prose" || syntax === "word";
    const single = uniqueBy(names.sort((a, b) => rank(a) - rank(b)), (each) => isRival(each) ? each.end : each);
    return [...paths, ...single, ...others].map((each) => {
      const standsIn = inertPlaceOf(each, page);
      return standsIn ? { ...each, standsIn } : each;
    }).sort(byStart);
  }
}

const byStart = (a: Span, b: Span): number => a.start - b.start;

/** Where a reference stands, if no host acts on it there. What stands in a fence may be run, though it is an example. */
function inertPlaceOf(
  reference: Reference,
  { strings, markdown: { text, fences } }: RepositoryPage,
): Reference["standsIn"] {
  const place = spanAt(strings, reference.start)?.place ?? "";
  if (place.startsWith("/permissions/")) return "permission";
  if (!lossOf(reference)) return undefined;
  // In `[sizes.md](more/sizes.md)`, it is the address that is followed.
  if (!isOfName(reference)) return IN_LABEL.test(text.slice(reference.end, reference.end + 100)) ? "label" : undefined;
  const { reason, mark, start } = reference;
  if (reason === "example" && (mark === "bare" || mark === "wrapped") && !spanAt(fences, start)) return "example";
  return /\/(?:description|keywords|tags|statusMessage)\b/.test(place) ? "description" : undefined;
}

/** Whether a name that several components share can mean only the one that it leads to: by its form, or as that one's own text. */
function isSurelyNamesake(
  { written, means, start, end, target }: NameReference,
  { path }: Document,
  { text }: Source,
): boolean {
  const onDisk = target.onDisk!;
  const home = vendorFolderOf(onDisk) ?? (onDisk.plugin?.folder || homeOf(onDisk));
  return !!written.plugin || means === "agent" || path.startsWith(home) || /\w\/$/.test(text.slice(start - 2, start)) ||
    text[end] === "/";
}
