// What the rules about paths that lead nowhere have in common.
import { isDead, type PathReference, type Run } from "../references/reference.ts";
import { missingOf } from "../references/routes.ts";
import { posix } from "../system/paths.ts";
import { evidenceOf, whenLost } from "./losses.ts";
import { adviceOn } from "./path_remedies.ts";
import type { Inputs, Violation } from "./rule.ts";

/** What a host does when a command cannot start. */
export const FAILURES: Record<Run["by"], string> = {
  hook: "The hook fails each time it fires.",
  server: "The server does not start.",
  monitor: "The monitor does not start.",
  "injected command": "The command fails, and the host aborts the skill.",
};

export function isBrokenPath(reference: PathReference): boolean {
  return isDead(reference) || (!!reference.formerly && !reference.exemption);
}

export function ofDeadPath(reference: PathReference, input: Inputs["onReferences"]): Violation {
  const { written, location, target, formerly, run, syntax } = reference;
  const { inventory } = input;
  // The file may have moved, or the document may have. What is named must be what is missing.
  const path = [formerly?.path, target.route?.path].find((each) => each && !inventory.has(each)) ?? formerly!.path;
  const reached = inventory.reachedOf(path);
  const missing = missingOf({ path, reached })[0] ?? "";
  const title = `${posix.join(reached, missing)} does not exist`;
  const { advice, fix } = adviceOn(reference, input);
  const outcome = run && !run.isOptional && !run.isTolerant
    ? `${FAILURES[run.by]} `
    : syntax === "import"
    ? "The host starts without it. "
    : syntax === "glob"
    ? "The pattern matches no file. "
    : "";
  const text = written.name.replace(/\\"/, "");
  return {
    ...location,
    reference,
    ...evidenceOf(reference),
    target: text,
    name: /([^/]+)\/SKILL\.md$/.exec(path)?.[1] ?? missing,
    title,
    message: `${text} leads nowhere: ${title}. ${outcome}${advice}`,
    cause: {
      title,
      remedy: outcome + (formerly && !formerly.isOfChange ? `It went${whenLost(formerly)}. ` : "") +
        (fix ? "Write the path that is shown." : "Restore it, or correct or delete the path."),
    },
    fix,
  };
}
