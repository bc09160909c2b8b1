// The two requests that move files: a rename at a position, and a move in the editor's explorer.
import type * as lsp from "vscode-languageserver";
import { Blocked } from "../blocked.ts";
import type { Abilities } from "./abilities.ts";
import type { ProjectFile } from "./project_file.ts";
import { pathOfUri, type Projects } from "./projects.ts";
import { type Operands, operandsAt, renameEdit } from "./rename_edit.ts";

/** Answers them, each against the texts of one moment. */
export class Renames {
  /** The moves of the last rename. An editor asks about those too as it applies them, when their edits are made already. */
  #own = new Set<string>();

  constructor(
    private readonly projects: Projects,
    private readonly abilities: () => Abilities,
    private readonly tell: (message: string) => void,
  ) {}

  /** Throws `Blocked`. */
  async at(file: ProjectFile, params: lsp.RenameParams): Promise<lsp.WorkspaceEdit> {
    const { edit, moves } = await this.#plan(file, [operandsAt(file, params)], false);
    this.#own = new Set(moves.map(keyOf));
    return edit;
  }

  /** The editor moves the files whatever the answer, so a refusal is told, and gives no edit. */
  async beforeMoving({ files }: lsp.RenameFilesParams): Promise<lsp.WorkspaceEdit | null> {
    const moves: [from: ProjectFile, to: ProjectFile][] = [];
    for (const move of files.filter((each) => !this.#own.delete(keyOf(each)))) {
      const [from, to] = [await this.projects.entryOf(move.oldUri), await this.projects.entryOf(move.newUri)];
      if (from?.path && from.project === to?.project && from.project === (moves[0]?.[0] ?? from).project) {
        moves.push([from, to]);
      }
    }
    if (moves.length === 0) return null;
    try {
      return (await this.#plan(moves[0]![0], moves.map(([from, to]) => [`./${from.path}`, `./${to.path}`]), true)).edit;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      this.tell(`The references to ${moves[0]![0].path} are not updated. ${error.message}`);
      return null;
    }
  }

  async #plan(file: ProjectFile, operands: Operands[], isMoving: boolean): ReturnType<typeof renameEdit> {
    const { revision } = this.projects;
    const plan = await renameEdit(file, this.projects.presentFiles(), operands, this.abilities(), isMoving);
    if (revision !== this.projects.revision) throw new Blocked("A file was edited meanwhile. Try again.");
    plan.notes.forEach(this.tell);
    return plan;
  }
}

function keyOf({ oldUri, newUri }: lsp.FileRename): string {
  return `${pathOfUri(oldUri)}\0${pathOfUri(newUri)}`;
}
