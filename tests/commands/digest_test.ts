import * as fc from "fast-check";
import { holds, markdownSoup, skillText } from "../support/arbitraries.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { cli, json, libraryOf, skill, whyBlocked, write } from "../support/library.ts";

const BAKERY = Deno.realPathSync("fixtures/bakery");
const digestOf = (body, files) => json(libraryOf({ "a-b": body }, files), "digest", "a-b");
const lines = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1)).join("\n");

Deno.test("a digest leaves out what the files do not say", async () => {
  equal(
    (await cli(libraryOf({ "a-b": "" }), ["digest", "skills/a-b"])).out,
    "# a-b\n\n> Does one chore.\n\nType: Methodology · Complexity: Simple · Prerequisites: none\n",
  );
});

Deno.test("a digest takes its parts from the skill and its README, up to their limits", async () => {
  const body = [
    `## When to use\n\n${lines(4, (i) => `- On day ${i} of the week`)}\n\nCall \`/a-b now please\` or \`/a-b now\`.`,
    lines(9, (i) => `## Step ${i}: Task ${i}\n`),
    "## Prerequisites\n\n- A dry day",
    "## Pitfalls\n\n- Wet paint runs down the wall.\n\n> **Warning:** the ladder is\n> loose. Hold it.",
    "## Example\n\n```sh\npaint --wall north\n```",
  ].join("\n\n");
  const digest = await digestOf(body, { "skills/a-b/README.md": "## Tips\n\n- Stir the can for a full minute." });
  deepEqual([digest.when.length, digest.invocation, digest.steps.length, digest.steps[0], digest.more_steps], [
    3,
    "/a-b now",
    7,
    "Task 1",
    2,
  ]);
  deepEqual(digest.watch_out, ["**Warning:** the ladder is loose.", "Wet paint runs down the wall."]);
  deepEqual([digest.tips, digest.setup, digest.try_it], [
    ["Stir the can for a full minute."],
    ["A dry day"],
    "/a-b now please\n/a-b now",
  ]);
});

Deno.test("each warning and tip stands in the source", async () => {
  const root = libraryOf({ "a-b": "" });
  const flat = (text) => text.replace(/\n[ \t>]*/g, " ").replace(/\s+/g, " ");
  let quoted = 0;
  await holds(
    fc.asyncProperty(skillText, markdownSoup, async (first, second) => {
      const source = skill("a-b", `## Pitfalls\n\n${first}\n\n## Tips\n\n${second}`);
      write(root, "skills/a-b/SKILL.md", source);
      const { watch_out = [], tips = [] } = await json(root, "digest", "a-b");
      for (const line of [...watch_out, ...tips]) ok(flat(source).includes(line), line);
      quoted += watch_out.length + tips.length;
    }),
    60,
  );
  ok(quoted > 20);
});

Deno.test("type and complexity follow from what the file holds", async () => {
  const profile = async (...args) => {
    const { type, complexity } = await digestOf(...args);
    return `${type}, ${complexity}`;
  };
  equal(await profile(`## Rules\n\n${lines(9, (i) => `- Keep rule ${i}.`)}`), "Rule Catalog, Simple");
  equal(await profile(`## Commands\n\n\`\`\`sh\n${lines(400, () => "ls")}\n\`\`\``), "Tool-Reference, Advanced");
  equal(await profile(`## Workflow\n\n${lines(4, (i) => `${i}. Go on.`)}`), "Methodology, Moderate");
  equal(
    await profile("", Object.fromEntries([1, 2, 3, 4, 5].map((i) => [`skills/a-b/references/${i}.md`, "x"]))),
    "Methodology, Advanced",
  );
});

Deno.test("related skills are the edges both ways", async () => {
  deepEqual((await json(BAKERY, "digest", "proof-dough")).related, {
    requires: ["mix-dough"],
    invoked_by: ["bake-bread"],
  });
});

Deno.test("two names give a table", async () => {
  match((await cli(BAKERY, ["digest", "mix-dough", "proof-dough"])).out, /\| Prerequisites \| {2}\| mix-dough \|/);
});

Deno.test("no name gives the collection, simplest first, with real paths and the standalone skills", async () => {
  const { skills, common_paths, standalone } = await json(BAKERY, "digest");
  deepEqual([skills[0].complexity, skills.at(-1).name], ["Simple", "bake-bread"]);
  deepEqual(common_paths, [["feed-starter", "bake-bread", "mix-dough", "proof-dough"]]);
  deepEqual(standalone, ["clean-oven", "price-list"]);
});

Deno.test("no common path leads into a skill that its start forbids", async () => {
  const root = libraryOf({ "a-a": "Run `a-b`. Never run `a-c`.", "a-b": "", "a-c": "Require `a-b`." });
  deepEqual((await json(root, "digest")).common_paths, [["a-a", "a-b"]]);
});

Deno.test("an unknown name says where it looked, and gives the nearest", async () => {
  match(await whyBlocked(BAKERY, "digest", "bake-braed"), /listed in skills\/INDEX\.md\. Did you mean bake-bread\?/);
});

Deno.test("tags and images in a skill's text stay text, and code stays as it is", async () => {
  const description = "Shows <img src=x> and ![a](http://a.invalid/b.png) by `<name>`";
  const root = libraryOf({ "a-b": "", "c-d": "" }, { "skills/a-b/SKILL.md": skill("a-b", "Text.", description) });
  for (const names of [[], ["a-b"], ["a-b", "c-d"]]) {
    ok(
      (await cli(root, ["digest", ...names])).out.includes(
        "Shows &lt;img src=x> and &#33;[a](http://a.invalid/b.png) by `<name>`",
      ),
    );
  }
  write(root, "skills/a-b/SKILL.md", skill("a-b", "Text.", "Shows \\`<b>` here"));
  ok(!(await cli(root, ["digest"])).out.includes("<b>"));
});

for (
  const [body, example] of [
    ["## Example\n\n```sh\npaint --wall north\n/a-b-c north\n/other north\n```", undefined],
    ["End with:\n\n```\n/a-b north: DONE\n```", undefined],
    ["Start it with `/a-b`.", undefined],
    ["```\n/a-b <wall>\n/a-b north   # the cold side\n```", "/a-b north"],
    ["## Usage\n\n```\n/kit:a-b [wall]\n```", "/kit:a-b [wall]"],
    ['## Examples\n\n```\nUser: "/a-b south"\n```', "/a-b south"],
    ["Never call `/a-b all`.\n\nWrong:\n\n```\n/a-b roof\n```", undefined],
  ]
) {
  Deno.test(`Try It of ${JSON.stringify(body)} is ${example}`, async () =>
    equal((await digestOf(body)).try_it, example));
}

Deno.test("Related has what a skill's other files call, in both directions", async () => {
  const root = libraryOf({ "a-b": "", "wash-up": "" }, { "skills/a-b/references/end.md": "Run `wash-up`." });
  deepEqual((await json(root, "digest", "a-b")).related, { invokes: ["wash-up"] });
  deepEqual((await json(root, "digest", "wash-up")).related, { invoked_by: ["a-b"] });
});
