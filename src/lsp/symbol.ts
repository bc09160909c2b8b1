import type * as lsp from "vscode-languageserver";
import { occurrencesIn } from "../analysis/occurrences.ts";
import { type Reference, referencesOf } from "../analysis/references.ts";
import { componentsNamed, soughtIn } from "../analysis/uses.ts";
import { Blocked, orBlocked } from "../blocked.ts";
import type { Span } from "../markdown/source.ts";
import { plainTypography } from "../markdown/typography.ts";
import { NAME, spell, splitPrefix } from "../names.ts";
import { type Component, homeOf } from "../workspace/document.ts";
import type { ProjectFile } from "./project_file.ts";

/** A word that means a skill, command or agent. Its span leaves out any plugin prefix. */
export interface SkillSymbol extends Span {
  /** What `refs` and `rename` would be given for it. */
  operand: string;
  component?: Component;
  /** Absent in a manifest, a title, a path or the like. */
  reference?: Reference;
}

const WORD = new RegExp(`(?:${NAME}:)*${NAME}`, "g");

/** What the word at a position means, if it means a component or is taken for a missing one. */
export function symbolAt(file: ProjectFile, position: lsp.Position): SkillSymbol | undefined {
  const { inventory } = file.linter;
  const { workspace } = inventory;
  const document = inventory.documentAt(file.path);
  const { source } = file.positions();
  const offset = file.positions().offset(position);
  const line = source.lineAround(offset);
  const word = [...plainTypography(source.slice(line)).matchAll(WORD)]
    .findLast(({ index, 0: text }) => line.start + index <= offset + 1 && offset <= line.start + index + text.length);
  if (!document || !word) return undefined;

  const written = splitPrefix(word[0]);
  const end = line.start + word.index + word[0].length;
  const isProse = document.kind !== "manifest";
  const read = orBlocked(() =>
    isProse ? referencesOf(workspace, document, { explain: true }, (ask) => ask(workspace)) : []
  );
  const reference = read instanceof Blocked
    ? undefined
    : read.find(({ location }) => source.offset(location.range.end) === end);
  const namesakes = componentsNamed(written.name, inventory);
  const component = reference?.component ?? workspace.resolve(written, document).component ?? namesakes[0];
  const isMeant = (meant: Component): boolean =>
    occurrencesIn(document, soughtIn(inventory, written.name, [meant]), inventory).some((each) =>
      each.end === end && each.isSure
    );
  if (!reference && !(component && isMeant(component))) return undefined;
  const isAmbiguous = component &&
    namesakes.some((other) => other.kind === component.kind && other.prefixes[0] !== component.prefixes[0]);
  const operand = isAmbiguous ? homeOf(component) : component ? written.name : spell(written);
  return { start: end - written.name.length, end, operand, component, reference };
}
