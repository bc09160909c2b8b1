import { isDead } from "../references/reference.ts";
import { isTemplate } from "../workspace/document_kinds.ts";
import { at, type Rule } from "./rule.ts";

export const deadAnchor: Rule = {
  code: "dead-anchor",
  severity: "warning",
  evidence: "stated",
  explanation: "A link's anchor is a heading of its file. Punctuation and letter case are left aside.",
  example: { "skills/bake/SKILL.md": "See [the times](#times).\n\n## Heat" },
  onReferences: ({ document, references }) =>
    references.filter((each) => each.means === "heading").filter((each) =>
      isDead(each) && document.kind !== "manual" && !isTemplate(document)
    )
      .map((reference) => ({
        ...at(reference, "leads to no heading"),
        // Such a file is often a copy from elsewhere, and an agent that reads it has all of its headings anyway.
        isUnsure: document.kind === "supporting" && reference.target.holder === document.path,
        message: `${reference.target.holder} has no heading for ${reference.written.name.replace(/^[^#]*/, "")}, ` +
          "so an agent must guess which part is meant. Correct the anchor, or drop it.",
      })),
};
