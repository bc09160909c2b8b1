/** The binary's whole authority. A test runs a write under exactly these flags. */
export const PERMISSION_FLAGS = [
  "--allow-read",
  "--no-prompt",
  "--deny-write",
  "--deny-net",
  "--deny-env",
  "--deny-run",
  "--deny-sys",
  "--deny-ffi",
];

/** Under these, `deno run` takes nothing from the user's repository or from the network. */
export const ISOLATION_FLAGS = ["--no-config", "--no-lock", "--no-npm", "--no-remote"];

/** Deno 2 would otherwise write compiled code to disk, whatever the permissions. Deno 1 has no such flag. */
export const NO_CODE_CACHE = "--no-code-cache";

/**
 * A check runs nearly all of its code once, so compiling it in one go is faster than function by function. In a long run
 * the optimizing compiler takes a third of the CPU time from the second thread, so it is given less to do. A small
 * young generation saves 35 MB and costs no time. On Deno 2
 * any such flag costs more than it gains, since it voids the runtime's own compiled code.
 */
export const OFFLINE_ENGINE_FLAGS = [
  "--v8-flags=--no-lazy,--no-regexp-tier-up,--no-turbo-inlining,--invocation-count-for-turbofan=15000," +
  "--max-semi-space-size=4",
];
