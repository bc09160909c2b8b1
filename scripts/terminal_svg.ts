import { run } from "../src/cli/run.ts";
import { DISK } from "../src/system/disk.ts";
import { resolve } from "../src/system/paths.ts";

const COLUMNS = 80;
const CELL = { width: 8.43, height: 19 };
const PADDING = 16;
const COLOURS: Record<string, string> = {
  "1;31": "#ff7b72",
  "1;33": "#e3b341",
  "1;32": "#7ee787",
  "1;34": "#79c0ff",
  "1": "#ffffff",
};

// deno-lint-ignore no-control-regex
const COLOURED = /\x1b\[([\d;]+)m(.*?)\x1b\[0m/g;

/** What the program prints on a colour terminal in the example library. */
async function screenOf(args: string[]): Promise<string> {
  let screen = "";
  const out = { write: (text: string): boolean => Boolean(screen += text), isTerminal: (): boolean => true };
  const err = { write: (): boolean => true, isTerminal: (): boolean => false };
  await run(args, {
    input: () => new Blob().stream(),
    out,
    err,
    system: DISK,
    cwd: () => resolve("fixtures/bakery"),
    allowsColour: true,
    columns: () => COLUMNS,
  });
  return screen;
}

/** The README's picture: a real run, drawn as a terminal shows it. */
export async function textOutputSvg(): Promise<string> {
  const args = ["check", "--all", "--format", "text"];
  const lines = [`$ skill-composition ${args.join(" ")}`, ...(await screenOf(args)).trimEnd().split("\n")];
  const [width, height] = [Math.ceil(COLUMNS * CELL.width) + 2 * PADDING, lines.length * CELL.height + 2 * PADDING];
  const rows = lines.map((line, row) =>
    `<text x="${PADDING}" y="${PADDING + 14 + row * CELL.height}" xml:space="preserve">${spansOf(line)}</text>`
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-size="14" fill="#c9d1d9" ` +
    `font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">`,
    `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}

function spansOf(line: string): string {
  const escaped = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

  return escaped.replace(
    COLOURED,
    (_, code, text) => `<tspan fill="${COLOURS[code]}" font-weight="bold">${text}</tspan>`,
  );
}
