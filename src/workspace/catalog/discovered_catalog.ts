import { Blocked, orBlocked, unlessBlocked } from "../../blocked.ts";
import { LIMITS } from "../../limits.ts";
import { jsonStringsIn } from "../../markdown/json.ts";
import { compareText, splitPrefix } from "../../names.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { basename, dirname, join } from "../../system/paths.ts";
import { lazy, remember, uniqueBy } from "../../values.ts";
import type { Component } from "../document.ts";
import { HOSTS, LOCK_FILE } from "../../hosts/hosts.ts";
import { CONFIG_FILE, SKILL_FILE } from "../layout.ts";
import { type Catalog, type PassedOver, wrongCaseAdvice } from "./catalog.ts";
import { declaredName } from "./declared_name.ts";
import { definitionAt, type Layout } from "./definitions.ts";
import { ManifestReader } from "./manifests.ts";
import { foldersAbove, Plugins } from "./plugins.ts";
import { type Folder, type Tree, walk } from "./walk.ts";

const byPath = (a: Component, b: Component): number => compareText(a.path, b.path);

/** Every skill, command and agent under the root. */
export class DiscoveredCatalog implements Catalog {
  readonly isIndexed = false;
  readonly names = new Map<string, Component[]>();
  readonly lockedNames = new Set<string>();
  readonly #skills = new Map<string, Component>();
  readonly #agents = new Map<string, Component>();
  readonly #gaps: PassedOver[] = [];
  readonly #absences = new Map<string, () => string | undefined>();
  readonly #layout: Layout;
  #foldersBehindLinks = 0;

  /** Walks the root. Throws `Blocked` past a limit. */
  static open(files: FileCache, root: string, isExcluded: (path: string) => boolean): DiscoveredCatalog {
    const tree = walk(files, root, isExcluded);
    const manifests = new ManifestReader(files, root);
    const sites = tree.folders.map(({ prefix, fileNames, children }) => ({
      prefix,
      has: (name: string) => fileNames.includes(name) || children.some((child) => child.name === name),
    }));
    const catalog = new DiscoveredCatalog(files, root, tree, manifests, Plugins.read(manifests, sites, basename(root)));
    for (const skipped of tree.skipped) catalog.#noteSkipped(skipped);
    for (const folder of tree.folders) catalog.#addFolder(folder.sameAs ?? folder, folder.prefix);
    return catalog;
  }

