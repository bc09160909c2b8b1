import { LIMITS } from "../limits.ts";
import type { Range } from "../markdown/location.ts";
import { allOf } from "../names.ts";
import { ruleOf } from "../rules/all_rules.ts";
import { bySeverity, type Problem } from "../rules/problem.ts";
import { memo, plural } from "../values.ts";
import { VERSION } from "../version.ts";
import { toJson } from "./data.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { lineHashesOf } from "./line_hashes.ts";
import type { ShowPath } from "./text.ts";

/** The codes that are no rule's. */
const EXPLANATIONS: Record<string, string> = {
  blocked: "The input can be checked. Until it is mended, nothing is known of its references.",
  "passed-over": "Every file that the catalog rests on can be read. A name may resolve wrongly otherwise.",
};

/** One SARIF 2.1.0 log. GitHub disregards suppressions, so what a baseline holds is left out. */
export function toSarif(all: Problem[], showPath: ShowPath, textOf: (path: string) => string): string {
  const fresh = all.filter(({ isBaselined }) => !isBaselined);
  const cut = cutFromSarif(all);
  const problems = cut ? fresh.toSorted(bySeverity).slice(0, LIMITS.sarifResults) : fresh;
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  const fingerprints = fingerprintsOf(problems);
  const hashesIn = memo((path: string) => lineHashesOf(textOf(path)));
  const locationOf = (path: string, range?: Range): object => ({
    physicalLocation: {
      artifactLocation: { uri: showPath(path).toWellFormed().split("/").map(encodeURIComponent).join("/") },
      region: { startLine: range?.start.line ?? 1, startColumn: range?.start.column, endColumn: range?.end.column },
    },
  });
  const results = problems.map(({ code, severity, message, quote, path, range, related }, index) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity === "hint" ? "note" : severity,
    message: messageOf(quote ? `${message}\n${quote.text}` : message),
    locations: [locationOf(path!, range)],
    relatedLocations: related &&
      [{ ...locationOf(related.path, related.range), message: messageOf(related.quote.text) }],
    partialFingerprints: {
      "problem/v1": fingerprints[index],
      // GitHub reads this one alone.
      primaryLocationLineHash: hashesIn(path!)(range?.start.line ?? 1) ?? fingerprints[index],
    },
  }));
  const driver = { name: "skill-composition", version: VERSION, rules: codes.map(descriptorOf) };
  const invocations = [{
    executionSuccessful: !codes.includes("blocked"),
    toolExecutionNotifications: cut && [{ level: "warning", message: messageOf(cut) }],
  }];
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations, columnKind: "unicodeCodePoints", results }],
  });
}

/** Says what a log leaves out, if anything. */
export function cutFromSarif(all: Problem[]): string | undefined {
  const cut = all.filter(({ isBaselined }) => !isBaselined).sort(bySeverity).slice(LIMITS.sarifResults);
  const counts = [...Map.groupBy(cut, ({ severity }) => severity)].map(([level, each]) => plural(each.length, level));
  return counts[0] &&
    `GitHub takes at most ${LIMITS.sarifResults} results, so this log leaves out ${
      allOf(counts)
    }. --format json has all.`;
}

function descriptorOf(id: string): object {
  const rule = ruleOf(id);
  const explanation = rule?.explanation ?? EXPLANATIONS[id]!;
  const more = rule ? ` For an example, run: skill-composition lint --explain ${rule.code}` : "";
  return {
    id,
    shortDescription: { text: escapeBraces(explanation.split(/(?<=\.) /)[0]!) },
    fullDescription: { text: escapeBraces(explanation) },
    help: { text: escapeBraces(`${explanation} Each result's message gives its remedy.${more}`) },
  };
}

/** In a SARIF message, square brackets make a link. */
function messageOf(text: string): { text: string } {
  return { text: escapeBraces(text.replace(/[\\[\]]/g, "\\$&")) };
}

/** A single brace marks a placeholder (SARIF 2.1.0, 3.11.5). */
function escapeBraces(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}
