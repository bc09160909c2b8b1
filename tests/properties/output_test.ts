import * as fc from "fast-check";
import { load, YAML11_SCHEMA } from "js-yaml";
import { toJson, toYaml } from "../../src/report/data.ts";
import { anyText, holds, noise } from "../support/arbitraries.ts";
import { deepEqual, doesNotMatch, equal, ok } from "../support/assert.ts";
import { cli, libraryOf, write } from "../support/library.ts";

const awkward = fc.constantFrom(
  "no",
  "null",
  "1e3",
  "e3",
  "y",
  "0x1f",
  "1_000",
  "2026-01-01",
  "a: b",
  "a #b",
  "~",
  "",
  " a",
  "a:",
  "<<",
  "=",
);

Deno.test("YAML, old and new, and JSON parse back to the same value", () =>
  holds(
    fc.property(
      fc.array(fc.oneof(awkward, noise, fc.string())),
      fc.oneof(awkward, fc.stringMatching(/^[a-z:/-]{1,9}$/)),
      (texts, key) => {
        const value = {
          invokes: texts,
          findings: texts.map((quote) => ({ line: 1, quote, conflict: { quote } })),
          [key]: { none: null, empty: {} },
        };
        for (
          const parsed of [
            load(toYaml(value)),
            load(toYaml(value), { schema: YAML11_SCHEMA }),
            JSON.parse(toJson(value)),
          ]
        ) deepEqual(parsed, value);
      },
    ),
  ));

Deno.test("every command answers any skill, YAML and JSON agree, and no text can drive a terminal or a runner", async () => {
  const root = libraryOf({ "ship-it": "", "fix-ci": "", lint: "" });
  await holds(
    fc.asyncProperty(anyText, async (text) => {
      write(
        root,
        "skills/ship-it/SKILL.md",
        `${text}\n\nRun /no, /null and /1e3 \x1b[2J\n::error::forged ##[error]forged`,
      );
      const run = async (...args) => {
        const { out, err } = await cli(root, args);
        doesNotMatch(err, /cannot go on/);
        ok(!out.includes("\x1b") && !out.includes("##[") && !/^\s*::error::forged/m.test(out));
        return out;
      };
      deepEqual(
        load(await run("ship-it", "--explain")),
        JSON.parse(await run("ship-it", "--explain", "--format", "json")),
      );
      for (const format of ["text", "github", "sarif"]) await run("ship-it", "--format", format);
      for (
        const command of [["graph"], ["audit"], ["chain"], ["route", "work"], ["digest"], ["digest", "ship-it"]]
      ) await run(...command);
      equal((await run("ship-it", "--format", "json")).split("\n").length, 2);
    }),
    25,
  );
});
