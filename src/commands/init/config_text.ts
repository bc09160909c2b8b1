import type { Host } from "../../hosts/host.ts";
import { oneLine } from "../../report/safe_text.ts";
import { CONFIG_FILE } from "../../workspace/layout.ts";
import type { Settings } from "../../workspace/settings.ts";
import type { Unwritten } from "./folders.ts";
import type { NameSettings } from "./names.ts";

/** What `init` has found. */
export interface Findings extends NameSettings {
  folders: Unwritten[];
  lacksIndex: boolean;
  hosts: Host[];
  isHistoryWhole: boolean;
}

type Entry = [text: string, reason: string];

const KEPT = `Already in ${CONFIG_FILE}`;

/** JSON is YAML, once the characters that YAML bars are escaped too. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A whole configuration: the `present` one, and the findings, each with its reason. */
export function configText(present: Settings, found: Findings): string {
  const line = ([text, reason]: Entry): string => `${text} # ${oneLine(reason)}.`;
  const block = (key: string, purpose: string, entries: Entry[]): string[] =>
    entries.length > 0 ? [[`# ${purpose}`, `${key}:`, ...entries.map((entry) => `  ${line(entry)}`)].join("\n")] : [];
  const list = (key: string, purpose: string, kept: string[], fresh: Entry[] = []): string[] =>
    block(
      key,
      purpose,
      [...kept.map((item): Entry => [item, KEPT]), ...fresh].map(([item, reason]) => [`- ${quoted(item)}`, reason]),
    );
  const folders = (isCatalog: boolean): Entry[] =>
    found.folders.filter((each) => !!each.isCatalog === isCatalog).map(({ folder, reason }) => [
      isCatalog ? folder.slice(0, -1) : `${folder}**`,
      reason,
    ]);
  const aliases = [
    ...present.aliases.map(([written, meant]) => ({ written, meant, reason: KEPT })),
    ...found.aliases.filter(({ written }) => !present.aliases.some(([other]) => other === written)),
  ];
  const { rules, overrides, records, baseline } = present;
  const others = Object.entries({ rules, overrides, records, baseline })
    .filter(([key, value]) => value && (key === "records" || Object.keys(value).length > 0));
  const caution = found.external.length + found.aliases.length > 0 && !found.isHistoryWhole
    ? "\n# Not all of git's history could be read, so make sure that no name below is one that was deleted."
    : "";
  return [
    `# Suggested by skill-composition init. Read each entry, and delete those that are wrong.${caution}`,
    ...present.discover || found.lacksIndex
      ? [line(["discover: true", present.discover ? KEPT : "Every SKILL.md in the repository counts as a skill"])]
      : [],
    ...present.hosts?.length === 0 ? [line(["hosts: []", KEPT])] : list(
      "hosts",
      "The hosts on which a failure is an error. On any other it is a warning.",
      present.hosts ?? [],
      present.hosts
        ? []
        : found.hosts.map(({ id, name }) => [id, `A manifest, a folder or an install line is for ${name}`]),
    ),
    ...list("exclude", "Folders that are not checked.", present.exclude, folders(false)),
    ...list(
      "catalogs",
      "Folders that are not checked, but whose skills may be named.",
      present.catalogs,
      folders(true),
    ),
    ...block(
      "aliases",
      "Other spellings of this library's own skills: as it is written, and the real name.",
      aliases.map(({ written, meant, reason }) => [`${quoted(written)}: ${quoted(meant)}`, reason]),
    ),
    ...list(
      "external",
      "Skills that live elsewhere. A name that fits is not checked, even if it is mistyped.",
      present.external,
      found.external.map(({ pattern, reason }) => [pattern, reason]),
    ),
    ...list("not-skills", "Names that are no skills.", present.notSkills),
    ...others.map(([key, value]) => line([`${key}: ${quoted(value)}`, KEPT])),
  ].join("\n\n") + "\n";
}
