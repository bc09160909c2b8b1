import { createHash } from "node:crypto";
import { lazy, memo } from "../../values.ts";
import { decode } from "../decode.ts";
import { basename, dirname, isWithin, join, portablePath, resolve } from "../paths.ts";
import { type FolderEntry, type Stat, type System, SystemError } from "../system.ts";
import { Repository, type TreeEntry } from "./repository.ts";

/** A file or folder of a commit, at its path without links. */
interface Node {
  path: string;
  id?: string;
  bytes?(): Uint8Array;
  isExecutable?: boolean;
  entries?(): Map<string, TreeEntry>;
  /** Whose objects its entries are. */
  repository: Repository;
}

/** Where the working tree stands in: outside the repository, and in a submodule whose old commit is not at hand. */
type Place = Node | { path: string; isOutside: true } | undefined;

/** Without these, the old state would have other names, tasks or documents. Any other file that was not fetched counts as unreadable. */
const IS_NEEDED =
  /(?:^|\/)(?:SKILL\.md|INDEX\.md|(?:plugin|marketplace|package|deno)\.json|skill-composition\.yaml|agents\/.*\.md|CLAUDE\.md|GEMINI\.md|[Mm]akefile|justfile)$/;
const MOST_LINKS = 40;

/** The working tree's files, with those of a repository as a commit has them. Objects are read as they are asked for. */
export class CommitSystem implements System {
  readonly isCommit = true;
  readonly notices: string[] = [];
  readonly gaps: string[] = [];
  #links = 0;

  /** Without a `tree`, the commit is empty. */
  constructor(
    private readonly repository: Repository,
    private readonly top: string,
    private readonly tree?: string,
    private readonly root = top,
  ) {}

  stat(path: string): Stat | undefined {
    return this.#ask(path, "stat", ({ id, bytes, isExecutable }) => ({
      kind: bytes ? "file" : "folder",
      isExecutable,
      get size() {
        return bytes?.().length ?? 0;
      },
      version: "",
      isRecent: false,
      holds: (other) => createHash("sha1").update(`blob ${other.length}\0`).update(other).digest("hex") === id,
    }));
  }

  readFile(path: string): Uint8Array | undefined {
    return this.#ask(path, "readFile", ({ bytes }) => bytes?.());
  }

  readFolder(path: string): FolderEntry[] | undefined {
    return this.#ask(path, "readFolder", ({ entries }) =>
      entries && [...entries()].map(([name, { kind }]) => (
        {
          name,
          isDirectory: kind === "folder" || kind === "submodule",
          isSymlink: kind === "link",
          isInert: kind === "file",
        }
      )));
  }

  realPath(path: string): string | undefined {
    return this.#ask(path, "realPath", (node) => join(this.#realTop(), portablePath(this.top, node.path)));
  }

  readonly #realTop = lazy(() => this.repository.git.system.realPath(this.top)!);

  #ask<T>(
    path: string,
    method: "stat" | "readFile" | "readFolder" | "realPath",
    ofNode: (node: Node) => T,
  ): T | undefined {
    const place = this.#placeAt(path);
    return place && ("isOutside" in place ? this.repository.git.system[method](place.path) as T : ofNode(place));
  }

  readonly #placeAt: (path: string) => Place = memo((path: string): Place => {
    if (path === this.top) return this.#folder(path, this.repository, this.tree);
    if (!path.startsWith(`${this.top}/`) && !isWithin(this.top, path)) return { path, isOutside: true };
    const parent = this.#placeAt(dirname(path));
    const own = parent && join(parent.path, basename(path));
    if (!parent || "isOutside" in parent) return parent && { path: own!, isOutside: true };
    const [entry, { repository }] = [this.#entryOf(parent, path), parent];
    if (entry?.kind === "folder") return this.#folder(own!, repository, entry.id);
    if (entry?.kind === "submodule") return this.#submodule(own!, entry.id);
    const bytes = lazy(() => this.#blob(own!, repository, entry!.id));
    if (entry?.kind !== "link") {
      return entry && { path: own!, repository, id: entry.id, bytes, isExecutable: entry.kind === "program" };
    }
    if (this.#links >= MOST_LINKS) return undefined;
    this.#links++;
    const target = this.#placeAt(resolve(parent.path, decode(bytes())));
    this.#links--;
    return target;
  });

  /** Where git ignores letter case, the root may be given in another case than the commit has. */
  #entryOf({ entries }: Node, path: string): TreeEntry | undefined {
    const [all, name] = [entries?.(), basename(path)];
    if (all?.has(name) || !isWithin(path, this.root) || !this.repository.git.flag("ignorecase")) return all?.get(name);
    return [...all ?? []].find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];
  }

  #folder(path: string, repository: Repository, id?: string): Node {
    return {
      path,
      repository,
      entries: lazy(() => id ? repository.tree(id, portablePath(this.top, path)) : new Map()),
    };
  }

  #blob(path: string, repository: Repository, id: string): Uint8Array {
    const bytes = repository.objects.read(id)?.bytes;
    if (!bytes && IS_NEEDED.test(portablePath(this.top, path))) repository.lacks(id, portablePath(this.top, path));
    if (!bytes) throw new SystemError("git has not fetched it");
    return bytes;
  }

  #submodule(path: string, id: string): Place {
    const { system } = this.repository.git;
    // Git keeps the repository of a submodule that was removed.
    const kept = this.repository.git.pathOf(`modules/${portablePath(this.top, path)}`);
    const inner = system.stat(join(path, ".git"))
      ? new Repository(system, path)
      : !system.stat(path) && system.stat(kept) && new Repository(system, path, kept) || undefined;
    const commit = inner?.commit(id);
    if (commit) return this.#folder(path, inner!, commit.tree);
    const name = portablePath(this.top, path);
    if (!system.stat(path)) {
      this.gaps.push(`The submodule ${name} was removed, and its commit ${id.slice(0, 12)} is not at hand.`);
      return this.#folder(path, this.repository);
    }
    if (inner || this.#isMoved(name, id)) {
      this.notices.push(`the submodule ${name} is not compared: its commit ${id.slice(0, 12)} is not fetched.`);
    }
    return { path, isOutside: true };
  }

  /** Whether `HEAD` has another commit for a submodule. */
  #isMoved(name: string, id: string): boolean {
    const { repository } = this;
    const head = repository.commit(repository.find("HEAD")!)!.tree;
    return name.split("/").reduce<string | undefined>(
      (tree, step) => tree && repository.tree(tree, name).get(step)?.id,
      head,
    ) !== id;
  }
}
