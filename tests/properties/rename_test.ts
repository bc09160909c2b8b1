import * as fc from "fast-check";
import { join } from "../../src/system/paths.ts";
import { holds, skillText } from "../support/arbitraries.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { apply, repositoryWith } from "../support/git.ts";
import { bytesOf, encodeUtf16, indexOf, json, skill } from "../support/library.ts";
import { SKILLS } from "../support/reading.ts";

const encode = (text) => new TextEncoder().encode(text);
const saving = fc.record({
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  form: fc.constantFrom("plain", "plain", "marked", "utf-16", "windows-1252"),
  isCut: fc.boolean(),
}).map(({ lineEnd, form, isCut }) => (whole) => {
  const text = (isCut ? whole.trimEnd() : whole).replaceAll("\n", lineEnd);
  if (form === "windows-1252") return new Uint8Array([...encode(text), 32, 0xe9]);
  return form === "utf-16" ? encodeUtf16(`\ufeff${text}`) : encode(form === "marked" ? `\ufeff${text}` : text);
});

function contentsOf(root, prefix = "") {
  const entries = [...Deno.readDirSync(join(root, prefix))].filter(({ name }) => name !== ".git");
  return Object.assign(
    {},
    ...entries.map(({ name, isDirectory }) =>
      isDirectory
        ? contentsOf(root, `${prefix}${name}/`)
        : { [prefix + name]: Deno.readFileSync(join(root, prefix, name)).toHex() }
    ),
  );
}

Deno.test("after a rename lint has no new problem, and renaming back restores every byte", () =>
  holds(
    fc.asyncProperty(
      fc.array(saving, { minLength: 5, maxLength: 5 }),
      skillText,
      skillText,
      fc.uint8Array(),
      fc.constantFrom("skills", "my kit/é skills"),
      async (save, body, notes, picture, folder) => {
        const link = `${folder.replaceAll(" ", "%20")}/fix-ci/SKILL.md`;
        const root = repositoryWith({
          ...Object.fromEntries(SKILLS.map((name) => [`${folder}/${name}/SKILL.md`, skill(name)])),
          ...folder === "skills" ? { "skills/INDEX.md": save[0](indexOf(SKILLS)) } : {},
          ".claude-plugin/plugin.json": JSON.stringify({
            name: "kit",
            skills: SKILLS.map((name) => `./${folder}/${name}`),
          }),
          [`${folder}/ship-it/SKILL.md`]: save[1](skill("ship-it", `${body}\n\nRun \`fix-ci\`.`)),
          [`${folder}/fix-ci/SKILL.md`]: save[2](skill("fix-ci", "# fix-ci\n\nSee [the notes](<more notes/a b.md>).")),
          [`${folder}/fix-ci/more notes/a b.md`]: save[3](`${notes}\n`),
          [`${folder}/fix-ci/a picture.png`]: new Uint8Array([0, ...picture]),
          "READ ME.md": save[4](`See [fix-ci](${link}).\n`),
        });
        const before = contentsOf(root);
        apply(root, await bytesOf(root, "rename", "fix-ci", "mend-build"));
        ok(`${folder}/mend-build/a picture.png` in contentsOf(root));
        deepEqual((await json(root, "lint", "--since", "HEAD")).problems, []);
        apply(root, await bytesOf(root, "rename", "mend-build", "fix-ci"));
        deepEqual(contentsOf(root), before);
      },
    ),
    40,
  ));
