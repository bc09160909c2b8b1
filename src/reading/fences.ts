import { codeSpansIn } from "../markdown/inlines.ts";
import type { Passage } from "../markdown/passages.ts";
import { linesOf, type Span } from "../markdown/source.ts";
import type { Setting } from "./setting.ts";

/**
 * What a fence is for. `prompt` is prose for a subagent to follow; in a `step`, only calls count; a `pipeline` lists
 * stages with their skills.
 */
export type FenceUse = "example" | "step" | "prompt" | "pipeline";

const SHELLS = new Set(["bash", "sh", "shell", "zsh", "fish", "console", "powershell", "pwsh", "ps1", "bat", "cmd"]);
const PLAIN = new Set(["", "text", "txt", "plaintext", "plain", "prompt", "claude"]);
const SHOWN = new Set([
  "markdown",
  "md",
  "json",
  "jsonc",
  "html",
  "mermaid",
  "dot",
  "graphviz",
  "diff",
  "toml",
  "http",
]);

/** Decides from its language, lead-in and section whether a fence tells or only shows. */
export function useOfFence(text: string, fence: Passage, setting: Setting): FenceUse {
  const { topics, stance, governor, noun } = setting;
  const language = fence.language!;
  const content = text.slice(fence.start, fence.end);
  if (topics.has("example") || stance.isAdvice) return "example";
  if ((PLAIN.has(language) || /^ya?ml$/.test(language)) && /^[ \t]*pipeline:\s/m.test(content)) return "pipeline";
  const isOrdered = governor?.actor === "agent";
  if (topics.has("output") && !isOrdered) return "example";
  const isForHelper = ((noun === "helper" || governor?.seriesNoun === "helper") && fence.leadIn !== undefined) ||
    /^[ \t]*(?:Task|Agent)(?:\(| tool)/m.test(content);
  if (isForHelper && (PLAIN.has(language) || language === "markdown")) return "prompt";
  return SHOWN.has(language) ? "example" : "step";
}

/** Whether a line of this fence that begins with `/name` can be a call and not a path or a pattern. */
export function allowsBareCalls({ language }: Passage): boolean {
  return PLAIN.has(language!) || SHELLS.has(language!);
}

/** The lines between a fence's delimiters, each as a passage without its indentation. */
export function* linesOfFence(text: string, fence: Passage): Generator<Passage> {
  for (const line of linesOf(text, fence)) {
    const content = text.slice(line.start, line.end);
    const lead = /^[\s>]*(?:(?:[-*]|\d+[.)])\s+)?/.exec(content)![0].length;
    if (lead === content.length || /^(?:```|~~~|''')/.test(content.slice(lead))) continue;
    const span: Span = { start: line.start + lead, end: line.start + content.trimEnd().length };
    yield { ...span, kind: "paragraph", inlines: codeSpansIn(text, span) };
  }
}

export function isPlainLanguage({ language }: Passage): boolean {
  return PLAIN.has(language!);
}

export function isShell(language: string): boolean {
  return SHELLS.has(language);
}

/** Whether a fence in this language holds source code or settings, and not prose or a diagram. */
export function isCodeLanguage(language: string): boolean {
  return !PLAIN.has(language) && !["markdown", "md", "mermaid", "dot", "graphviz"].includes(language);
}
