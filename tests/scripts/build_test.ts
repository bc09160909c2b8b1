import { assembledKernel, KERNEL_FILE } from "../../scripts/build/kernel.ts";
import { createHash } from "node:crypto";
import { proveBinary } from "../../scripts/build/binary.ts";
import { PERMISSION_FLAGS } from "../../scripts/build/flags.ts";
import { PACKAGE_FILE } from "../../scripts/build/package.ts";
import { runProgram } from "../../scripts/build/process.ts";
import { buildRelease, RELEASE_FILES } from "../../scripts/build/release.ts";
import { join, resolve } from "../../src/system/paths.ts";
import { VERSION } from "../../src/version.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { folderWith } from "../support/library.ts";

const said = (stdout, success = true) => Promise.resolve({ success, stdout, stderr: "" });

/** A compiler that writes its target's name as the binary, and cannot build `failing`. */
function fakeCompiler(calls, failing) {
  return (_program, args) => {
    calls.push(args);
    if (args.includes("--out")) Deno.writeTextFileSync(args.at(-1), "extension");
    if (args[0] === "pack") Deno.writeTextFileSync(join(args.at(-1), PACKAGE_FILE), "package");
    if (args[0] !== "compile") return said(`skill-composition ${VERSION}\n`);
    const target = args[args.indexOf("--target") + 1];
    if (target === failing) return said("error sending request for denort", false);
    Deno.writeTextFileSync(args[args.indexOf("--output") + 1], target);
    return said("");
  };
}

Deno.test("a release has five read-only binaries, the extension, the package, and their sums", async () => {
  const [folder, calls] = [folderWith({ stale: "x" }), []];
  await buildRelease(folder, fakeCompiler(calls));
  const files = { ...RELEASE_FILES, extension: "skill-composition.vsix", package: PACKAGE_FILE };
  const sums = Object.entries(files).map(([target, name]) =>
    `${createHash("sha256").update(target).digest("hex")}  ${name}\n`
  );
  equal(Deno.readTextFileSync(join(folder, "SHA256SUMS")), sums.join(""));
  equal([...Deno.readDirSync(folder)].length, 8);
  const grants = calls.filter(([verb]) => verb === "compile").map((args) =>
    args.filter((arg) => arg.startsWith("--allow") || arg === "--no-code-cache")
  );
  deepEqual(grants, Array(5).fill(["--no-code-cache", "--allow-read"]));
});

Deno.test("a release never falls back to the old runtime", async () => {
  const [folder, calls] = [folderWith(), []];
  await rejects(buildRelease(folder, fakeCompiler(calls, "x86_64-unknown-linux-gnu")), /runtime download/);
  deepEqual([calls.map(([verb]) => verb), [...Deno.readDirSync(folder)]], [["bundle", "bundle", "compile"], []]);
  await rejects(buildRelease(folder, fakeCompiler([]), "1.41.0"), /needs Deno 2/);
});

Deno.test("a binary that is plain Deno is not taken for the program", () =>
  rejects(proveBinary("x", () => said("deno 2.9.6")), /not this program/));

Deno.test("rule 4: under the binary's flags, a write is refused", async () => {
  const folder = folderWith();
  const args = ["run", "--no-config", ...PERMISSION_FLAGS, resolve("tests/support/trespasser.ts")];
  match((await runProgram(Deno.execPath(), args, { cwd: folder })).stdout, /^read allowed, write refused/);
  deepEqual([...Deno.readDirSync(folder)], []);
});

Deno.test("every task that runs the product from source grants read alone", () => {
  const tasks = Object.values(JSON.parse(Deno.readTextFileSync("deno.json")).tasks).filter((task) =>
    /main\.ts|accuracy\.ts/.test(task)
  );
  ok(tasks.length >= 3);
  for (const task of tasks) deepEqual(task.match(/ -A|--allow-\w+/g), ["--allow-read"]);
});

Deno.test("the network's WebAssembly is what its source assembles to", async () => {
  equal(Deno.readTextFileSync(KERNEL_FILE), await assembledKernel());
});

Deno.test("the package, its build and the pre-commit hook agree on the versions", () => {
  const { version, scripts, optionalDependencies } = JSON.parse(Deno.readTextFileSync("package.json"));
  const pins = `${scripts.prepare} ${Deno.readTextFileSync(".pre-commit-hooks.yaml")}`.match(/(?<=deno@)[\d.]+/g);
  deepEqual([version, pins.length, new Set([...pins, ...Object.values(optionalDependencies)]).size], [VERSION, 2, 1]);
});
