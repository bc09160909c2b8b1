import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "./assert.ts";
import { indexOf, libraryOf, skill, write } from "./library.ts";
import { sleep, watching } from "./process.ts";

const PATH = "skills/pack-bag/SKILL.md";
const small = () => libraryOf({ "pack-bag": "Run `fold-shirts`.", "fold-shirts": "", "lock-door": "" });

/** The watch tests, for the program from source and for the binary. */
export function testWatching(command) {
  Deno.test("watch gives one verdict for a write in place, and one for a save by rename", async () => {
    const root = small();
    const errors = await watching(command, root, ["pack-bag"], async ({ next, rest }) => {
      deepEqual((await next()).invokes, ["fold-shirts"]);
      write(root, PATH, skill("pack-bag", "Run `lock-door`."));
      deepEqual((await next()).invokes, ["lock-door"]);
      write(root, `${PATH}~`, skill("pack-bag", "Run `lock-doro`."));
      Deno.renameSync(join(root, `${PATH}~`), join(root, PATH));
      equal((await next()).verdict, "composition_fail");
      deepEqual(await rest(), []);
    });
    equal(errors, "");
  });

  Deno.test("watch prints for new content with the same verdict, and not for the same content", async () => {
    const root = small();
    await watching(command, root, ["pack-bag"], async ({ next, rest }) => {
      const first = await next();
      write(root, PATH, skill("pack-bag", "Run `fold-shirts`."));
      write(root, "skills/lock-door/SKILL.md", skill("lock-door", "Turn the key."));
      deepEqual(await rest(), []);
      write(root, PATH, skill("pack-bag", "Run `fold-shirts`. Be quick."));
      deepEqual(await next(), first);
    });
  });

  Deno.test("watch survives a deleted and re-created folder", async () => {
    const root = small();
    await watching(command, root, ["pack-bag"], async ({ next }) => {
      await next();
      Deno.removeSync(join(root, "skills/pack-bag"), { recursive: true });
      equal((await next()).verdict, "blocked");
      write(root, PATH, skill("pack-bag", "Run `lock-door`."));
      deepEqual((await next()).invokes, ["lock-door"]);
    });
  });

  Deno.test("watch waits for a draft that does not exist yet", async () => {
    const root = small();
    const draft = ".skill-proposals/new-one/SKILL.md";
    await watching(command, root, [draft], async ({ next }) => {
      match((await next()).missing[0], /does not exist/);
      write(root, draft, skill("new-one", "Run `lock-door`."));
      equal((await next()).verdict, "composition_ok");
    });
  });

  Deno.test("watch follows the index, the catalog and the configuration", async () => {
    const root = small();
    await watching(command, root, ["pack-bag"], async ({ next }) => {
      await next();
      write(root, "skills/INDEX.md", indexOf(["pack-bag"]));
      match((await next()).findings[0].remedy, /does not list/);
      Deno.removeSync(join(root, "skills/fold-shirts"), { recursive: true });
      match((await next()).findings[0].remedy, /No skill is named/);
      write(root, "skill-composition.yaml", "external: [fold-shirts]");
      equal((await next()).verdict, "composition_ok");
    });
  });

  Deno.test("watch --all prints only what changed, in a library too large for one round of polling", async () => {
    const names = Array.from({ length: 200 }, (_, i) => `chore-${i}`);
    const root = libraryOf(
      Object.fromEntries(names.map((name) => [name, name === "chore-7" ? "Run `chore-150`." : ""])),
    );
    await watching(command, root, ["--all", "--discover"], async ({ next, rest }) => {
      for (const _ of names) await next();
      write(root, "skills/chore-99/SKILL.md", skill("chore-99", "Run `chore-1`."));
      deepEqual((await next()).invokes, ["chore-1"]);
      Deno.removeSync(join(root, "skills/chore-150"), { recursive: true });
      const pair = [await next(), await next()].map(({ subject, verdict }) => `${subject} ${verdict}`).sort();
      deepEqual(pair, ["skills/chore-150/SKILL.md blocked", "skills/chore-7/SKILL.md composition_fail"]);
      deepEqual(await rest(), []);
    });
  });

  Deno.test("watch ends quietly when its pipe is closed", async () => {
    const root = small();
    const args = [...command.slice(1), "pack-bag", "--root", root, "--watch"];
    const child = new Deno.Command(command[0], { args, stdout: "piped", stderr: "piped" }).spawn();
    const reader = child.stdout.getReader();
    await reader.read();
    await reader.cancel();
    await sleep(100);
    write(root, PATH, skill("pack-bag", "Run `lock-door`."));
    equal(await new Response(child.stderr).text(), "");
    equal((await child.status).code, 0);
  });
}
