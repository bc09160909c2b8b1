import { Blocked } from "../blocked.ts";
import { join } from "../deps/path.ts";
import { LIMITS } from "../limits.ts";
import { compareText } from "../names.ts";
import { lazy } from "../values.ts";
import { type Catalog, type Gap, isAgentFile, type Skill, wrongCaseAdvice } from "./catalog.ts";
import type { Files } from "./files.ts";
import { indexEntries } from "./index_entries.ts";
import { CONFIG_FILE, INDEX_FILE, indexedPath, SKILL_FILE } from "./layout.ts";
import { pluginNamesAt } from "./plugins.ts";

const DISCOVER_ADVICE =
  `Pass --discover, or put "discover: true" in ${CONFIG_FILE}, to take every SKILL.md under the root as the catalog.`;
const DEEPEST_CATEGORY = 3;

/** The names that `skills/INDEX.md` lists and that are on disk. It looks for a skill only when asked for it. */
export class IndexedCatalog implements Catalog {
  readonly isIndexed = true;
  /** Each listed name, with its line. */
  readonly names: Map<string, number>;
  readonly #text: string;
  readonly #ignoresCase = lazy(() => this.files.at(join(this.root, "skills/iNDEX.MD")).kind !== "none");
  readonly #plugins = lazy(() => pluginNamesAt(this.files, this.root));

  constructor(private readonly files: Files, private readonly root: string) {
    const index = files.at(join(root, INDEX_FILE));
    if (index.kind === "none" && !index.failure) {
      throw new Blocked(`There is no ${INDEX_FILE} at the root.`, DISCOVER_ADVICE);
    }
    this.#text = files.text(index.path, INDEX_FILE, LIMITS.indexBytes);
    this.names = indexEntries(this.#text);
    if (this.names.size === 0) {
      throw new Blocked(`${INDEX_FILE} lists no skill. List each as in "- [name](name/SKILL.md)".`, DISCOVER_ADVICE);
    }
  }

  fingerprint(): string {
    return [this.#text, ...this.#plugins()].join("\0");
  }

  find(name: string): Skill[] {
    if (!this.names.has(name) || !this.isOnDisk(name)) return [];
    const plugins = this.#plugins;
    return [{
      name,
      path: indexedPath(name),
      get plugins(): string[] {
        return plugins();
      },
    }];
  }

  skills(): Skill[] {
    return [...this.names.keys()].flatMap((name) => this.find(name)).sort((a, b) => compareText(a.path, b.path));
  }

  gaps(): Gap[] {
    return [...this.names.keys()].filter((name) => !this.isOnDisk(name))
      .map((name) => ({ path: indexedPath(name), sentences: [this.explainAbsence(name)!] }));
  }

  hasPlugin(name: string): boolean {
    return this.#plugins().includes(name);
  }

  agentPaths(): string[] {
    return ["agents", ".claude/agents"].flatMap((folder) =>
      this.#entries(folder).filter(isAgentFile).map((name) => `${folder}/${name}`)
    );
  }

  hasAgent(name: string): boolean {
    return this.agentPaths().some((path) => path.endsWith(`/${name}.md`));
  }

  isOnDisk(name: string): boolean {
    const folder = join(this.root, "skills", name);
    if (this.files.at(join(folder, SKILL_FILE)).kind !== "file") return false;
    // Listing folders is slow, and needless where the file system is seen to mind letter case.
    return !this.#ignoresCase() ||
      (this.#entries("skills").includes(name) && this.#entries(`skills/${name}`).includes(SKILL_FILE));
  }

  /** The entries of `skills/` that the index does not list. */
  unlisted(): string[] {
    return this.#entries("skills").filter((name) => !this.names.has(name));
  }

  explainAbsence(name: string): string | undefined {
    const path = indexedPath(name);
    if (this.isOnDisk(name)) return `${path} is on disk, but ${INDEX_FILE} does not list ${name}. Add it to the index.`;
    const misnamed = this.#entries(`skills/${name}`).find((file) => file !== SKILL_FILE && /^skill\.md$/i.test(file));
    if (misnamed) return wrongCaseAdvice(`skills/${name}/${misnamed}`);
    const unlisted = this.unlisted();
    const miscased = unlisted.find((folder) => folder !== name && folder.toLowerCase() === name);
    if (miscased) return `The folder skills/${miscased} must be named ${name}, in that letter case. Rename it.`;
    const nested = this.#findNested(name, unlisted.map((folder) => `skills/${folder}`));
    if (nested) {
      return `${name} is in a nested folder, ${nested}, where an index cannot list it. Move it to skills/${name}, or pass --discover.`;
    }
    if (!this.names.has(name)) return undefined;
    const { kind, failure } = this.files.at(join(this.root, path));
    const fault = failure ? `cannot be read: ${failure}` : {
      none: "is not on disk",
      file: `cannot be read: ${this.files.at(join(this.root, "skills", name)).failure ?? "its letter case differs"}`,
      folder: "is a folder, not a file",
      special: "is a named pipe, socket or device, not a regular file",
    }[kind];
    return `${INDEX_FILE} lists ${name}, but ${path} ${fault}. Restore the skill, or remove its entry and what refers to it.`;
  }

  #findNested(name: string, folders: string[]): string | undefined {
    for (let depth = 0; depth < DEEPEST_CATEGORY; depth++) {
      const children = folders.slice(0, 200).flatMap((folder) =>
        this.#entries(folder).map((entry) => `${folder}/${entry}`)
      );
      const found = children.find((child) => child.endsWith(`/${name}`) && this.#entries(child).includes(SKILL_FILE));
      if (found) return found;
      folders = children.filter((child) => !/\.\w+$/.test(child));
    }
    return undefined;
  }

  #entries(folder: string): string[] {
    return this.files.at(join(this.root, folder)).entries().map(({ name }) => name);
  }
}
