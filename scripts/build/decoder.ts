// Bundled apart from the program, and for browsers: see `bundle` in binary.ts.
export { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
