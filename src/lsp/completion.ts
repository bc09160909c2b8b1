import type * as lsp from "vscode-languageserver";
import { asPlainText } from "../markdown/markdown.ts";
import { spanAt } from "../markdown/source.ts";
import type { Document } from "../workspace/document.ts";
import { descriptionAt } from "./descriptions.ts";
import type { ProjectFile } from "./project_file.ts";

/** What may stand before a name that is being typed: a call's mark, a backtick, a prefix or the skill tool. */
const OPENING =
  /(?:(?:(?:^|[\s`"'([*|>])[/$]|`|\bSkill\((?:skill[:=] ?)?["']?\/?)(?:([\w-]+(?::[\w-]+)*):)?|(?<![\w:-])([\w-]+(?::[\w-]+)*):)([a-z\d-]*)$/;
const REFERENCE_KIND = 18;

export const COMPLETION_TRIGGERS = ["/", "$", "`", ":", "("];

/** The catalog's names, where the text before a position opens a reference. */
export function completion(file: ProjectFile, { position }: lsp.CompletionParams): lsp.CompletionItem[] {
  const { workspace } = file.linter.inventory;
  const positions = file.positions();
  const offset = positions.offset(position);
  const line = positions.source.lineAround(offset);
  const before = positions.source.text.slice(Math.max(line.start, offset - 400), offset);
  const opening = OPENING.exec(before);
  const closesCode = opening?.[0][0] === "`" && before.slice(0, opening.index).split("`").length % 2 === 0;
  const document = file.linter.inventory.documentAt(file.path);
  if (!opening || closesCode || before.endsWith("``") || !document) return [];
  // In code, a slash or a dollar sign after another word begins a path or a variable, as in `cd /`.
  const head = before.slice(0, opening.index + opening[0].search(/[/$`]|$/));
  const isSigned = !opening[1] && !opening[2] && !opening[0].includes("Skill(");
  if (isSigned && !opensCall(head, offset, positions.source.text, document)) return [];

  const plugin = opening[1] ?? opening[2];
  const rest = /^[a-z\d-]*/.exec(positions.source.text.slice(offset, line.end))![0];
  const range = positions.between(offset - opening[3]!.length, offset + rest.length);
  const items = new Map<string, lsp.CompletionItem>();
  for (const catalog of [workspace.catalog, ...workspace.otherCatalogs]) {
    for (const name of catalog.names.keys()) {
      const component = catalog.find(name).find(({ prefixes }) => !plugin || prefixes.includes(plugin));
      if (!component || items.has(name)) continue;
      const description = catalog === workspace.catalog ? descriptionAt(workspace, component) : "";
      const detail = description || `A ${component.kind}, at ${component.path}`;
      items.set(name, { label: name, kind: REFERENCE_KIND, detail, textEdit: { range, newText: name } });
    }
  }
  return [...items.values()];
}

/** Whether a sign or a backtick that follows `head` on its line may open a skill's name. */
function opensCall(head: string, offset: number, text: string, { path }: Document): boolean {
  if (/\.jsonc?$/.test(path)) return false;
  const { fences, openFences } = asPlainText(text);
  // A fence that is being typed has no end yet.
  const isFenced = spanAt(fences, offset - 1) || openFences.some(({ start }) => start < offset);
  const pieces = head.split("`");
  return isFenced ? head.trim() === "" && text[offset - 1] !== "`" : pieces.length % 2 === 1 || pieces.at(-1) === "";
}
