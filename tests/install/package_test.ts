import { generateLibrary } from "../../scripts/bench/generate.ts";
import { runProgram } from "../../scripts/build/process.ts";
import { resolve } from "../../src/system/paths.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { cli, folderWith } from "../support/library.ts";
import { testLanguageServer } from "../support/lsp_suite.ts";
import { installPackage } from "./support.ts";

const BAKERY = resolve("fixtures/bakery");
const { command, entry } = await installPackage("--ignore-scripts");

/** Runs `test` while the installed copy has another entry, made from the real one. */
async function withEntry(rewrite, test) {
  const real = Deno.readTextFileSync(entry);
  Deno.writeTextFileSync(entry, rewrite(real));
  try {
    await test();
  } finally {
    Deno.writeTextFileSync(entry, real);
  }
}

Deno.test("rule 4: what the package starts can read, and do nothing else", () =>
  withEntry(() => Deno.readTextFileSync("tests/support/trespasser.ts"), async () => {
    const cwd = folderWith({ "deno.json": '{ "permissions": { "default": { "all": true } } }' });
    using server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    // Deno itself would write where these point.
    const env = { HOME: cwd, XDG_CACHE_HOME: cwd, DENO_DIR: cwd, DENO_AUDIT_PERMISSIONS: `${cwd}/audit.log` };
    const { stdout } = await runProgram(command, [String(server.addr.port), "--allow-all"], { cwd, env });
    equal(stdout, "read allowed, write refused, env refused, run refused, net refused\n");
    deepEqual([...Deno.readDirSync(cwd)].map(({ name }) => name), ["deno.json"]);
  }));

Deno.test({
  name: "the package's second thread hands over what it has read",
  ignore: navigator.hardwareConcurrency < 2,
  // The first thread would silently do the work of one that fails, so the second is made to speak.
  fn: () =>
    withEntry((real) =>
      `if ("postMessage" in self) {
        const post = self.postMessage;
        self.postMessage = (batch) => (batch.some(([, reading]) => reading) && console.error("read"), post(batch));
      }\n${real}`, async () => {
      const [cwd, args] = [generateLibrary(folderWith(), 900, 1), ["--all", "--explain"]];
      const { stdout, stderr } = await runProgram(command, args, { cwd });
      match(stderr, /^(?:read\n)+$/);
      equal(stdout, (await cli(cwd, args)).out);
    }),
});

Deno.test("the package draws the graph's page as the source does", async () => {
  const args = ["graph", "--format", "html"];
  deepEqual(await runProgram(command, args, { cwd: BAKERY }), {
    success: true,
    stdout: (await cli(BAKERY, args)).out,
    stderr: "",
  });
});

Deno.test("a program that Deno cannot start ends with 2, and not as if faults were found", () =>
  withEntry(() => 'import "./gone.js";', async () => {
    equal((await new Deno.Command(command, { args: ["lint"], cwd: BAKERY }).output()).code, 2);
  }));

Deno.test({
  name: "a folder that Deno keeps from a program with read permission alone is named as that",
  ignore: Deno.build.os !== "linux",
  async fn() {
    for (const flag of ["--root", "--catalog"]) {
      const { stderr } = await runProgram(command, ["lint", flag, "/dev/shm"], { cwd: BAKERY });
      match(stderr, /\/dev\/shm cannot be read: Deno opens .* Copy/);
    }
  },
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  Deno.test(`${signal} ends the package's Deno, and then its command`, async () => {
    const child = new Deno.Command(command, { args: ["lint", "--watch"], cwd: BAKERY, stdout: "piped" }).spawn();
    const reader = child.stdout.getReader();
    ok((await reader.read()).value);
    child.kill(signal);
    equal((await child.status).signal, signal);
    // The pipe closes only once Deno has ended too.
    while (!(await reader.read()).done);
  });
}

testLanguageServer([command]);
