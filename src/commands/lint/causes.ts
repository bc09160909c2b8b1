import { bySeverity, type Problem, type Severity } from "../../rules/problem.ts";

/** Problems that one remedy settles, or that break one rule. */
export interface Cause {
  severity: Severity;
  codes: string[];
  title: string;
  /** Absent where each place has a message of its own. */
  remedy?: string;
  /** One line of configuration settles it, so one place is enough to show. */
  isElsewhere?: boolean;
  count: number;
  /** How many of those are errors. They come first. */
  errors: number;
  /** The same sentence in several copies of a plugin is one place. */
  places: { problem: Problem; copies: number }[];
}

/** For the codes that say too little by themselves. */
const TITLES: Record<string, string> = {
  conflict: "A skill is both invoked and forbidden",
  cycle: "Calls lead back to their start",
  malformed: "A host would skip or misread this",
  orphan: "The chain contract does not permit a declared call",
  unreadable: "A file cannot be read",
  "dead-link": "A path leads nowhere",
  "dead-anchor": "A link leads to no heading",
  "dead-entry": "A manifest lists what is not there",
  "dead-setting": "A setting names a skill that is not there",
  "misshapen-entry": "A host cannot follow a manifest's entry",
  "entry-name": "A marketplace's entry and its plugin differ in name",
  "install-path": "A path works here, and not once the skill is installed",
  "outside-plugin": "A path leaves its plugin, which is installed alone",
  "working-directory": "A command starts in another folder than its path assumes",
  "unset-variable": "The host does not set a variable here",
  "mcp-prefix": "An MCP tool has another name in a plugin",
  "not-loaded": "A host does not load this",
  "never-runs": "A host never runs a hook, server or monitor",
  "invalid-manifest": "A manifest is not as its host wants it",
  "unknown-tool": "An agent lists a tool that its host lacks",
  "unlisted-plugin": "A marketplace leaves out a plugin",
  "incomplete-list": "A list leaves out one of its kind",
  "stale-version": "A plugin has changed, and its version has not",
  "not-shipped": "A skill is not installed with the one that needs it",
  "missing-target": "A skill that is called, forbidden or required does not exist",
  "missing-task": "A task that the instructions run does not exist",
  "unknown-mention": "A skill that is only mentioned does not exist",
  "unsure-reference": "A name may be a missing skill's, or a program's",
  "user-only-target": "A skill calls one that only the user may start",
};

/** With more causes of one rule than this, those of a single place are listed together. */
const MOST_LONE_CAUSES = 8;

/** The causes of the problems that no baseline holds: errors first, and among them the largest. */
export function causesOf(all: Problem[]): Cause[] {
  const problems = all.filter(({ isBaselined }) => !isBaselined);
  const groups = [
    ...Map.groupBy(problems, ({ cause, code, severity }) => `${severity === "hint"} ${cause?.title ?? code}`).values(),
  ];
  const isLone = (group: Problem[]): boolean => placesOf(group).length === 1;
  const lone = Map.groupBy(groups.filter(isLone), ([first]) => `${first!.severity} ${first!.code}`);
  const merged = [...lone.values()].flatMap((each) => each.length > MOST_LONE_CAUSES ? [each.flat()] : each);
  return [...groups.filter((group) => !isLone(group)), ...merged].map(causeOf)
    .sort((a, b) => bySeverity(a, b) || b.count - a.count);
}

function causeOf(group: Problem[]): Cause {
  const problems = group.toSorted(bySeverity);
  const { cause, code, severity } = problems[0]!;
  const isShared = cause && problems.every((each) => each.cause?.title === cause.title);
  return {
    severity,
    codes: [...new Set(problems.map((each) => each.code))],
    title: isShared ? cause.title : TITLES[code] ?? code.replaceAll("-", " "),
    remedy: isShared ? cause.remedy : undefined,
    isElsewhere: isShared && cause.isElsewhere,
    count: problems.length,
    errors: problems.filter((each) => each.severity === "error").length,
    places: placesOf(problems),
  };
}

function placesOf(problems: Problem[]): Cause["places"] {
  const sameness = ({ code, target, quote, path, range }: Problem): string =>
    [code, target, quote?.text, range!.start.line, range!.start.column, ...path!.split("/").slice(-2)].join();
  return [...Map.groupBy(problems, sameness).values()].map((copies) => ({
    problem: copies[0]!,
    copies: copies.length - 1,
  }));
}
