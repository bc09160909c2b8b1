// The table of docs/hosts.md: the cases of loading under lint and two other validators.
import { join } from "../../src/system/paths.ts";
import { ok } from "../support/assert.ts";
import { folderOfCase } from "../support/cases.ts";
import { json } from "../support/library.ts";
import { installHosts, IS_NEWEST, PROGRAMS, sandbox } from "./sandbox.ts";

/** Each gives whether it fails, and the kinds of its warnings. */
const VALIDATORS = [
  async (root, { lint_args = [] }) => {
    const { problems, summary } = await json(root, "lint", ...lint_args);
    return { fails: summary.errors > 0, warnings: problems.map(({ code }) => code) };
  },
  async (root, { files }) => {
    // It is run on each marketplace and plugin, and on a project's folder.
    const tops = Object.keys(files).flatMap((path) =>
      /^.*?(?=\.claude-plugin\/\w+\.json$)|^\.claude(?=\/)/.exec(path) ?? []
    );
    const reports = [];
    for (const top of new Set(tops)) {
      reports.push(
        JSON.parse(await sandbox(root)([...PROGRAMS["claude-code"], "plugin", "validate", "--json", join(root, top)])),
      );
    }
    const warnings = reports.flatMap(({ manifest, contents }) => [manifest, ...contents]).flatMap((each) =>
      each?.warnings ?? []
    );
    return { fails: reports.some(({ success }) => !success), warnings: warnings.map(({ message }) => message) };
  },
  async (root) => {
    const { valid, validators } = JSON.parse(
      await sandbox(root)([...PROGRAMS.claudelint, "check-all", "--format", "json", "--no-cache"]),
    );
    return { fails: !valid, warnings: validators.flatMap(({ warnings }) => warnings.map(({ ruleId }) => ruleId)) };
  },
];

function rowOf({ id, files, expect: { lint } }) {
  if (!lint) return "Sound libraries that fail";
  if (/codex|gemini|opencode/.test(id) || Object.keys(files).some((path) => path.startsWith(".agents/plugins"))) {
    return "Faults on other hosts";
  }
  if (lint[0][0].includes("hooks")) return "Faults in hooks";
  return lint[0][0].endsWith(".json") ? "Faults in manifests and marketplaces" : "Faults in skills, agents and manuals";
}

Deno.test({ name: "the manual's table of validators is true", ignore: IS_NEWEST }, async () => {
  installHosts("claude-code-lint@0.5.0");
  const cases = JSON.parse(Deno.readTextFileSync("fixtures/cases/loading.json"));
  const results = [];
  for (const each of cases) {
    const root = folderOfCase(each);
    results.push({
      row: rowOf(each),
      isSound: !each.expect.lint,
      outcomes: await Promise.all(VALIDATORS.map((run) => run(root, each))),
    });
  }
  const usual = VALIDATORS.map((_, at) =>
    new Set(results.filter(({ isSound }) => isSound).flatMap(({ outcomes }) => outcomes[at].warnings))
  );
  const rows = [...Map.groupBy(results, ({ row }) => row)].map(([row, group]) => {
    const counts = usual.map((known, at) =>
      group.filter(({ outcomes: { [at]: { fails, warnings } } }) => fails || warnings.some((kind) => !known.has(kind)))
        .length
    );
    return `| ${[row, group.length, ...counts].join(" | ")} |`;
  });
  const manual = Deno.readTextFileSync("docs/hosts.md").replace(/ +/g, " ");
  ok(rows.every((row) => manual.includes(row)), rows.join("\n"));
});
