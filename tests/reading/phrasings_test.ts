import { sentencesIn } from "../../scripts/corpus/sentences.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { skillFiles, verdictOn } from "../support/library.ts";
import { contextOf, edgesOf, readingsOf, SKILLS, spellEdges } from "../support/reading.ts";

// The reader is trained on these, so this shows that it has learnt them, and nothing about new text.
Deno.test("every phrasing is read as it is labelled", () => {
  const cases = sentencesIn("fixtures/phrasings");
  const misread = cases.map((
    { labels, markdown },
  ) => [spellEdges((kind) => labels[kind] ?? []), edgesOf(markdown), markdown])
    .filter(([expected, found]) => expected !== found);
  ok(cases.length > 700);
  deepEqual(misread, []);
});

Deno.test("a hyphenated skill that is plainly called is still an edge once it is deleted", async () => {
  const without = await contextOf(SKILLS.filter((name) => name !== "fix-ci"));
  for (const sentence of ["Run `fix-ci`.", "Call the `fix-ci` skill.", "Use /fix-ci.", "Invoke kit:fix-ci."]) {
    equal(edgesOf(sentence, without), "invokes:fix-ci", sentence);
  }
});

Deno.test("a pipeline's stages invoke their skills, and nothing else in it is a reference", () => {
  const stages =
    "pipeline:\n  - stage: run-tests\n    skill: lint\n  - stage: b\n    skills: [tdd, gone]\n  - skills:\n      - kit:fix-ci";
  equal(edgesOf(`\`\`\`yaml\n${stages}\n\`\`\``), "invokes:fix-ci,gone,lint,tdd");
});

const reported = (
  { findings = [], warnings = [] },
) => [...findings.map(({ target }) => `fails ${target}`), ...warnings.map(({ target }) => `warns ${target}`)];

for (
  const [body, expected] of [
    ["Invoke the __lost-one__ skill.", "fails lost-one"],
    ["Invoke the *lost-one* skill.", "fails lost-one"],
    ["Invoke lost-one next.", "fails lost-one"],
    ['Run <a href="../lost-one/SKILL.md">lost-one</a> next.', "fails lost-one"],
    ['Invoke <a href="../lost-one/SKILL.md">the other steps</a>.', "fails lost-one"],
    ["Run <code>lost-one</code> now.", "fails lost-one"],
    ["Invoke <b>/lost-one</b> now.", "fails lost-one"],
    ["Run `\u2060/lost-one\ufeff` now.", "fails lost-one"],
    ["Invoke the `lost_one` skill.", "warns lost_one"],
    ["Read `../Lost-One/SKILL.md` and follow it.", "warns Lost-One"],
    ["Run the `überprüfen` skill.", "warns überprüfen"],
  ]
) {
  Deno.test(`${body} ${expected}`, async () => deepEqual(reported(await verdictOn(body)), [expected]));
}

for (
  const body of [
    "Führe danach `/lost-one` aus.",
    "次に $lost-one を実行してください。",
    "Затем запусти навык `lost-one`.",
    "Ejecuta luego /lost-one sobre los cambios.",
  ]
) {
  Deno.test(`a marked name is reported in ${body}`, async () =>
    match(reported(await verdictOn(body)).join(), /^\w+ lost-one$/));
}

Deno.test("a reading is less sure of a faint sentence than of a plain one", () => {
  const [plain, faint] = ["Invoke `fix-ci` now.", "Then there is `fix-ci` for that."].map((text) =>
    readingsOf(text)[0].confidence
  );
  ok(plain > 0.85 && faint < plain, `${plain} ${faint}`);
});

for (
  const body of [
    "Run this:\n\n```sh\ngit checkout $commit\n```",
    "```sh\ngit show $commit\nSkill(pack-bag)\n```",
    '```jsx\n<Form method="get" action="/find-trips">\n```',
    "Use `pack-bag`; post-trip chores use `pack-bag` too.",
    "If another fits, use that skill.",
    "Run the `merge-all` recipe.",
    "Search `skills/trip-*-notes/SKILL.md` and run through /old-lists/ too.",
    "| Skill to run | Args |\n|---|---|\n| `wash-up` | `deep-check` |",
  ]
) {
  Deno.test(`no name is reported in ${JSON.stringify(body)}`, async () =>
    deepEqual(reported(await verdictOn(body, skillFiles({ "wash-up": "" }))), []));
}
