import { asMarkdownText, escapeUnsafe } from "../../report/safe_text.ts";
import { plural } from "../../values.ts";
import type { Collection } from "./collection.ts";
import type { Digest } from "./digest.ts";

const MOST_NAMES = 12;

/** One skill. */
export function digestAsMarkdown(digest: Digest): string {
  const { steps = [], more_steps: more, invocation, try_it: example } = digest;
  const prerequisites = digest.prerequisites.join(", ") || "none";
  return join([
    [`# ${asMarkdownText(digest.name)}`],
    digest.key_sentence ? [`> ${asMarkdownText(digest.key_sentence)}`] : [],
    ...section("When", bullets([...digest.when ?? [], ...invocation ? [`Invoke: \`${invocation}\``] : []])),
    ...section("Steps", [
      ...steps.map((step, index) => `${index + 1}. ${asMarkdownText(step)}`),
      ...more ? ["", `(${plural(more, "more step")})`] : [],
    ]),
    ...section("Watch Out", bullets(digest.watch_out)),
    ...section("Tips", bullets(digest.tips)),
    ...section("Setup", bullets(digest.setup)),
    ...section("Try It", example ? fenced(example) : []),
    ...section("Related", bullets(relations(digest))),
    [asMarkdownText(`Type: ${digest.type} · Complexity: ${digest.complexity} · Prerequisites: ${prerequisites}`)],
  ]);
}

/** Two skills side by side. */
export function comparisonAsMarkdown(first: Digest, second: Digest): string {
  const rows: [string, (digest: Digest) => string | undefined][] = [
    ["What", (digest) => digest.key_sentence],
    ["When", (digest) => digest.when?.join("; ")],
    ["Type", (digest) => digest.type],
    ["Complexity", (digest) => `${digest.complexity} (${plural(digest.lines, "line")})`],
    ["Steps", ({ steps, more_steps: more = 0 }) => steps && String(steps.length + more)],
    ["Prerequisites", (digest) => digest.prerequisites.join(", ")],
    ["Watch out", (digest) => digest.watch_out?.[0]],
    ["Related", (digest) => relations(digest).join("; ")],
  ];
  const cells = rows.map(([label, read]) => [label, read(first) ?? "", read(second) ?? ""]).filter(([, a, b]) =>
    a || b
  );
  return join([
    [asMarkdownText(`# ${first.name} and ${second.name}`)],
    table([["", first.name, second.name], ...cells]),
  ]);
}

/** The whole library. */
export function collectionAsMarkdown({ skills, common_paths: paths, standalone }: Collection): string {
  const rows = skills.map(({ name, type, complexity, key_sentence }) => [name, type, complexity, key_sentence]);
  return join([
    [`# ${plural(skills.length, "skill")}`],
    table([["Skill", "Type", "Complexity", "What it does"], ...rows]),
    ...section("Common Paths", bullets(paths.map((path) => path.join(" → ")))),
    ...section("Standalone", bullets(standalone.length > 0 ? [standalone.join(", ")] : [])),
  ]);
}

function relations({ related = {} }: Digest): string[] {
  return Object.entries(related).map(([relation, names]) => {
    const rest = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
    return `${relation[0]!.toUpperCase()}${relation.slice(1).replace("_", " ")}: ${
      names.slice(0, MOST_NAMES).join(", ")
    }${rest}`;
  });
}

function section(title: string, lines: string[]): string[][] {
  return lines.length > 0 ? [[`## ◆ ${title}`], lines] : [];
}

function bullets(items: string[] = []): string[] {
  return items.map((item) => `- ${asMarkdownText(item)}`);
}

/** The fence is longer than any inside it, and no line can pass for a CI runner's command. */
function fenced(code: string): string[] {
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return [fence, escapeUnsafe(code).replace(/^([ \t]*):(?=:)/gm, "$1\\u003a"), fence];
}

function table([head, ...rows]: string[][]): string[] {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => asMarkdownText(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head!), line(head!.map(() => "---")), ...rows.map(line)];
}

function join(blocks: string[][]): string {
  return blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n") + "\n";
}
