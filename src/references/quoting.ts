// How a path is written where it stands: encoded in an address, quoted for a shell, or not at all.
import { jsonStringsIn } from "../markdown/json.ts";
import { asPlainText } from "../markdown/markdown.ts";
import { spanAt } from "../markdown/source.ts";
import { isShell } from "../reading/command_lines.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { lazy, parseJson } from "../values.ts";
import { MARKDOWN } from "../workspace/document_kinds.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { LEADING, ODD_CHARACTER } from "./find/paths.ts";
import type { PathReference } from "./reference.ts";

/** What double quotes make harmless in every syntax. A name may not begin or end in a space. */
const QUOTABLE = /^(?!(?:.*\/)? |.* (?:\/|$))[\p{L}\p{N}\p{M}_.@+/ '#&(),;=!~%^-]*$/u;
const ALL_ODD = new RegExp(ODD_CHARACTER, "gu");
/** Text that a shell splits a second time: after `sh -c` or `eval`, or once a variable holds it. */
const SPLIT_AGAIN = /(?:\s-\w*c|\beval)\s+["']|(?:^|\s)\w+=["']?$/;

const outline = (text: string) => ({ ...asPlainText(text), strings: lazy(() => jsonStringsIn(text)) });
const outlines = new WeakMap<CachedPath, ReturnType<typeof outline>>();

/** The text to put in a reference's place so that it is read as the path `wanted`; `undefined` if none is safe there. */
export function quotedPath(wanted: string, reference: PathReference, inventory: Inventory): string | undefined {
  const { syntax, written: { name: old }, location: { path }, start, end, run } = reference;
  // It is the old text's, since a new folder named `$HOME` is no variable.
  const lead = LEADING.exec(old)?.[0] ?? "";
  if (!wanted.startsWith(lead)) return ODD_CHARACTER.test(wanted) ? undefined : wanted;
  const rest = wanted.slice(lead.length);
  // The old text shows which marks do no harm here.
  const isOdd = rest.match(ALL_ODD)?.some((mark) => mark === "%" || !old.slice(lead.length).includes(mark));
  // It would be taken for an option, an import or the home folder.
  if (/^[-+@~]/.test(wanted) && old[0] !== wanted[0]) return quotedPath(`./${wanted}`, reference, inventory);
  if (!isOdd) return wanted;

  const file = inventory.workspace.at(path);
  if (!outlines.has(file)) outlines.set(file, outline(inventory.textOf({ path })));
  const { source, fences, frontmatter, strings } = outlines.get(file)!;
  const line = source.lineAround(start);
  const [before, after] = [
    source.text.slice(Math.max(line.start, start - 2000), start),
    source.slice({ start: end, end: Math.min(line.end, end + 2000) }),
  ];
  if (syntax === "link" || lead.startsWith("http") || /\b(?:href|src)=["']$/.test(before)) return lead + encoded(rest);
  if (syntax === "import" || !QUOTABLE.test(rest)) return undefined;

  if (inventory.documentAt(path)?.kind === "manifest" && /\.jsonc?$/.test(path)) {
    const string = spanAt(strings(), start);
    const [left, ownLead, right] = [source.text.slice(string?.start, start), lead, source.text.slice(end, string?.end)]
      .map((part) => parseJson(`"${part}"`) as string | undefined);
    if (!string || left === undefined || ownLead === undefined || right === undefined) return undefined;
    const text = run?.hasShell
      ? forShell(left, ownLead, rest, right)
      : /\s/.test(left + right)
      ? undefined
      : ownLead + rest;
    return text && JSON.stringify(text).slice(1, -1);
  }
  if (/\.(?:ba)?sh$/.test(path)) return forShell(before, lead, rest, after);
  if (!MARKDOWN.test(path) || start < frontmatter.bodyStart) return undefined;
  const fence = spanAt(fences, start);
  if (fence) return isShell(fence.language) || run ? forShell(before, lead, rest, after) : undefined;
  const [left, right] = [before.split("`"), after.split("`")];
  if (left.length % 2 === 1) {
    return /[\w/]$/.test(before) || /^[\w/*]/.test(after.replace(/^\*\*/, "")) ? undefined : `\`${wanted}\``;
  }
  if (right.length === 1) return undefined;
  return left.at(-1)! + right[0]! === "" && !run ? wanted : forShell(left.at(-1)!, lead, rest, right[0]!);
}

/** With percent codes for the marks that would end an address or change its meaning. */
function encoded(path: string): string {
  return path.replace(
    /%[\da-f]{2}|[^]/giu,
    (mark) =>
      mark.length > 2 || !ODD_CHARACTER.test(mark) ? mark : encodeURIComponent(mark.toWellFormed()).replace(
        /^[!'()*~]$/,
        `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
      ),
  );
}

/** One word of a command. `before` and `after` are the rest of that, and `lead` is a variable or the like. */
function forShell(before: string, lead: string, rest: string, after: string): string | undefined {
  if (SPLIT_AGAIN.test(before)) return undefined;
  const [, mark, quoted] = /^(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|[^"'\\])*(?:(["'])([^]*))?$/.exec(before + lead) ?? [];
  if (!mark) return /^(?:\$[\w{}]+\/)?$/.test(lead) ? `"${lead}${rest}"` : `${lead}"${rest}"`;
  const isAlone = after.includes(mark) && !/\s/.test(quoted + after.split(mark)[0]!);
  return isAlone && !rest.includes(mark) ? lead + rest : undefined;
}
