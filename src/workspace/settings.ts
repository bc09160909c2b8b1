// What `skill-composition.yaml` may hold.
import { Blocked } from "../blocked.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { LIMITS } from "../limits.ts";
import type { Parsed } from "../markdown/yaml.ts";
import { nearestChoice } from "../names.ts";
import { isRecord, scalarText } from "../values.ts";
import { CONFIG_FILE } from "./layout.ts";

export type Level = "error" | "warning" | "hint" | "off";

/** The content of `skill-composition.yaml`. */
export interface Settings {
  discover: boolean;
  external: string[];
  notSkills: string[];
  exclude: string[];
  /** How a name is written, and the name that it stands for. Both have one `*`, or neither has. */
  aliases: [written: string, meant: string][];
  catalogs: string[];
  /** The severities of `lint` that are not the default, by code. */
  rules: Record<string, Level>;
  /** The same for some paths. Later entries win. */
  overrides: { paths: string[]; rules: Record<string, Level> }[];
  records?: string[];
  /** The ids of the hosts that the repository is meant for. By default they are found. */
  hosts?: string[];
  /** From the root. */
  baseline?: string;
}

const KEYS = [
  "discover",
  "external",
  "not-skills",
  "exclude",
  "aliases",
  "catalogs",
  "rules",
  "overrides",
  "records",
  "baseline",
  "hosts",
];

/** Throws `Blocked` with every fault, at the line of the first. `lineOf` finds a key by its place, such as `overrides/0`. */
export function settingsOf(parsed: Parsed, lineOf: (place: string) => number | undefined = () => undefined): Settings {
  if (parsed.error !== undefined) {
    const hint = /alias/.test(parsed.error)
      ? " Put quotes around a pattern that begins with *."
      : /duplicated/.test(parsed.error)
      ? " Put all of a key's names in one list."
      : "";
    throw new Blocked(`${CONFIG_FILE} is not valid YAML at line ${parsed.line}: ${parsed.error}.${hint}`).at(
      parsed.line,
    );
  }
  const settings = parsed.value ?? {};
  if (!isRecord(settings)) throw new Blocked(`${CONFIG_FILE} must be a map with the keys ${KEYS.join(", ")}.`);

  const faults = Object.keys(settings).filter((key) => !KEYS.includes(key)).slice(0, 10).map((place) => {
    const key = place.slice(0, 64);
    return {
      place,
      message: `${CONFIG_FILE} has an unknown key "${key}". Did you mean "${nearestChoice(key, KEYS)}"?`,
    };
  });
  const demand = (isRight: boolean, place: string, form: string): void => {
    if (!isRight) faults.push({ place, message: `In ${CONFIG_FILE}, ${form}.` });
  };
  const listAt = (place: string, value = settings[place] ?? []): string[] => {
    const key = place.split("/").at(-1);
    const isList = Array.isArray(value) && value.every((item) => typeof item === "string" && item !== "");
    demand(isList, place, `"${key}" must be a list of strings, as in ${key}: [one, "two-*"]`);
    demand(
      !isList || !value.some(isTooWild),
      place,
      `a pattern of "${key}" is past the limit of ${LIMITS.starsPerPattern} stars`,
    );
    return value as string[];
  };
  const rulesAt = (place: string, value = settings[place] ?? {}): Settings["rules"] => {
    const isMap = isRecord(value) &&
      Object.values(value).every((level) =>
        /^(?:error|warning|hint|off)$/.test(scalarText(level)) && typeof level === "string"
      );
    demand(isMap, place, `"rules" must map codes to error, warning, hint or off, as in { cycle: off }`);
    return value as Settings["rules"];
  };
  const overrideAt = (entry: unknown, index: number): Settings["overrides"] => {
    const place = `overrides/${index}`;
    if (isRecord(entry) && Object.keys(entry).sort().join() === "paths,rules") {
      return [{
        paths: listAt(`${place}/paths`, entry.paths ?? ""),
        rules: rulesAt(`${place}/rules`, entry.rules ?? ""),
      }];
    }
    demand(false, place, `entry ${index + 1} of "overrides" must have the keys paths and rules, and no other`);
    return [];
  };

  const [discover, aliases, overrides] = [settings.discover ?? false, settings.aliases ?? {}, settings.overrides ?? []];
  const baseline = settings.baseline ?? undefined;
  demand(typeof discover === "boolean", "discover", `"discover" must be true or false`);
  const parts = {
    external: listAt("external"),
    notSkills: listAt("not-skills"),
    exclude: listAt("exclude"),
    catalogs: listAt("catalogs"),
    records: "records" in settings ? listAt("records") : undefined,
    hosts: "hosts" in settings ? listAt("hosts") : undefined,
    rules: rulesAt("rules"),
    overrides: Array.isArray(overrides) ? overrides.flatMap(overrideAt) : [],
  };
  const ids = HOSTS.map(({ id }) => id);
  const stranger = Array.isArray(parts.hosts) && parts.hosts.find((id) => typeof id === "string" && !ids.includes(id));
  demand(!stranger, "hosts", `"hosts" has "${`${stranger}`.slice(0, 64)}", which is none of ${ids.join(", ")}`);
  demand(
    Array.isArray(overrides),
    "overrides",
    `"overrides" must be a list, as in [{ paths: [vendor], rules: { dead-link: off } }]`,
  );
  demand(
    isRecord(aliases) && Object.entries(aliases).every(isAlias),
    "aliases",
    `"aliases" must map names to names, with one * in both or none, as in { "git:*": "git-*" }`,
  );
  demand(
    baseline === undefined || (typeof baseline === "string" && baseline !== ""),
    "baseline",
    `"baseline" must be the path of a file`,
  );
  if (faults.length > 0) {
    throw new Blocked(...faults.slice(0, 20).map(({ message }) => message)).at(lineOf(faults[0]!.place));
  }
  return {
    discover: discover === true,
    aliases: Object.entries(aliases as Record<string, string>),
    baseline: baseline as string | undefined,
    ...parts,
  };
}

/** Matching can take time that is exponential in the stars of one segment. */
function isTooWild(pattern: string): boolean {
  return pattern.split("/").some((segment) => segment.split(/\*+/).length - 1 > LIMITS.starsPerPattern) ||
    pattern.split("**").length - 1 > LIMITS.starsPerPattern;
}

function isAlias([written, meant]: [string, unknown]): boolean {
  const parts = written.split("*").length;
  return typeof meant === "string" && meant !== "" && parts <= 2 && meant.split("*").length === parts;
}
