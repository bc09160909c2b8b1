import type * as lsp from "vscode-languageserver";
import { unlessBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import type { Linter } from "../linter/linter.ts";
import type { Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import type { Problem } from "../rules/problem.ts";
import type { FileCache } from "../system/file_cache.ts";
import { join } from "../system/paths.ts";
import { lazy, remember } from "../values.ts";
import type { Abilities } from "./abilities.ts";
import { type Encoding, Positions } from "./positions.ts";
import type { Project } from "./project.ts";

const SEVERITIES = { error: 1, warning: 2, hint: 4 } as const;

/** What is known of the editor's files. Paths are absolute. */
export interface EditorFiles {
  encoding: Encoding;
  identify(path: string): lsp.OptionalVersionedTextDocumentIdentifier;
  /** Whether the editor has sent the text of some file with this one's ending, and so would send this one's. */
  hasSentLike(path: string): boolean;
}

/** A file of a project as the editor knows it, for the length of one request. */
export class ProjectFile {
  readonly uri: string;
  /** `null` unless it is open. */
  readonly version: number | null;
  readonly #others = new Map<string, ProjectFile>();

  readonly positions = lazy((): Positions => {
    const text = unlessBlocked(() =>
      this.files.text(join(this.project.root, this.path), this.path, LIMITS.manifestBytes)
    );
    return new Positions(new Source(text ?? ""), this.editor.encoding);
  });

  /** `path` is from the root. */
  constructor(
    readonly project: Project,
    readonly path: string,
    private readonly editor: EditorFiles,
    private readonly files: FileCache = project.files,
  ) {
    ({ uri: this.uri, version: this.version } = editor.identify(join(project.root, path)));
  }

  /** The same file, with its text and that of all others taken from `files`. */
  seenIn(files: FileCache): ProjectFile {
    return new ProjectFile(this.project, this.path, this.editor, files);
  }

  /** Whether its text here is surely the editor's, so that an edit lands where it is meant to. */
  isKnown({ shares }: Abilities): boolean {
    return this.version !== null || shares(this.path) || this.editor.hasSentLike(this.path);
  }

  get linter(): Linter {
    return this.project.linter!;
  }

  /** Another file of the same project. */
  other(path: string): ProjectFile {
    return remember(this.#others, path, () => new ProjectFile(this.project, path, this.editor, this.files));
  }

  locate({ path, range }: Location): lsp.Location {
    const file = this.other(path);
    return { uri: file.uri, range: file.positions().range(range) };
  }

  edit(edits: lsp.TextEdit[]): lsp.TextDocumentEdit & { edits: lsp.TextEdit[] } {
    return { textDocument: { uri: this.uri, version: this.version }, edits };
  }

  diagnosticOf({ range, severity, code, message, related }: Problem): lsp.Diagnostic {
    return {
      range: this.positions().range(range!),
      severity: SEVERITIES[severity],
      code,
      source: "skill-composition",
      message,
      relatedInformation: related && [{ location: this.locate(related), message: related.quote.text }],
    };
  }
}

/** Edits of files, with their versions where the client takes those, and then any moves. */
export function workspaceEdit(
  changes: ReturnType<ProjectFile["edit"]>[],
  { takesDocumentChanges }: Abilities,
  moves: lsp.RenameFile[] = [],
): lsp.WorkspaceEdit {
  return takesDocumentChanges || moves.length > 0
    ? { documentChanges: [...changes, ...moves] }
    : { changes: Object.fromEntries(changes.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}
