import * as fc from "fast-check";
import { holds, skillText } from "../support/arbitraries.ts";
import { deepEqual } from "../support/assert.ts";
import { folderWith, json, skillFiles } from "../support/library.ts";

const NAMES = ["pack-bag", "load-van", "lock-up"];
const name = fc.constantFrom(...NAMES, "pack-bog", "lost-one", "kit:load-van", "van");
const line = fc.tuple(
  fc.constantFrom(
    "Run the `%` skill.",
    "Never call /%.",
    "| `%` | Does it |",
    "See %.",
    'Skill("%")',
    "Read `%/a.md`.",
  ),
  name,
).map(([form, each]) => form.replace("%", each));
const text = fc.array(fc.oneof(line, line, skillText), { maxLength: 4 }).map((parts) => parts.join("\n\n"));

// A default run reads fewer documents than one with hints.
Deno.test("asking for hints changes no error and no warning", () =>
  holds(
    fc.asyncProperty(fc.array(text, { minLength: 6, maxLength: 6 }), async (texts) => {
      const root = folderWith({
        ...skillFiles(Object.fromEntries(NAMES.map((each, at) => [each, texts[at]]))),
        "skills/pack-bag/notes.md": texts[3],
        "README.md": texts[4],
        "docs/01-trip.md": texts[5],
      });
      const [plain, whole] = [await json(root, "lint"), await json(root, "lint", "--hints")];
      deepEqual(plain.problems, whole.problems.filter(({ severity }) => severity !== "hint"));
    }),
    150,
  ));
