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
