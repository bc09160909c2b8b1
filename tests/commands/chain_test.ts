import { deepEqual, equal, match } from "../support/assert.ts";
import { cli, folderWith, json, write } from "../support/library.ts";

const CONTRACT = "agents/_chain-permitted.yaml";
const plugin = (declaration, files = {}, body = "Text.") =>
  folderWith({
    "skills/lead/SKILL.md": `---\nname: lead\n${declaration}\n---\n${body}`,
    "skills/side-job/SKILL.md": "Text.",
    "agents/aide.md": "---\nname: aide\n---\nText.",
    ...files,
  });
const chain = (root) => json(root, "chain", "--root", ".");
const outcome = async (root) => {
  const { verdict, problems } = await chain(root);
  return [verdict, ...problems.map(({ severity, code }) => `${severity} ${code}`)].join(", ");
};
const STRING = "metadata:\n  chain: aide, side-job";

for (
  const [what, declaration, files, expected] of [
    ["no chain needs no contract", "", {}, "chain_ok"],
    ["a permitted string", STRING, { [CONTRACT]: "lead: [aide, side-job]\naide:" }, "chain_ok"],
    ["a top-level list", "chain: [aide]", { [CONTRACT]: "lead: [aide]" }, "chain_ok"],
    [
      "metadata before the top level",
      "chain: [side-job]\nmetadata:\n  chain: aide",
      { [CONTRACT]: "lead: [aide]" },
      "chain_ok",
    ],
    [
      "a list in metadata",
      "metadata:\n  chain:\n    - aide",
      { [CONTRACT]: "lead: [aide]" },
      "chain_ok, warning list-shaped",
    ],
    ["a chain with no contract", STRING, {}, "chain_fail, error missing-contract"],
    ["a workflow with no contract", "", { "_workflows/ship.md": "x" }, "chain_fail, error missing-contract"],
    ["a README among the workflows", "", { "_workflows/README.md": "x" }, "chain_ok"],
    ["a call that is not permitted", STRING, { [CONTRACT]: "lead: [aide]" }, "chain_fail, error orphan"],
    ["entries for nobody", "", { [CONTRACT]: "lead: [ghost]\nspook:" }, "chain_fail, error phantom, error phantom"],
    ...["a: [", "- lead", "", "{}", "lead: aide"].map((
      text,
    ) => [`the contract "${text}"`, STRING, { [CONTRACT]: text }, "chain_fail, error invalid-contract"]),
    ["a string under 0.8", STRING, { "library.json": '{"standard": "0.8"}' }, "chain_ok, warning missing-contract"],
    [
      "an orphan under 0.12",
      STRING,
      { "library.json": '{"standard": 0.12}', [CONTRACT]: "lead: [aide]" },
      "chain_ok, warning orphan",
    ],
    ["a string under 0.13", STRING, { "library.json": '{"standard": "0.13"}' }, "chain_fail, error missing-contract"],
    [
      "a string under the number 0.20",
      STRING,
      { "library.json": '{"standard": 0.20}' },
      "chain_fail, error missing-contract",
    ],
    [
      "a list under 0.8",
      "chain: [aide]",
      { "library.json": '{"standard": "0.8"}' },
      "chain_fail, error missing-contract",
    ],
    [
      "a fault in another field",
      `description: a: [\n${STRING}`,
      { [CONTRACT]: "lead: [aide]" },
      "chain_fail, error orphan",
    ],
  ]
) {
  Deno.test(`chain: ${what}`, async () => equal(await outcome(plugin(declaration, files)), expected));
}

Deno.test("a call in the prose must be declared or permitted, where there is a contract", async () => {
  const calling = (files) => outcome(plugin("", files, "Run `side-job`."));
  equal(await calling({ [CONTRACT]: "lead: [aide]" }), "chain_ok, warning undeclared");
  deepEqual([await calling({ [CONTRACT]: "lead: [side-job]" }), await calling({})], ["chain_ok", "chain_ok"]);
});

Deno.test("a plugin may have agents alone, and problems have their lines", async () => {
  const root = folderWith({
    "agents/a.md": "---\nname: a\nchain: b\n---\n",
    "agents/b.md": "x",
    [CONTRACT]: "b:\n  - a\n  - _hidden",
    "agents/_hidden.md": "x",
  });
  deepEqual((await chain(root)).problems.map(({ code, path, line }) => `${code} ${path}:${line}`), [
    `phantom ${CONTRACT}:3`,
    "orphan agents/a.md:3",
  ]);
});

Deno.test("a declaration that cannot be read is passed over with a message", async () => {
  match((await chain(plugin("metadata:\n  chain: [aide"))).passed_over[0].message, /not valid YAML/);
});

Deno.test("the printed contract is the smallest, and passes once saved", async () => {
  const root = plugin(STRING);
  const { out } = await cli(root, ["chain", "--root", ".", "--print-contract"]);
  equal(out, "lead:\n  - aide\n  - side-job\n");
  write(root, CONTRACT, out);
  equal(await outcome(root), "chain_ok");
  match((await cli(plugin(""), ["chain", "--root", ".", "--print-contract"])).err, /needs no contract/);
});
