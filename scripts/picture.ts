// deno task picture: draws the README's picture from a real run.
import { textOutputSvg } from "./terminal_svg.ts";

console.log((await textOutputSvg()).trimEnd());
