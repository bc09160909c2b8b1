import { orBlocked } from "../blocked.ts";
import { basename, join } from "../deps/path.ts";
import { LIMITS } from "../limits.ts";
import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { plainTypography } from "../markdown/source.ts";
import { compareText, isName, splitPrefix } from "../names.ts";
import { remember } from "../values.ts";
import { type Catalog, type Gap, isAgentFile, type Skill, wrongCaseAdvice } from "./catalog.ts";
import type { Files } from "./files.ts";
import { CONFIG_FILE, SKILL_FILE } from "./layout.ts";
import type { Probe } from "./probe.ts";
import { type Folder, walk } from "./walk.ts";

/** Watch mode rebuilds the catalog on each save, and need not decode the files that did not change. */
const declaredNames = new WeakMap<Probe, string>();

/** Every `SKILL.md` and command under the root. */
export class DiscoveredCatalog implements Catalog {
  readonly isIndexed = false;
  readonly names = new Map<string, Skill[]>();
  readonly #skills = new Map<Folder, Skill>();
  readonly #plugins = new Set<string>();
  readonly #agentPaths: string[] = [];
  readonly #agents = new Set<string>();
  readonly #gaps: Gap[] = [];
  readonly #absences = new Map<string, string>();

  constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly isExcluded: (path: string) => boolean,
  ) {
    for (const folder of walk(files, root)) {
      for (const plugin of folder.plugins) this.#plugins.add(plugin);
      const name = basename(folder.prefix || root);
      const original = folder.sameAs && this.#skills.get(folder.sameAs);
      if (original) this.#register(name, original);
      if (folder.failure) {
        this.#addGap(
          folder.prefix.slice(0, -1) || ".",
          `The folder ${folder.prefix || "at the root"} cannot be read: ${folder.failure}.`,
        );
      }
      if (name === SKILL_FILE) {
        this.#addGap(folder.prefix.slice(0, -1), `${folder.prefix.slice(0, -1)} is a folder, not a file.`);
      }
      for (const file of folder.fileNames) this.#addFile(folder, name, file);
    }
  }

  fingerprint(): string {
    return JSON.stringify([[...this.names], [...this.#plugins], [...this.#agents], [...this.#absences]]);
  }

  find(name: string): readonly Skill[] {
    return this.names.get(name) ?? [];
  }

  skills(): Skill[] {
    return [...this.#skills.values()].sort((a, b) => compareText(a.path, b.path));
  }

  gaps(): Gap[] {
    return this.#gaps;
  }

  hasPlugin(name: string): boolean {
    return this.#plugins.has(name);
  }

  agentPaths(): string[] {
    return this.#agentPaths.toSorted();
  }

  hasAgent(name: string): boolean {
    return this.#agents.has(name);
  }

  explainAbsence(name: string): string | undefined {
    return this.#absences.get(name);
  }

  #addFile(folder: Folder, folderName: string, file: string): void {
    const path = folder.prefix + file;
    if (file === SKILL_FILE) return this.#addSkill(folder, folderName, path);
    if (/^skill\.md$/i.test(file)) this.#absences.set(folderName, wrongCaseAdvice(path));
    if (!isAgentFile(file) || this.isExcluded(path)) return;
    const name = file.slice(0, -".md".length);
    const place = /(?:^|\/)(agents|commands)\/(?:([^/]+)\/)?$/.exec(folder.prefix);
    if (place?.[1] === "commands") {
      // Hosts call `commands/git/sync.md` by `/git:sync`.
      this.#register(name, {
        name,
        path,
        plugins: place[2] ? [...folder.plugins, place[2]] : folder.plugins,
        isCommand: true,
      });
    } else if (place && !folder.fileNames.includes(SKILL_FILE)) {
      this.#agents.add(name.replace(/\.agent$/, ""));
      if (!place[2]) this.#agentPaths.push(path);
    }
  }

  #addSkill(folder: Folder, name: string, path: string): void {
    if (this.isExcluded(path)) {
      this.#absences.set(
        name,
        `${path} is left out by "exclude" in ${CONFIG_FILE}. Narrow that pattern, or add "external: [${name}]".`,
      );
      return;
    }
    const probe = this.files.at(join(this.root, path));
    const read = (): string | Error => orBlocked(() => this.files.text(probe.path, path, LIMITS.skillBytes));
    if (probe.kind !== "file") return this.#addGap(path, (read() as Error).message, name);
    if (!declaredNames.has(probe)) declaredNames.set(probe, declaredName(read()));
    const declared = splitPrefix(declaredNames.get(probe)!);
    const skill: Skill = {
      name,
      path,
      plugins: declared.plugin ? [...folder.plugins, declared.plugin] : folder.plugins,
    };
    this.#skills.set(folder, skill);
    this.#register(name, skill);
    if (isName(declared.name)) this.#register(declared.name, skill);
  }

  #register(name: string, skill: Skill): void {
    const skills = remember(this.names, name, () => []);
    if (skills.at(-1) !== skill && (skills.length > 16 || !skills.includes(skill))) skills.push(skill);
  }

  #addGap(path: string, sentence: string, name = basename(path)): void {
    if (this.isExcluded(path)) return;
    this.#gaps.push({ path, sentences: [sentence] });
    this.#absences.set(name, sentence);
  }
}

function declaredName(content: string | Error): string {
  if (typeof content !== "string") return "";
  // A slice would keep the whole text in memory.
  return [...plainTypography(fieldWord(content, findFrontmatter(content), "name")).slice(0, 200)].join("");
}
