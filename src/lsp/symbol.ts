import type * as lsp from "vscode-languageserver";
import { unlessBlocked } from "../blocked.ts";
import { plainTypography } from "../markdown/typography.ts";
import { NAME, spell, splitPrefix } from "../names.ts";
import { ReferenceIndex } from "../references/index.ts";
import { ProseCache } from "../references/prose_cache.ts";
import type { Reference } from "../references/reference.ts";
import { stopOf } from "../references/routes.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import { operandOf } from "../workspace/operand.ts";
import type { ProjectFile } from "./project_file.ts";

/** A word that means a skill, command, agent or task, or one segment of a path. */
export interface Meaning {
  reference: Reference;
  /** Without any plugin prefix. */
  range: lsp.Range;
  /** What `refs` and `rename` would be given for it. */
  operand: string;
  component?: Component;
  /** The file or folder that the segment stands for. */
  path?: string;
}

const WORD = new RegExp(`(?:${NAME}:)*${NAME}`, "g");

/** What the text at a position means, if it means a component or a file, or is taken for a missing component. */
export function symbolAt(file: ProjectFile, position: lsp.Position): Meaning | undefined {
  const { inventory } = file.linter;
  const document = inventory.documentAt(file.path) ?? inventory.callerAt(file.path);
  const offset = file.positions().offset(position);
  const name = document && nameAt(file, document, offset);
  return name?.component
    ? name
    : document && (segmentAt(file, document, offset) ?? taskAt(file, document, offset) ?? name);
}

function segmentAt(file: ProjectFile, document: Document, offset: number): Meaning | undefined {
  const { inventory, index } = file.linter;
  const reference = unlessBlocked(() => index.pathsIn(document))?.find(({ start, end, target }) =>
    target.kind === "file" && start <= offset && offset <= end
  );
  if (!reference) return undefined;
  const [text, route] = [reference.written.name.replace(/\/$/, ""), reference.target.route!];
  // On a variable or on `../`, it is the path as a whole that is meant.
  const own = `${text}/`.indexOf("/", Math.min(offset - reference.start, text.length));
  const end = own <= route.offset || /(?:^|\/)\.{0,2}$/.test(text.slice(0, own)) ? text.length : own;
  const [start, path] = [text.lastIndexOf("/", end - 1) + 1, inventory.realPathOf(stopOf(text, end, route))];
  if (!path || /^\.{0,2}$/.test(text.slice(start, end))) return undefined;
  const range = file.positions().between(reference.start + start, reference.start + end);
  return { reference, range, operand: `./${path}`, path };
}

function taskAt(file: ProjectFile, document: Document, offset: number): Meaning | undefined {
  const reference = unlessBlocked(() => file.linter.index.in(document))
    ?.find(({ start, end, target }) => target.kind === "task" && start <= offset && offset <= end);
  return reference &&
    { reference, range: file.positions().between(reference.start, reference.end), operand: reference.written.name };
}

function nameAt(file: ProjectFile, document: Document, offset: number): Meaning | undefined {
  const { inventory } = file.linter;
  const { source } = file.positions();
  const line = source.lineAround(offset);
  const word = [...plainTypography(source.slice(line)).matchAll(WORD)]
    .findLast(({ index, 0: text }) => line.start + index <= offset + 1 && offset <= line.start + index + text.length);
  if (!word) return undefined;

  const { name } = splitPrefix(word[0]);
  const end = line.start + word.index + word[0].length;
  const index = new ReferenceIndex(new ProseCache(inventory.workspace, { explain: true }), inventory);
  const reference = index.at(document, name, end);
  if (!reference) return undefined;
  const component = reference.target.onDisk ?? reference.target.component;
  const isAmbiguous = component &&
    operandOf(name, inventory).components.some((other) =>
      other.kind !== component.kind || other.prefixes[0] !== component.prefixes[0]
    );
  const isAliased = reference.target.provider === "alias";
  const operand = isAmbiguous
    ? homeOf(component)
    : component
    ? spell(isAliased ? reference.written : { name })
    : spell(reference.written);
  return { reference, range: file.positions().between(end - name.length, end), operand, component };
}
