import { insertionFor } from "../../src/lsp/fixes/config_edit.ts";
import { equal } from "../support/assert.ts";

for (
  const [before, after] of [
    ["", "external: [far-away]\n"],
    ["discover: true # why", "discover: true # why\nexternal: [far-away]\n"],
    ["external: [a] # why\n", "external: [far-away, a] # why\n"],
    ["external: []\n", "external: [far-away]\n"],
    ["external: # why\n  # more\n  - a\n", "external: # why\n  - far-away\n  # more\n  - a\n"],
    ["external: ~\n", "external: [far-away]\n"],
    ["external: null # none yet\n", "external: [far-away] # none yet\n"],
    ["external:\n- a\n", "external:\n- far-away\n- a\n"],
    ["external:\nexclude:\n  - a\n", "external: [far-away]\nexclude:\n  - a\n"],
    ["{ external: [a] }\n", undefined],
  ]
) {
  Deno.test(`a name is added to the configuration ${JSON.stringify(before)}`, () => {
    const edit = insertionFor(before, "external", "far-away");
    equal(edit && before.slice(0, edit.offset) + edit.text + before.slice(edit.end ?? edit.offset), after);
  });
}
