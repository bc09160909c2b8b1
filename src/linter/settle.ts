import { Blocked } from "../blocked.ts";
import { nearestChoice, splitPrefix } from "../names.ts";
import { ALL_RULES, ruleOf } from "../rules/all_rules.ts";
import { DEAD_NAME_CODES } from "../rules/check_rules.ts";
import { bySeverity, compareProblems, type Problem } from "../rules/problem.ts";
import type { Config } from "../workspace/config.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import { isInSample, severityOf } from "./severity.ts";

/** The codes that one dead name can earn on one line, the most telling first. */
const RIVALS = ["removed-skill", "missing-script", "dead-link", "dead-entry", "missing-skill", "agent-missing-skill"]
  .concat(
    "phantom",
    DEAD_NAME_CODES,
    "wrong-prefix",
    "unknown-agent",
    "dead-setting",
    "missing-dependency",
    "missing-task",
    "refused-call",
    "wrong-install-line",
  );

/** Throws `Blocked` if the configuration sets a rule that there is not. */
export function vetRules({ rules, overrides, lineOf }: Config): void {
  const maps = [
    ["rules", rules] as const,
    ...overrides.map((each, at) => [`overrides/${at}/rules`, each.rules] as const),
  ];
  for (const [place, levels] of maps) {
    const unknown = Object.keys(levels).find((code) => ruleOf(code)?.code !== code)?.slice(0, 64);
    if (unknown === undefined) continue;
    const nearest = nearestChoice(unknown, ALL_RULES.map(({ code }) => code));
    throw new Blocked(`In ${CONFIG_FILE}, "rules" has an unknown code "${unknown}". Did you mean "${nearest}"?`)
      .at(lineOf(`${place}/${unknown}`));
  }
}

/** Gives each problem its severity, and each fault one problem. Sorted by place. */
export function settle(problems: Problem[], inventory: Inventory): Problem[] {
  const kept = problems.flatMap((problem): Problem[] => {
    const severity = severityOf(problem, inventory);
    return severity === "off" ? [] : [{ ...problem, severity, fix: rightFix(problem, inventory) }];
  });
  const faults = Map.groupBy(kept, (problem) => {
    const { code, path, range, name, target, message } = problem;
    if (!RIVALS.includes(code)) return [code, path, range!.start.line, range!.start.column, message].join();
    return [path, range!.start.line, name ?? splitPrefix(target!).name].join();
  });
  return [...faults.values()].flatMap(mostTelling).sort(compareProblems);
}

/** A sample may be wrong on purpose, and an unsure problem no fault. */
function rightFix(problem: Problem, inventory: Inventory): Problem["fix"] {
  const { fix, range, quote, isUnsure, reference } = problem;
  const isIdle = fix?.range === range && fix?.text === quote?.text.slice(quote.marked.start, quote.marked.end);
  return isIdle || isUnsure || reference?.standsIn === "example" || isInSample(problem, inventory) ? undefined : fix;
}

/** Of the problems about one name on one line, those of the most telling code, with the gravest severity of all. */
function mostTelling(all: Problem[]): Problem[] {
  const [gravest] = all.toSorted(bySeverity) as [Problem];
  const rivals = all.filter(({ severity }) => severity !== "hint" || gravest.severity === "hint");
  const rank = ({ code }: Problem): number => RIVALS.indexOf(code);
  // A skill that was renamed and moved needs the whole path anew, and not only the name.
  const paths = rivals.filter(({ reference, fix }) => fix && reference?.means === "path");
  const withPath = (problem: Problem): Problem => {
    const column = problem.range!.start.column!;
    const around = paths.find(({ range }) => range!.start.column! <= column && column < range!.end.column!);
    return around && problem.code === "removed-skill" ? { ...problem, fix: around.fix } : problem;
  };
  const best = Math.min(...rivals.slice(0, 10_000).map(rank));
  const isBaselined = best !== 0 && rivals.some((each) => each.isBaselined);
  const telling = rivals.filter((each) => rank(each) === best).sort(bySeverity);
  const { severity, evidence } = gravest;
  const isOutweighed = telling[0]!.severity !== severity;
  return outermost(telling).map((problem) => ({
    ...withPath(problem),
    ...isOutweighed ? { severity, evidence } : {},
    isBaselined: problem.isBaselined || isBaselined,
  }));
}

/** Of the problems on one line, those that do not begin within another. */
function outermost(problems: Problem[]): Problem[] {
  let reached = -1;
  return problems.toSorted((a, b) => (a.range!.start.column ?? 0) - (b.range!.start.column ?? 0)).filter(
    ({ range }) => {
      const start = range!.start.column ?? 0;
      if (start < reached) return false;
      reached = Math.max(start + 1, range!.end.line === range!.start.line ? range!.end.column ?? 0 : 0);
      return true;
    },
  );
}
