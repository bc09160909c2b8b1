const CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J";

/** A whole screen of watch mode on a terminal. */
export function watchScreen(body: string): string {
  const time = new Date().toTimeString().slice(0, 8);
  return `${CLEAR_SCREEN}Watching for changes. Ctrl-C stops.\n\n${body}\nLast check at ${time}.\n`;
}
