/** What could drive a terminal, reorder a line, or be taken for a command by a CI runner. */
// deno-lint-ignore no-control-regex
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]|#(?=#\[)/g;

/** Whether `escapeUnsafe` would change the text. */
export function isUnsafe(text: string): boolean {
  return text.search(UNSAFE) >= 0;
}

/** Writes each unsafe character as `\uXXXX`, which JSON and YAML's double quotes read back as the same. */
export function escapeUnsafe(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Text from a file, made fit to show as part of one line. */
export function oneLine(text: string): string {
  return escapeUnsafe(text.replace(/[ \t\n]+/g, " "));
}

/** One line for a Markdown page. Emphasis and code stay; outside code, no tag or image can act. */
export function asMarkdownText(text: string): string {
  const line = oneLine(text);
  // Where backticks are escaped, doubled or in an address, what looks like code may be none.
  const trustsCode = !/\\`|``|\]\([^)]*`/.test(line);
  const escaped = (mark: string): string => mark === "<" ? "&lt;" : mark === "![" ? "&#33;[" : mark;
  return line.replace(trustsCode ? /`[^`]+`|<|!\[/g : /<|!\[/g, escaped);
}
