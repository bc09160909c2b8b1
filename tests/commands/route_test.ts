import { deepEqual, equal, match } from "../support/assert.ts";
import { cli, folderWith, json, skill, whyBlocked } from "../support/library.ts";

const BAKERY = Deno.realPathSync("fixtures/bakery");
const routing = (root, ...args) => json(root, "route", "--root", ".", ...args);
const garden = (skills, files = {}) =>
  folderWith({
    ...Object.fromEntries(
      Object.entries(skills).map(([name, [about, body]]) => [`${name}/SKILL.md`, skill(name, body, about)]),
    ),
    ...files,
  });

Deno.test("route gives the agent, the skill, its direct prerequisite, the order and the reasons", async () => {
  deepEqual(await routing(BAKERY, "baking a loaf"), {
    task: "baking a loaf",
    agent: "baker",
    primary_skills: ["bake-bread"],
    supporting_skills: ["feed-starter"],
    ordered_skills: ["feed-starter", "bake-bread"],
    candidates: ["price-list"],
    reasons: {
      "bake-bread": ['an agent recognises it by "loaf"', "its name or description has baking, loaf"],
      "feed-starter": ["bake-bread requires it"],
    },
    agent_path: "agents/baker.md",
    skill_paths: { "bake-bread": "skills/bake-bread/SKILL.md", "feed-starter": "skills/feed-starter/SKILL.md" },
  });
});

Deno.test("a task of two parts gets two skills in the workflow's order, and no prerequisite's prerequisite", async () => {
  deepEqual((await routing(BAKERY, "let it rise until doubled")).ordered_skills, ["mix-dough", "proof-dough"]);
  const both = await routing(BAKERY, "let it rise until doubled, and weigh and knead the flour");
  deepEqual([both.primary_skills.toSorted(), both.ordered_skills], [["mix-dough", "proof-dough"], [
    "feed-starter",
    "mix-dough",
    "proof-dough",
  ]]);
});

Deno.test("one word of a longer phrase is no match, and a task that nothing fits says so", async () => {
  deepEqual((await routing(BAKERY, "the crumbs are burnt")).primary_skills, ["clean-oven"]);
  const { agent, ordered_skills, note } = await routing(BAKERY, "wash my dirty socks");
  deepEqual([agent, ordered_skills, note], [null, [], "No skill fits this task."]);
  deepEqual(await cli(BAKERY, ["route", "what", "is", "it", "--format", "text"]), {
    code: 0,
    out: "No skill fits this task.\n",
    err: "",
  });
});

Deno.test("a cycle of prerequisites is broken by rank, in a library without agents", async () => {
  const root = garden({
    "sow-seeds": ["Sows seeds.", "Require `dig-beds`."],
    "dig-beds": ["Digs.", "Require `sow-seeds`."],
  });
  const { agent, ordered_skills } = await routing(root, "sow some seeds");
  deepEqual([agent, ordered_skills], [null, ["sow-seeds", "dig-beds"]]);
});

Deno.test("supporting skills are the six most relevant", async () => {
  const needs = Array.from({ length: 8 }, (_, i) => `need-${i}`);
  const others = Object.fromEntries(needs.map((name) => [name, [name === "need-7" ? "Fetches water." : "Other."]]));
  const root = garden({
    "sow-seeds": ["Sows seeds in rows.", needs.map((name) => `Require \`${name}\`.`).join(" ")],
    ...others,
  });
  const { supporting_skills } = await routing(root, "sow seeds in rows by the water");
  deepEqual([supporting_skills.length, supporting_skills[0]], [6, "need-7"]);
});

Deno.test("--platform and --agent filter", async () => {
  const root = garden({
    "prune-roses": ["Prunes roses.\ncompatibility: Claude Code only"],
    "rake-leaves": ["Rakes leaves.\ncompatibility: Needs a rake"],
  }, {
    "agents/raker.md": "---\nskills: rake-leaves\n---\n",
  });
  const primary = async (...args) => (await routing(root, ...args)).primary_skills;
  deepEqual(await primary("prune roses", "--platform", "claude"), ["prune-roses"]);
  deepEqual(await primary("prune roses", "--platform", "codex"), []);
  deepEqual(await primary("rake leaves", "--platform", "codex", "--agent", "raker"), ["rake-leaves"]);
  equal((await primary("prune roses", "--agent", "raker")).length, 0);
});

Deno.test("an unknown agent or an empty task is blocked", async () => {
  match(await whyBlocked(BAKERY, "route", "loaf", "--agent", "cook"), /no agent named cook\. The agents are baker/);
  for (const task of [[], [" "]]) match(await whyBlocked(BAKERY, "route", ...task), /task is empty/);
});

Deno.test("a skill is found by the words of its body, and the next best are offered", async () => {
  const root = garden({
    "prune-roses": [
      "Prunes roses.",
      "Cut back each thorny stem above a bud. A dead stem goes whole; a thorny one with a bud stays.",
    ],
    "rake-leaves": [
      "Rakes leaves.",
      "Gather what has fallen, with any stem, and carry it to the heap behind the shed.",
    ],
    "dig-beds": ["Digs beds.", "Turn the soil to the depth of a spade, and pick out the stones as you go along."],
  });
  const { primary_skills, candidates, reasons } = await routing(root, "that thorny stem has no bud");
  deepEqual([primary_skills, candidates], [["prune-roses"], ["rake-leaves"]]);
  deepEqual(reasons["prune-roses"], ["its body has thorny, stem, bud"]);
  deepEqual((await routing(root, "carry my tax return to the post office")).candidates, []);
});
