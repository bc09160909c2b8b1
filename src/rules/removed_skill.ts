import { eitherOf, spell } from "../names.ts";
import { isOfName, locationOfName, type NameLoss, type NameReference } from "../references/reference.ts";
import { evidenceOf, whenLost } from "./losses.ts";
import { caused, type Rule } from "./rule.ts";

export const removedSkill: Rule = {
  code: "removed-skill",
  severity: "error",
  evidence: "history",
  explanation: "No line still names a skill, command or agent that is gone. " +
    "Git tells which those are, and --removed takes them by name.",
  example: { "skills/bake/SKILL.md": "Leave the kneading to mix-dough." },
  exampleFlags: "--removed mix-dough",
  onReferences: ({ references }) =>
    references.filter(isOfName).flatMap((reference) => {
      const { formerly, exemption, isInDoubt, written } = reference;
      const fate = formerly && !isInDoubt && (!exemption || exemption === "built-in") && fateOf(reference, formerly);
      if (!fate) return [];
      const { title, remedy = "Write the new name.", text, isWhole } = fate;
      const [location, target] = isWhole
        ? [reference.location, spell(written)]
        : [locationOfName(reference), written.name];
      return [{
        ...location,
        ...evidenceOf(reference),
        reference,
        target,
        ...caused(title + whenLost(formerly), remedy),
        fix: text ? { range: location.range, text } : undefined,
      }];
    }),
};

/** What happened, and the `text` to write for the name, or if `isWhole` for its prefix too. */
type Fate = { title: string; remedy?: string; text?: string; isWhole?: boolean };

function fateOf({ written }: NameReference, { kind, successors, isPlanned }: NameLoss): Fate | undefined {
  const subject = kind ? `The ${kind} ${written.name}` : written.name;
  const [successor, rival] = successors;
  if (rival) {
    const remedy = `Write ${eitherOf(successors.map(spell))}, whichever does what is meant.`;
    return { title: `${subject} was split`, remedy };
  }
  if (!successor) {
    const remedy = kind === "plugin"
      ? `Delete the reference, or add ${written.name}:* to "external" if it lives elsewhere.`
      : `Name its successor, or delete the reference. If it now lives elsewhere, add it to "external".`;
    return { title: `${subject} ${isPlanned ? "is to be" : "was"} removed`, remedy };
  }
  if (successor.plugin !== written.plugin) {
    const text = spell(successor);
    return { title: `The ${kind} ${spell(written)} was renamed to ${text}`, text, isWhole: true };
  }
  const text = successor.name;
  return text === written.name ? undefined : { title: `${subject} was renamed to ${text}`, text };
}
