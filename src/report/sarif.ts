import type { Located } from "../check/verdict.ts";
import { VERSION } from "../version.ts";
import { toJson } from "./data.ts";
import { type Diagnostic, nameLength, type ShowPath } from "./diagnostics.ts";

/** One SARIF 2.1.0 log. */
export function toSarif(diagnostics: Diagnostic[], showPath: ShowPath): string {
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const locationOf = (path: string, place: Partial<Located>): object => ({
    physicalLocation: {
      artifactLocation: { uri: showPath(path).toWellFormed().split("/").map(encodeURIComponent).join("/") },
      region: place.line === undefined ? undefined : {
        startLine: place.line,
        startColumn: place.column,
        endColumn: place.column && place.column + nameLength(place),
      },
    },
  });
  const results = diagnostics.map((diagnostic) => {
    const { code, severity, advice, quote, path, conflict, isBaselined } = diagnostic;
    return {
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: severity,
      message: messageOf(quote ? `${advice}\n${quote}` : advice),
      locations: path === undefined ? undefined : [locationOf(path, diagnostic)],
      relatedLocations: conflict && [{ ...locationOf(path!, conflict), message: messageOf(conflict.quote) }],
      baselineState: isBaselined ? "unchanged" : undefined,
      suppressions: isBaselined ? [{ kind: "external" }] : undefined,
    };
  });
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
