import { join, resolve } from "../../src/system/paths.ts";
import { deepEqual, equal } from "../support/assert.ts";
import { repositoryWith } from "../support/git.ts";
import { folderWith, indexOf, skill, skillFiles } from "../support/library.ts";
import { runWith } from "./support.ts";

Deno.test("Neovim, set up as the manual says, finds a typo, fixes it, completes, jumps and renames", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Begin.", "fold-shirts": "", "wash-up": "Run `fold-shirts`." }),
    "skills/INDEX.md": indexOf(["pack-bag", "fold-shirts", "wash-up"]),
  });
  const home = folderWith({ "init.lua": /```lua\n([^]*?)```/.exec(Deno.readTextFileSync("docs/lsp.md"))[1] });
  const env = Object.fromEntries(["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, home]));
  const script = resolve("tests/integrations/neovim_session.lua");
  const { code, out, err } = await runWith(
    ["nvim", "--headless", "-u", join(home, "init.lua"), "-l", script],
    root,
    env,
  );
  equal(code, 0, err);
  deepEqual(JSON.parse(out), {
    underlined: "fold-shrits",
    fixed: "😀 Run `fold-shirts`.",
    completed: "Then run /wash-up",
    jumped_to: "skills/fold-shirts/SKILL.md",
  });
  equal(
    Deno.readTextFileSync(join(root, "skills/pack-bag/SKILL.md")),
    skill("pack-bag", "😀 Run `press-shirts`.\nThen run /wash-up"),
  );
  equal(Deno.readTextFileSync(join(root, "skills/press-shirts/SKILL.md")), skill("press-shirts"));
  equal((await runWith(["skill-composition", "lint", "--strict"], root)).code, 0);
});
