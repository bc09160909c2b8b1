import type * as lsp from "vscode-languageserver";
import { URI } from "vscode-uri";
import { FileCache } from "../system/file_cache.ts";
import { OverlaySystem } from "../system/overlay.ts";
import { basename, dirname, isWithin, join, portablePath, resolve } from "../system/paths.ts";
import type { System } from "../system/system.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { findRoot } from "../workspace/root.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import { type EditorFiles, ProjectFile } from "./project_file.ts";
import type { Encoding } from "./positions.ts";
import { Project } from "./project.ts";

/** A file that the editor has open. */
interface OpenFile {
  uri: string;
  version: number;
}

/** The repositories of an editor's folders, and the files that it has open in them. */
export class Projects implements EditorFiles {
  encoding: Encoding = "utf-16";
  /** Rises with each text that the editor sends or closes. */
  revision = 0;
  readonly #endingsSent = new Set<string>();
  readonly #overlay: OverlaySystem;
  readonly #byRoot = new Map<string, Project>();
  /** By absolute path, without the links that stay within its repository. */
  readonly #open = new Map<string, OpenFile>();
  /** Those that were taken up for a file outside every folder. */
  readonly #strays = new Set<string>();
  #folders: string[] = [];

  constructor(
    private readonly disk: System,
    private readonly options: WorkspaceOptions,
    private readonly connection: lsp.Connection,
  ) {
    this.#overlay = new OverlaySystem(disk);
  }

  /** Each folder stands for the root that `lint` would find from there, unless it `isRoot`. */
  setFolders(folders: string[], isRoot = false): void {
    const files = new FileCache(this.disk);
    this.#folders = folders.map((folder) => (isRoot ? undefined : findRoot(files, folder)) ?? folder);
    this.#align();
  }

  edit(uri: string, version: number, text: string): void {
    const path = this.#pathOf(uri);
    if (!path) return;
    this.#open.set(path, { uri, version });
    this.#endingsSent.add(endingOf(path));
    this.#overlay.write(path, text);
    if (!this.#ownerOf(path)) this.#adopt(path);
    this.#tell(path);
  }

  close(uri: string): void {
    const path = [...this.#open].find(([, file]) => file.uri === uri)?.[0];
    if (!path) return;
    this.#overlay.close(path);
    this.#tell(path);
    this.#open.delete(path);
  }

  /** The file of a request, once its repository has been read. */
  fileOf(uri: string): Promise<ProjectFile | undefined> {
    return this.#fileAt(this.#pathOf(uri));
  }

  /** The same for a name in a folder, which may be a link, or be yet to come. */
  entryOf(uri: string): Promise<ProjectFile | undefined> {
    const path = pathOfUri(uri);
    return this.#fileAt(path && join(this.#withoutLinks(dirname(path)), basename(path)));
  }

  async #fileAt(path?: string): Promise<ProjectFile | undefined> {
    const project = path ? this.#ownerOf(path) : undefined;
    return await project?.ready() && new ProjectFile(project!, portablePath(project!.root, path!), this);
  }

  closeAll(): void {
    this.#strays.clear();
    this.setFolders([]);
  }

  identify(path: string): lsp.OptionalVersionedTextDocumentIdentifier {
    return this.#open.get(path) ?? this.#open.get(this.#withoutLinks(path)) ??
      { uri: URI.file(path).toString(), version: null };
  }

  hasSentLike(path: string): boolean {
    return this.#endingsSent.has(endingOf(path));
  }

  /** The files as they are at this moment. A project's own cache may lag behind the disk, and does not follow links to open files. */
  presentFiles(): FileCache {
    const overlay = this.#overlay;
    return new FileCache({
      stat: (path) => overlay.stat(path),
      readFile: (path) => overlay.readFile(this.#withoutLinks(path)),
      readFolder: (path) => overlay.readFolder(path),
      realPath: (path) => overlay.realPath(path),
      readLink: (path) => overlay.readLink(path),
    });
  }

  #tell(path: string): void {
    this.revision++;
    for (const project of this.#byRoot.values()) {
      if (isWithin(project.root, path)) project.changed(portablePath(project.root, path));
    }
  }

  #adopt(path: string): void {
    const root = path.endsWith(SKILL_FILE) ? findRoot(new FileCache(this.disk), dirname(path)) : undefined;
    if (root && this.#strays.add(root)) this.#align();
  }

  #align(): void {
    const roots = new Set([...this.#folders, ...this.#strays]);
    for (const [root, project] of this.#byRoot) {
      if (roots.has(root)) continue;
      project.close();
      this.#byRoot.delete(root);
    }
    for (const root of roots) if (!this.#byRoot.has(root)) this.#byRoot.set(root, this.#start(root));
  }

  #start(root: string): Project {
    const project: Project = new Project(this.#overlay, root, this.options, {
      openPaths: () =>
        [...this.#open.keys()].filter((path) => isWithin(root, path)).map((path) => portablePath(root, path)),
      log: (message) => this.connection.console.error(message),
      show: (path, problems) => {
        if (this.#ownerOf(join(root, path)) !== project) return;
        const file = new ProjectFile(project, path, this);
        const diagnostics = problems.map((problem) => file.diagnosticOf(problem));
        this.connection.sendDiagnostics({ uri: file.uri, version: file.version ?? undefined, diagnostics });
      },
    });
    return project;
  }

  /** Where one repository lies in another, the inner speaks for its files. */
  #ownerOf(path: string): Project | undefined {
    return [...this.#byRoot.values()].filter(({ root }) => isWithin(root, path))
      .sort((a, b) => b.root.length - a.root.length)[0];
  }

  #pathOf(uri: string): string | undefined {
    const written = pathOfUri(uri);
    return written && this.#withoutLinks(written);
  }

  #withoutLinks(written: string): string {
    const real = new FileCache(this.disk).at(written).realPath();
    for (const { root } of real ? this.#byRoot.values() : []) {
      const realRoot = this.disk.realPath(root);
      if (realRoot && isWithin(realRoot, real!)) return join(root, portablePath(realRoot, real!));
    }
    return written;
  }
}

/** The path of a `file:` address. */
export function pathOfUri(uri: string): string | undefined {
  return uri.startsWith("file:") ? resolve(URI.parse(uri).fsPath) : undefined;
}

/** A file's extension, or its whole name if it has none. */
function endingOf(path: string): string {
  return basename(path).split(".").at(-1)!;
}
