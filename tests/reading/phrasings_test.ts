import { deepEqual, equal } from "../support/assert.ts";
import { edgesOf, phrasingsIn, read, SKILLS } from "../support/reading.ts";

for (const { name } of Deno.readDirSync("fixtures/phrasings")) {
  Deno.test(`the phrasings of ${name}`, () => {
    const cases = phrasingsIn(`fixtures/phrasings/${name}`).map((phrasing) => ({
      ...phrasing,
      found: edgesOf(phrasing.markdown),
    }));
    equal(cases.length > 20, true);
    deepEqual(cases.filter(({ expected, found }) => expected !== found), []);
  });
}

Deno.test("a hyphenated skill that is run in code marks is still an edge once it is deleted", () => {
  const without = SKILLS.filter((name) => name !== "fix-ci");
  for (const sentence of ["Run `fix-ci`.", "Call the `fix-ci` skill.", "Use /fix-ci.", "Invoke kit:fix-ci."]) {
    equal(edgesOf(sentence, without), "invokes:fix-ci", sentence);
  }
});

for (
  const [reason, markdown] of Object.entries({
    example: "```markdown\nRun `lint`.\n```",
    "own-usage": "# ship-it",
    artifact: "Read the `lint` output.",
    "advice-to-user": "Tell the user to run `lint`.",
    "other-actor": "The build runs `lint`.",
    "limited-ban": "Do not run `lint` twice.",
    optional: "You may run `lint`.",
    "not-commanded": "If you run `lint`, save first.",
    redirect: "For style, use `lint` instead.",
    "see-also": "See `lint`.",
    handoff: "Next: `lint`",
    mention: "Write a note about `lint`.",
  })
) {
  Deno.test(`a reference can be no edge for the reason ${reason}`, () => {
    deepEqual(read(markdown).map((reading) => reading.reason), [reason]);
  });
}
