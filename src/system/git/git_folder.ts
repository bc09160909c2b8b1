import { decode } from "../decode.ts";
import { join, resolve } from "../paths.ts";
import { type System, SystemError } from "../system.ts";

/** Git's files cannot be used. Unlike `Blocked`, it is never taken for one document's fault: it ends the run. */
export class GitError extends Error {}

/** What `read` gives of a repository's own files; `undefined` if there is none, or they cannot be used. */
export function askGit<T>(system: System, top: string | undefined, read: (git: GitFolder) => T): T | undefined {
  try {
    return top ? read(new GitFolder(system, top)) : undefined;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
}

/** What each linked worktree has for itself. All else is in the main git folder. */
const OF_WORKTREE = /^(?:[A-Z_]*HEAD$|index$|sharedindex\.|info\/sparse-checkout$|refs\/(?:worktree|bisect)\/)/;

/** The files under `.git`, wherever a linked worktree or a submodule keeps them. Each method throws `GitError`. */
export class GitFolder {
  readonly #own: string;
  readonly #common: string;

  /** `top` is the folder that holds `.git`, unless git's own `folder` is given. */
  constructor(readonly system: System, top: string, folder?: string) {
    this.#own = this.#common = top;
    this.#own = this.#common = resolve(top, folder ?? /^gitdir: *(.+)/.exec(this.text(".git"))?.[1] ?? ".git");
    this.#common = resolve(this.#own, this.text("commondir"));
  }

  pathOf(name: string): string {
    return resolve(OF_WORKTREE.test(name) ? this.#own : this.#common, name);
  }

  bytes(name: string): Uint8Array | undefined {
    return this.attempt(
      name,
      (path) => this.system.stat(path)?.kind === "file" ? this.system.readFile(path) : undefined,
    );
  }

  /** Empty if there is no such file. */
  text(name: string): string {
    return decode(this.bytes(name) ?? new Uint8Array()).trim();
  }

  names(folder: string): string[] {
    return this.attempt(folder, (path) => this.system.readFolder(path))?.map(({ name }) => name) ?? [];
  }

  /** The last value of a key in a section of the configuration, such as `branch "main"`. */
  setting(section: string, key: string): string | undefined {
    const bodies = this.text("config").split(/^\s*\[/m).filter((part) => part.startsWith(`${section}]`));
    return [...bodies.join("\n").matchAll(new RegExp(`^\\s*${key} *= *"?(.*?)"?\\s*$`, "gim"))].at(-1)?.[1];
  }

  /** Whether a key of the section `core` is set to true or to false; `undefined` if it is not set. */
  flag(key: string): boolean | undefined {
    const value = this.setting("core", key);
    return value === undefined ? undefined : !/^(?:false|no|off|0|)(?:\s*[#;].*)?$/i.test(value);
  }

  /** Runs `read` on a file's path, and puts any failure in our own words. */
  attempt<T>(name: string, read: (path: string) => T): T {
    const path = join(this.pathOf(name));
    try {
      return read(path);
    } catch (error) {
      if (error instanceof GitError) throw error;
      if (error instanceof SystemError) throw new GitError(`${path} cannot be read: ${error.message}.`);
      throw new GitError(`${path} is damaged. Run git fsck, or clone the repository again.`);
    }
  }
}
