import { spellingOfTask } from "../references/find/tasks.ts";
import { evidenceOf, whenLost } from "./losses.ts";
import { at, caused, type Rule } from "./rule.ts";

export const missingTask: Rule = {
  code: "missing-task",
  severity: "error",
  evidence: "inferred",
  explanation: "A package script, a make target or another task that a project's own instructions run is there. " +
    "It is an error where git shows that the project had it.",
  example: {
    "AGENTS.md": "Run `npm run proof` first.",
    "package.json": '{ "scripts": { "bake": "true" } }',
  },
  onReferences: ({ document: { kind }, references }) =>
    references.filter((each) => each.means === "task").flatMap((reference) => {
      const { written: { name }, target, formerly, exemption, location: { range } } = reference;
      if (exemption || (!formerly && (target.kind !== "nothing" || kind === "manual" || kind === "caller"))) return [];
      const successor = formerly?.successor;
      const title = formerly
        ? `The task ${name} of ${formerly.holder} was ${successor ? `renamed to ${successor}` : "removed"}${
          whenLost(formerly)
        }`
        : `${target.holder} has no task named ${name}`;
      return [{
        ...at(reference, ""),
        // A project's skill is often one that was written for any project.
        isUnsure: !formerly && kind !== "instructions",
        ...evidenceOf(reference),
        ...caused(title, successor ? "Write the new name." : "Name a task that is there, or delete the command."),
        fix: successor ? { range, text: spellingOfTask(reference, successor) } : undefined,
      }];
    }),
};
