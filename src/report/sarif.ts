import type { Range } from "../markdown/location.ts";
import type { Problem } from "../rules/problem.ts";
import { VERSION } from "../version.ts";
import { toJson } from "./data.ts";
import type { ShowPath } from "./text.ts";

/** One SARIF 2.1.0 log. */
export function toSarif(problems: Problem[], showPath: ShowPath): string {
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  const locationOf = (path: string, range?: Range): object => ({
    physicalLocation: {
      artifactLocation: { uri: showPath(path).toWellFormed().split("/").map(encodeURIComponent).join("/") },
      region: range && { startLine: range.start.line, startColumn: range.start.column, endColumn: range.end.column },
    },
  });
  const results = problems.map(({ code, severity, message, quote, path, range, related, isBaselined }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity,
    message: messageOf(quote ? `${message}\n${quote.text}` : message),
    locations: path === undefined ? undefined : [locationOf(path, range)],
    relatedLocations: related &&
      [{ ...locationOf(related.path, related.range), message: messageOf(related.quote.text) }],
    baselineState: isBaselined ? "unchanged" : undefined,
    suppressions: isBaselined ? [{ kind: "external" }] : undefined,
  }));
  const driver = { name: "skill-composition", version: VERSION, rules: codes.map((id) => ({ id })) };
  const invocations = [{ executionSuccessful: !codes.includes("blocked") }];
  return toJson({
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations, columnKind: "unicodeCodePoints", results }],
  });
}

/** In a SARIF message, square brackets make a link. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, "\\$&") };
}
