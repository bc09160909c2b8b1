// deno task pages: writes the parts of the docs that come from the source.
import { rulesPage } from "./rules_page.ts";
import { textOutputSvg } from "./terminal_svg.ts";

await Deno.writeTextFile("docs/text-output.svg", await textOutputSvg());
await Deno.writeTextFile("docs/rules.md", rulesPage());
