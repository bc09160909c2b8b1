// The part of `not-loaded` that is about a project's rules.
import { HOSTS } from "../hosts/hosts.ts";
import { fieldStrings } from "../markdown/fields.ts";
import type { JsonString } from "../markdown/json.ts";
import { locateInLine } from "../markdown/location.ts";
import type { Span } from "../markdown/source.ts";
import { isOfPath } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import type { Inputs, Violation } from "./rule.ts";

/** A rule loads once a file is read that its `paths` match. It never does if each begins in a folder that is not there. */
export function idleRule({ document, references, inventory }: Inputs["onReferences"]): Violation[] {
  const host = document.kind === "instructions" &&
    HOSTS.find(({ rules }) => rules && `/${document.path}`.includes(`/${rules}`));
  const starts = references.filter(isOfPath).filter(({ syntax }) => syntax === "glob");
  // `dead-link` reports a folder that was there once.
  const isIdle = starts.every(({ target: { kind, route }, formerly, exemption }) =>
    kind !== "file" && !formerly && !exemption && route && !inventory.isToCome(route.path)
  );
  if (!host || starts.length === 0 || !isIdle) return [];
  const markdown = inventory.workspace.markdown(document);
  const patterns = fieldStrings(markdown, "paths").slice(1);
  const hasStart = ({ start, end }: Span): boolean => starts.some((each) => each.start === start && each.end <= end);
  // A host looks for `name/**` at any depth.
  const isAnchored = ({ value }: JsonString): boolean => value.replace(/\/\*\*$|\/$/, "").includes("/");
  const namesakes = starts.flatMap(({ written }) => inventory.foldersNamed(posix.basename(written.name)));
  if (patterns.length === 0 || !patterns.every(hasStart) || (namesakes[0] && !patterns.every(isAnchored))) return [];
  const remedy = namesakes.length === 1 ? `Did you mean ${namesakes[0]!.prefix}?` : "Correct it, or delete the rule.";
  return [{
    ...locateInLine(document.path, markdown.source, patterns[0]!),
    severity: "warning",
    // A template has rules for folders that are yet to be made.
    isUnsure: namesakes.length === 0,
    target: patterns[0]!.value,
    message: `No file matches ${
      patterns.map(({ value }) => value).join(" or ")
    }, so ${host.name} never loads this rule. ${remedy}`,
  }];
}
