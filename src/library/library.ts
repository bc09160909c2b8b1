import { Blocked } from "../blocked.ts";
import { join } from "../deps/path.ts";
import { type NearName, nearNames, type WrittenName } from "../names.ts";
import { lazy, remember } from "../values.ts";
import type { Catalog, Skill } from "./catalog.ts";
import { type Config, readConfig } from "./config.ts";

import type { Files } from "./files.ts";
import { matchesPath } from "./globs.ts";
import { IndexedCatalog } from "./indexed_catalog.ts";
import { INDEX_FILE, proposalPath, PROPOSALS } from "./layout.ts";

/** How to get the catalog: `index` unless the configuration says otherwise, or `either` by whether there is an index. */
export type CatalogChoice = "index" | "discover" | "either";

/** What a written name leads to. */
export interface Resolution {
  skill?: Skill;
  /** A skill of that name in a plugin other than the one written. */
  elsewhere?: Skill;
}

/** A repository's configuration and catalog. */
export class Library {
  readonly #near = new Map<string, NearName[]>();
  readonly #families = lazy(() => countEnds(this.catalog.names.keys()));

  /** Throws `Blocked` if the root, the configuration or the index is unusable. */
  static async open(files: Files, root: string, choice: CatalogChoice): Promise<Library> {
    if (files.at(root).kind !== "folder") throw new Blocked(`The root ${root} is not a folder. Check --root.`);
    const config = await readConfig(files, root);
    const lacksIndex = choice === "either" && files.at(join(root, INDEX_FILE)).kind === "none";
    if (choice !== "discover" && !config.discover && !lacksIndex) {
      return new Library(files, root, config, new IndexedCatalog(files, root));
    }
    const { DiscoveredCatalog } = await import("./discovered_catalog.ts");
    return new Library(files, root, config, new DiscoveredCatalog(files, root, (path) => isExcluded(config, path)));
  }

  private constructor(
    readonly files: Files,
    readonly root: string,
    readonly config: Config,
    readonly catalog: Catalog,
  ) {}

  /** What stands at a path from the root. */
  at(path: string): ReturnType<Files["at"]> {
    return this.files.at(join(this.root, path));
  }

  /** The text at a path from the root. Throws `Blocked` if there is none. */
  text(path: string, limit: number): string {
    return this.files.text(join(this.root, path), path, limit);
  }

  isExcluded(path: string): boolean {
    return isExcluded(this.config, path);
  }

  /** Finds what a name means in the file at `from`. Of several namesakes, the nearest to that file wins. */
  resolve({ name, plugin }: WrittenName, from: string): Resolution {
    const namesakes = this.catalog.find(name);
    const nearest = (skills: readonly Skill[]): Skill | undefined =>
      skills.length < 2 ? skills[0] : skills.reduce((a, b) => closeness(b, from) > closeness(a, from) ? b : a);
    if (!plugin) return { skill: nearest(namesakes) };
    const skill = nearest(namesakes.filter(({ plugins }) => plugins.includes(plugin)));
    if (skill) return { skill };
    const other = nearest(namesakes);
    if (this.catalog.hasPlugin(plugin)) return { elsewhere: other };
    return { skill: other, elsewhere: other?.plugins.length ? other : undefined };
  }

  /** The catalog's names that are near `name`, best first. */
  namesNear(name: string): NearName[] {
    return remember(this.#near, name, () => nearNames(name, this.catalog.names.keys()))
      .filter((near) => this.catalog.find(near.name).length > 0);
  }

  /** Whether several catalog names begin, or end, with the same word as `name`. */
  hasFamilyOf(name: string): boolean {
    return endsOf(name).some((end) => (this.#families().get(end) ?? 0) >= 2);
  }

  hasProposal(name: string): boolean {
    return this.at(PROPOSALS).entries().some((entry) => entry.name === name) &&
      this.at(proposalPath(name)).kind !== "none";
  }

  proposalPaths(): string[] {
    return this.at(PROPOSALS).entries().filter(({ name }) => this.at(proposalPath(name)).kind !== "none")
      .map(({ name }) => proposalPath(name));
  }
}

function isExcluded({ exclude }: Config, path: string): boolean {
  return exclude.some((pattern) => matchesPath(pattern, path));
}

/** Skills come before commands, then the longer the common path the closer. */
function closeness({ path, isCommand }: Skill, from: string): number {
  let shared = 0;
  while (shared < path.length && path[shared] === from[shared]) shared++;
  return isCommand ? -1 / (shared + 1) : shared;
}

function endsOf(name: string): string[] {
  return name.includes("-") ? [name.slice(0, name.indexOf("-") + 1), name.slice(name.lastIndexOf("-"))] : [];
}

function countEnds(names: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) for (const end of endsOf(name)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return counts;
}
