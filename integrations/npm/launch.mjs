#!/usr/bin/env node
// @ts-check
// The npm package's command: starts the bundle on the package's own Deno, as the binary would run it.
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** @param {string} path */
const inPackage = (path) => fileURLToPath(new URL(`../../dist/package/${path}`, import.meta.url));

/** @param {string} cause @returns {never} */
function fail(cause) {
  console.error(`skill-composition: ${cause}`);
  process.exit(2);
}

/** The package `deno` has an install script, and its command passes on no signals. So its binaries are used directly. */
function findDeno() {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  const file = platform === "win32" ? "deno.exe" : "deno";
  // A global install from a git address has its own: see `undoGlobalLink`.
  if (existsSync(inPackage(`../../${file}`))) return inPackage(`../../${file}`);
  try {
    return createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch {
    fail(`${name} is not installed. Install again with optional dependencies, on macOS, Windows or Linux with glibc.`);
  }
}

/** @returns {{ flags: string[], importMap: string, faultsFound: number }} */
function readSettings() {
  try {
    return JSON.parse(readFileSync(inPackage("launch.json"), "utf8"));
  } catch {
    fail("the program was not built. An install from a git address must be allowed to run its prepare script.");
  }
}

process.on("uncaughtException", ({ message }) => fail(`Deno cannot be started: ${message}`));
const { flags, importMap, faultsFound } = readSettings();
// Some of these would have Deno write files, open connections or ask another program for permissions.
const inherited = Object.entries(process.env).filter(([name]) => !/^(?:DENO|NODE|OTEL)_/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  DENO_NO_PACKAGE_JSON: "1",
  DENO_NO_UPDATE_CHECK: "1",
  // No folder can be made below a file, so Deno keeps its caches in memory.
  DENO_DIR: inPackage("launch.json/none"),
};
const program = [`--import-map=${inPackage(importMap)}`, `--preload=${inPackage("start.js")}`, inPackage("main.js")];
const args = ["run", ...flags, ...program, ...process.argv.slice(2)];
// Listening comes first, so that no signal ends this process and leaves Deno running.
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
const child = spawn(findDeno(), args, { env, stdio: "inherit" });
child.on("exit", (code, signal) => {
  if (!signal) process.exit(code === 0 ? 0 : code === faultsFound ? 1 : 2);
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
