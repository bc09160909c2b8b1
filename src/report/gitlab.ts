import type { Problem } from "../rules/problem.ts";
import { toJson } from "./data.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import type { ShowPath } from "./text.ts";

/** A GitLab Code Quality report. */
export function toCodeQuality(problems: Problem[], showPath: ShowPath): string {
  const fingerprints = fingerprintsOf(problems);
  return toJson(problems.flatMap(({ code, severity, message, path, range, isBaselined }, index) =>
    isBaselined ? [] : [{
      description: message,
      check_name: code,
      fingerprint: fingerprints[index],
      severity: code === "blocked" ? "blocker" : { error: "major", warning: "minor", hint: "info" }[severity],
      location: { path: showPath(path!), lines: { begin: range?.start.line ?? 1 } },
    }]
  ));
}
