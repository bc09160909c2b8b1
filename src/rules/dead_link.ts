import { isOfPath, type PathReference } from "../references/reference.ts";
import { isBrokenPath, ofDeadPath } from "./dead_paths.ts";
import type { Rule, Violation } from "./rule.ts";

export const deadLink: Rule = {
  code: "dead-link",
  severity: "error",
  evidence: "stated",
  explanation: "A link, import or path to a file of the library leads somewhere. " +
    "One that is likelier the user's, made at run time or an example is not reported, and one that only a model takes for the library's is a warning or a hint. " +
    "A project's source path is an error only once git shows that it was here. " +
    "An installed copy's path is dead where no skill has its folder's name, and another skill has the file.",
  example: { "skills/bake/SKILL.md": "Follow [the table](references/times.md)." },
  onReferences: (input) =>
    input.references.filter(isOfPath).filter(({ bases }) => input.document.kind !== "manifest" || !bases)
      .filter(isBrokenPath).map((reference) =>
        reference.target.elsewhere && !reference.formerly ? ofFormerFolder(reference) : ofDeadPath(reference, input)
      ),
};

function ofFormerFolder(reference: PathReference): Violation {
  const { written, location, target: { route, firstMissing, elsewhere } } = reference;
  const target = written.name.slice(route!.offset);
  const [title, remedy] = [
    `No skill has the folder ${firstMissing}`,
    `Did you mean ${elsewhere!.name}, which has the file?`,
  ];
  const message = `${target} leads nowhere: no skill has the folder ${firstMissing}. ${remedy}`;
  return {
    ...location,
    ...reference.witness,
    reference,
    target,
    name: firstMissing,
    title,
    message,
    cause: { title, remedy },
  };
}
