// The fixes that rewrite the text of a problem.
import { spell, splitPrefix } from "../../names.ts";
import type { Problem } from "../../rules/problem.ts";
import type { Document } from "../../workspace/document.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Abilities } from "../abilities.ts";
import { type ProjectFile, workspaceEdit } from "../project_file.ts";
import { nearPaths } from "./near_paths.ts";
import { MISSING_SKILL_CODES, type QuickFix } from "./quick_fix.ts";

const MOST_GUESSES = 3;
const NEAR_SKILL_CODES = [...MISSING_SKILL_CODES, "wrong-prefix", "dead-setting"];
const DEAD_PATH_CODES = ["dead-link", "missing-script", "dead-entry"];

interface Guess {
  text: string;
  isPreferred?: boolean;
}

/** The certain fix, or else what may have been meant. */
export function corrections(file: ProjectFile, problem: Problem, abilities: Abilities): QuickFix[] {
  const { fix, range, quote } = problem;
  const positions = file.positions();
  const writing = ({ text, isPreferred }: Guess, place = range!): QuickFix => ({
    title: `Write ${text}`,
    edit: workspaceEdit([file.edit([{ range: positions.range(place), newText: text }])], abilities),
    isPreferred,
  });
  // A problem between documents keeps its old place until typing pauses.
  const { source } = positions;
  const standing = source.text.slice(source.offset(range!.start), source.offset(range!.end));
  if (!quote || standing !== quote.text.slice(quote.marked.start, quote.marked.end)) return [];
  if (fix) return [writing({ text: fix.text, isPreferred: true }, fix.range)];
  return guessesAt(file, problem).slice(0, MOST_GUESSES).map((guess) => writing(guess));
}

function guessesAt({ linter: { inventory }, path }: ProjectFile, problem: Problem): Guess[] {
  const { code, guess, reference } = problem;
  const document = inventory.documentAt(path);
  if (guess) return [{ text: guess }];
  if (!document) return [];
  if (DEAD_PATH_CODES.includes(code) && reference?.means === "path") {
    return nearPaths(reference, { document, inventory }).map((text) => ({ text }));
  }
  return NEAR_SKILL_CODES.includes(code) ? nearSkills(problem, document, inventory.workspace) : [];
}

function nearSkills({ code, target }: Problem, document: Document, workspace: Workspace): Guess[] {
  const { name, plugin } = splitPrefix(target!);
  const near = code === "wrong-prefix" ? [{ name, likeness: 0 }] : workspace.namesNear(name);
  return near.flatMap(({ name, likeness }) => {
    const { component } = workspace.resolve({ name }, document);
    if (!component || component.path === document.owner?.path) return [];
    const prefix = plugin && (component.prefixes.includes(plugin) ? plugin : component.prefixes[0] ?? plugin);
    return [{ text: spell({ name, plugin: prefix }), isPreferred: likeness === 1 }];
  });
}
