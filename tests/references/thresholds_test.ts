// Each threshold is tried just below and just above, with the models' outputs given, so that retraining changes nothing here.
import { openMarkdown } from "../../src/markdown/markdown.ts";
import { CLASSES } from "../../src/reading/classes.ts";
import { decide } from "../../src/reading/decide.ts";
import { mentionsOf } from "../../src/reading/mentions.ts";
import { candidatesOf, passagesHolding } from "../../src/reading/screen.ts";
import { judged } from "../../src/references/name_evidence.ts";
import { witnessOf } from "../../src/references/path_evidence.ts";
import { isSureEdge } from "../../src/references/reference.ts";
import { conflict } from "../../src/rules/conflict.ts";
import { deepEqual } from "../support/assert.ts";
import { library } from "../support/reading.ts";

function mentionsIn(text) {
  const markdown = openMarkdown(text);
  const candidates = candidatesOf(markdown, library()).map(({ candidate }) => candidate);
  return mentionsOf(text, passagesHolding(markdown, candidates), candidates, ["ship-it"]);
}

/** What is decided of each name of a text, given the models' outputs for each. */
function decided(text, ...outputs) {
  const assessments = mentionsIn(text).map((mention, index) => {
    const { skill = 1, ...edges } = outputs[index];
    return {
      mention,
      skill: () => skill,
      edges: { invokes: 0, forbids: 0, requires: 0, ...edges },
      classes: CLASSES.map(() => 0.01),
    };
  });
  return decide(assessments, library(), text).map(({ edges, isInDoubt }) =>
    `${edges.join() || "none"}${isInDoubt ? "?" : ""}`
  ).join(" ");
}

const around = (threshold, outcomeOf) => [threshold - 0.01, threshold + 0.01].map(outcomeOf);

for (
  const [what, threshold, outcomeOf, expected] of [
    ["a call", 0.6, (invokes) => decided("Then `fix-ci` too.", { invokes }), ["none", "invokes"]],
    ["a ban", 0.5, (forbids) => decided("Then `fix-ci` too.", { forbids }), ["none", "forbids"]],
    ["a prerequisite", 0.5, (requires) => decided("Then `fix-ci` too.", { requires }), ["none", "requires"]],
    ["a call of itself", 0.8, (invokes) => decided("Then `ship-it` too.", { invokes }), ["none", "invokes"]],
    ["a catalog word", 0.4, (skill) => decided("Then `lint` too.", { skill }), ["", "none"]],
    ["a marked unknown name", 0.5, (skill) => decided("Then `lost-one` too.", { skill }), ["", "none?"]],
    ["a bare unknown name", 0.65, (skill) => decided("Then lost-one too.", { skill }), ["", "none?"]],
    ["a finding", 0.78, (skill) => decided("Then `lost-one` too.", { skill, invokes: 1 }), ["invokes?", "invokes"]],
    ["a plain call's finding", 0.3, (skill) => decided("Run `lost-one` on it.", { skill, invokes: 1 }), [
      "invokes?",
      "invokes",
    ]],
    [
      "a conflict",
      0.8,
      (forbids) => decided("Then `fix-ci` too.\n\nBut `fix-ci` less.", { invokes: 0.9 }, { forbids }),
      ["invokes none", "invokes forbids"],
    ],
  ]
) {
  Deno.test(`${what} takes ${threshold}`, () => deepEqual(around(threshold, outcomeOf), expected));
}

Deno.test("a finished paragraph still introduces a list of bare names", () => {
  const leadIns = mentionsIn("Run them in order.\n\n- `fix-ci`\n- Try `open-pr`.").map(({ place }) =>
    place.setting.leadIn.length > 0
  );
  deepEqual(leadIns, [true, false]);
});

const CALL = { written: { name: "a" }, target: { kind: "nothing" }, edges: ["invokes"] };
const outcomeOf = (kind, meaning) => (likelihood) => {
  const kept = judged({ ...CALL, likelihood }, kind, () => meaning);
  return !kept ? "none" : kept.isInDoubt ? "in doubt" : "sure";
};

Deno.test("a command's call of a missing name is kept from 0.5, and sure from 0.65", () =>
  deepEqual([0.5, 0.65].flatMap((threshold) => around(threshold, outcomeOf("command"))), [
    "none",
    "in doubt",
    "in doubt",
    "sure",
  ]));

Deno.test("a finding of check is always kept, and is put in doubt only by a meaning that can be named", () =>
  deepEqual([outcomeOf("skill")(0), ...around(0.65, outcomeOf("skill", "a key"))], ["sure", "in doubt", "sure"]));

Deno.test("lint builds on an edge from a confidence of 0.75", () =>
  deepEqual(around(0.75, (confidence) => isSureEdge({ ...CALL, reading: { confidence } })), [false, true]));

for (const [form, kept, sure] of [["stated", 0.15, 0.7], ["possible", 0.3, 0.7]]) {
  Deno.test(`a ${form} path is a hint from ${kept}, and more from ${sure}`, () => {
    const isUnsure = (likelihood) => witnessOf(form, likelihood)?.isUnsure;
    deepEqual([...around(kept, isUnsure), ...around(sure, isUnsure)], [undefined, true, true, false]);
  });
}

Deno.test("a supporting file contradicts its skill from 0.9", () => {
  const saying = (edge, confidence) => ({
    written: { name: "a" },
    target: {},
    edges: [edge],
    reading: { confidence },
    location: {},
  });
  const count = (confidence) =>
    conflict.onStatements({
      document: { kind: "skill" },
      references: [saying("invokes", 1)],
      supporting: [saying("forbids", confidence)],
    }).length;
  deepEqual(around(0.9, count), [0, 1]);
});