  private constructor(
    private readonly files: FileCache,
    private readonly root: string,
    readonly tree: Tree,
    private readonly manifests: ManifestReader,
    plugins: Plugins,
  ) {
    const skillFolders = tree.folders.filter((folder) => (folder.sameAs ?? folder).fileNames.includes(SKILL_FILE));
    const linked = tree.folders.filter(({ sameAs }) => sameAs);
    const above = new Set([...skillFolders, ...linked].flatMap(({ prefix }) => foldersAbove(prefix)));
    const prefixes = new Set(skillFolders.map(({ prefix }) => prefix));
    this.#layout = {
      plugins,
      holdsSkills: (prefix) => above.has(`${prefix}skills/`),
      isSkillFolder: (prefix) => prefix !== "" && prefixes.has(prefix),
    };
  }

  plugins(): Plugins {
    return this.#layout.plugins;
  }

  find(name: string): readonly Component[] {
    return this.names.get(name) ?? [];
  }

  skills(): Component[] {
    return [...this.#skills.values()].sort(byPath);
  }

  agents(): Component[] {
    return [...this.#agents.values()].filter(({ path }) => path.endsWith(".md")).sort(byPath);
  }

  /** Every skill, command and agent, once for each file. */
  components(): Component[] {
    const all = [...this.#skills.values(), ...[...this.names.values()].flat(), ...this.#agents.values()];
    return uniqueBy(all, ({ path }) => path);
  }

  readonly agentNames = lazy((): ReadonlySet<string> =>
    new Set(
      [...this.#agents.values()].flatMap(({ name, path }) => [name, declaredName(this.files, join(this.root, path))]),
    )
  );

  gaps(): PassedOver[] {
    return this.#gaps;
  }

  faults(): PassedOver[] {
    return [...this.tree.faults, ...this.manifests.faults];
  }

  explainAbsence(name: string): string | undefined {
    return this.#absences.get(name)?.();
  }

  /** `prefix` is where hosts see the folder, which differs from its own behind a link. */
  #addFolder(folder: Folder, prefix: string): void {
    const name = basename(prefix || this.root);
    if (name === SKILL_FILE) this.#addGap(prefix.slice(0, -1), `${prefix.slice(0, -1)} is a folder, not a file.`);
    for (const file of folder.fileNames) {
      const path = folder.prefix + file;
      if (file === SKILL_FILE) this.#addSkill(name, path, prefix + file);
      else if (/^skill\.md$/i.test(file)) this.#absences.set(name, () => wrongCaseAdvice(path));
      else if (file === LOCK_FILE) {
        for (const key of this.manifests.keysOf(path, "skills")) this.lockedNames.add(key);
      } else if (HOSTS.some(({ commandSettings }) => commandSettings?.includes(file))) {
        for (const key of this.#commandsSetIn(path)) {
          this.#register(key, this.#component("command", key, path));
        }
      } else this.#addDefinition(path, prefix + file);
    }
    if (prefix === folder.prefix) return;
    if (++this.#foldersBehindLinks > 10 * LIMITS.linkedFolders) {
      throw new Blocked(`Links repeat more than the limit of ${10 * LIMITS.linkedFolders} folders, at ${prefix}.`);
    }
    for (const child of folder.children) {
      const original = child.sameAs ? { ...child.sameAs, children: [] } : child;
      this.#addFolder(original, `${prefix}${child.name}/`);
    }
  }

  /** A settings file may have comments, and a fault in it is no fault of the catalog. */
  #commandsSetIn(path: string): string[] {
    const text = unlessBlocked(() => this.files.text(join(this.root, path), path, LIMITS.manifestBytes));
    const keys = jsonStringsIn(text ?? "").filter(({ place, value }) => place === `/command/${value}/`);
    return keys.map(({ value }) => value);
  }

  #addSkill(name: string, path: string, seenAt: string): void {
    const whole = join(this.root, path);
    if (this.files.at(whole).kind !== "file") {
      const refusal = orBlocked(() => this.files.text(whole, path, LIMITS.skillBytes)) as Blocked;
      if (path === seenAt) this.#addGap(path, refusal.message, name);
      return;
    }
    const declared = splitPrefix(declaredName(this.files, whole));
    const skill = this.#component("skill", basename(dirname(whole)), path, seenAt);
    if (declared.plugin) skill.prefixes = [...skill.prefixes, declared.plugin];
    if (path === seenAt) this.#skills.set(path, skill);
    this.#register(name, skill);
    if (/^[\p{L}\p{N}_-]+$/u.test(declared.name)) this.#register(declared.name, skill);
  }

  #addDefinition(path: string, seenAt: string): void {
    const definition = definitionAt(seenAt, this.#layout);
    if (!definition) return;
    const { kind, name, namespace } = definition;
    const component = this.#component(kind, name, path, seenAt);
    const { prefixes } = component;
    if (namespace) component.prefixes = [...prefixes.map((plugin) => `${plugin}:${namespace}`), namespace, ...prefixes];
    if (kind !== "agent") this.#register(name, component);
    else if (!this.#agents.has(path)) this.#agents.set(path, component);
  }

  #component(kind: Component["kind"], name: string, path: string, seenAt = path): Component {
    const plugins = this.#layout.plugins.holding(seenAt);
    return { kind, name, path, prefixes: plugins.flatMap(({ names }) => names), plugin: plugins[0] };
  }

  #register(name: string, component: Component): void {
    const namesakes = remember(this.names, name, () => []);
    const isKnown = ({ path, prefixes, plugin }: Component): boolean =>
      path === component.path && plugin === component.plugin && prefixes.join() === component.prefixes.join();
    if (!namesakes.slice(-16).some(isKnown)) namesakes.push(component);
  }

  #noteSkipped({ path: skipped, by }: Tree["skipped"][number]): void {
    const path = skipped.endsWith("/") ? skipped + SKILL_FILE : skipped;
    if (basename(path) !== SKILL_FILE) return;
    const name = basename(dirname(path));
    const cause = by === "git"
      ? `is left out because git ignores it. Commit it`
      : `is left out by "exclude" in ${CONFIG_FILE}. Narrow that pattern`;
    this.#absences.set(
      name,
      () =>
        this.files.at(join(this.root, path)).isAbsent ? undefined : `${path} ${cause}, or add "external: [${name}]".`,
    );
  }

  #addGap(path: string, message: string, name = basename(dirname(path))): void {
    this.#gaps.push({ path, message });
    this.#absences.set(name, () => message);
  }
}
