import { deepEqual, doesNotMatch, equal, match } from "../support/assert.ts";
import { cli, folderWith, inMemory, json, libraryOf, skill, whyBlocked } from "../support/library.ts";

const AGENT = `---
name: porter
skills: [a-side]
---
## Mandatory Skill Usage

### Mornings

- \`/a-top\` first
- \`/lost-one\` after \`/compact\`

## Workflow Decision Tree

\`\`\`
START
  ├─ Early?
  │   └─> /a-top
  │       └─ Still dark?
  │           ├─> /a-mid → /a-low
  │           │   └─> /a-side
  │           └─> /a-side
  └─ Late? → /a-low
\`\`\`
`;
const root = libraryOf({
  "a-top": "Run `a-mid`. Never run `a-side`. See `a-mid`.",
  "a-mid": "Require `a-low`. Run `gone-now`.",
  "a-low": "This is part of `a-top`. For trunks, use `a-side` instead. See `a-mid`.",
  "a-side": "",
  "a-far": "Run `a-side`.",
}, { "agents/porter.md": AGENT, "agents/README.md": "Notes.", "agents/plain.md": "No sections." });
const edgesOf = ({ edges }) =>
  edges.map(({ source, type, target, missing }) => `${source} ${type} ${target}${missing ? "?" : ""}`);

Deno.test("graph has every type of edge, sorted, with evidence", async () => {
  const graph = await json(root, "graph");
  deepEqual(edgesOf(graph), [
    "a-far invokes a-side",
    "a-low belong_to a-top",
    "a-low compose_with a-mid",
    "a-low depend_on a-mid",
    "a-low similar_to a-side",
    "a-low workflow_next a-side",
    "a-mid depend_on a-top",
    "a-mid invokes gone-now?",
    "a-mid requires a-low",
    "a-mid workflow_next a-low",
    "a-side depend_on a-low",
    "a-side depend_on a-top",
    "a-top forbids a-side",
    "a-top invokes a-mid",
    "a-top workflow_next a-mid",
    "a-top workflow_next a-side",
    "porter uses a-side",
    "porter uses a-top",
    "porter uses lost-one?",
  ]);
  deepEqual(graph.edges[0].evidence, { path: "skills/a-far/SKILL.md", line: 6, quote: "Run `a-side`." });
  deepEqual([graph.metadata.skills, graph.metadata.missing, graph.agents.map(({ name }) => name)], [5, 2, [
    "plain",
    "porter",
  ]]);
});

Deno.test("--focus keeps callers and callees, direct and indirect, also of a missing skill", async () => {
  deepEqual(edgesOf(await json(root, "graph", "--focus", "gone-now")), [
    "a-mid invokes gone-now?",
    "a-top invokes a-mid",
    "porter uses a-top",
  ]);
  deepEqual((await json(root, "graph", "--focus", "a-far")).skills.map(({ name }) => name), ["a-far", "a-side"]);
  match(await whyBlocked(root, "graph", "--focus", "a-tpo"), /Did you mean a-top/);
});

Deno.test("pictures tell the kinds apart, mark what is missing, and draw advisory edges on request", async () => {
  const picture = async (...args) => (await cli(root, ["graph", "--format", ...args])).out;
  const mermaid = await picture("mermaid");
  for (
    const pattern of [/ -->\|"invokes"/, / -\.-x\|"forbids"/, / ==>\|"requires"/, /"gone-now \(missing\)"\]:::missing/]
  ) match(mermaid, pattern);
  match(await picture("dot"), /label="forbids".*arrowhead=tee/);
  doesNotMatch(mermaid + await picture("dot"), /similar_to/);
  match(await picture("dot", "--advisory"), /similar_to/);
  match(await picture("text"), /invokes +gone-now \(missing\) +skills\/a-mid\/SKILL\.md:6/);
});

Deno.test("no name can become a picture's syntax", async () => {
  const awkward = folderWith({
    'x"]; y -->z/SKILL.md': "Run /end, /graph and kit:a-b.",
    "end/SKILL.md": "x",
    "graph/SKILL.md": "x",
  });
  const picture = async (format) => (await cli(awkward, ["graph", "--root", ".", "--format", format])).out;
  match(await picture("mermaid"), /n0\["x#34;#93;#59; y --#62;z"\]\n {2}n1\["end"\]/);
  match(await picture("dot"), /n0 \[label="x\\"\]; y -->z"\]/);
});

Deno.test("namesakes get distinct names, and an unreadable skill is passed over with a message", async () => {
  const mixed = folderWith({
    "a/twin/SKILL.md": skill("twin"),
    "b/twin/SKILL.md": skill("twin"),
    "blank/SKILL.md": "",
  });
  const { skills, passed_over } = await json(mixed, "graph", "--root", ".");
  deepEqual(skills.map(({ name }) => name), ["a/twin", "b/twin", "blank"]);
  equal(passed_over[0].path, "blank/SKILL.md");
  match(
    (await cli(mixed, ["graph", "--root", ".", "--format", "dot"])).err,
    /passed over blank\/SKILL\.md: .*is empty/,
  );
  match(await whyBlocked(folderWith(), "graph", "--root", "."), /no SKILL\.md/);
});

const PLUGINS = {
  "oven/.claude-plugin/plugin.json": '{ "name": "oven" }',
  "oven/skills/bake/SKILL.md": "Run `mix-dough`.\n\nRun `heat-up`.\n\nRun `lost-one`.",
  "oven/skills/heat-up/SKILL.md": "Run `mix-dough`.",
  "oven/skills/heat-up/references/more.md": "Never run `bake`.",
  "bench/.claude-plugin/plugin.json": '{ "name": "bench" }',
  "bench/skills/mix-dough/SKILL.md": "Mix it.",
  "bench/commands/knead.md": "Run `heat-up`.",
  "AGENTS.md": "Run `mix-dough`.",
  "README.md": "Run `heat-up`.",
};
const edgesWith = async (...flags) =>
  (await inMemory(PLUGINS, "graph", ...flags)).answers[0].edges
    .map(({ source, type, target, count }) => [source, type, target, count ?? []].flat().join(" "));

Deno.test("--deep adds the edges of every loaded file, and of no manual", async () => {
  const plain = await edgesWith();
  deepEqual((await edgesWith("--deep")).filter((edge) => !plain.includes(edge)), [
    "AGENTS.md invokes mix-dough",
    "heat-up forbids bake",
    "knead invokes heat-up",
  ]);
});

Deno.test("--by plugin counts the edges between plugins, keeps missing targets, and works in every format", async () => {
  deepEqual(await edgesWith("--by", "plugin"), ["oven invokes bench 2", "oven invokes lost-one 1"]);
  deepEqual(await edgesWith("--by", "plugin", "--focus", "bench"), ["oven invokes bench 2"]);
  for (const format of ["text", "mermaid", "dot"]) {
    const { out } = await cli(folderWith(PLUGINS), ["graph", "--by", "plugin", "--deep", "--format", format]);
    deepEqual([out.includes("bench"), /"bake"|from bake/.test(out)], [true, false], format);
  }
  equal((await inMemory(PLUGINS, "graph", "--by", "folder")).code, 2);
});
