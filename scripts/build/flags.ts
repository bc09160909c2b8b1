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
