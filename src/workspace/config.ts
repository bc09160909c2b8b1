import { Blocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { Parsed } from "../markdown/yaml.ts";
import { nearestChoice, type WrittenName } from "../names.ts";
import type { FileCache } from "../system/file_cache.ts";
import { join } from "../system/paths.ts";
import { isRecord } from "../values.ts";
import { CONFIG_FILE } from "./layout.ts";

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
  rules: Record<string, "error" | "warning" | "off">;
  records?: string[];
}

/** The settings, with their patterns ready for use. */
export interface Config extends Settings {
  isExternal(written: WrittenName): boolean;
  isNotSkill(written: WrittenName): boolean;
  isExcluded(path: string): boolean;
  /** Absent where the default holds. */
  isRecord?(path: string): boolean;
}

const KEYS = ["discover", "external", "not-skills", "exclude", "aliases", "catalogs", "rules", "records"];

/** Reads the configuration, if there is one. Throws `Blocked` if it is invalid. */
export async function readConfig(files: FileCache, root: string): Promise<Config> {
  const path = join(root, CONFIG_FILE);
  if (files.at(path).isAbsent) {
    if (files.at(path.replace(/yaml$/, "yml")).kind !== "none") {
      throw new Blocked(`The configuration must be named ${CONFIG_FILE}. Rename the .yml file.`);
    }
    const never = (): boolean => false;
    return { ...settingsOf({ value: {} }), isExternal: never, isNotSkill: never, isExcluded: never };
  }
  // Most libraries have no configuration, and need not pay for loading these.
  const [{ parseYaml }, { nameMatcher, pathMatcher }] = await Promise.all([
    import("../markdown/yaml.ts"),
    import("./globs.ts"),
  ]);
  const settings = settingsOf(parseYaml(plainTypography(files.text(path, CONFIG_FILE, LIMITS.settingsBytes))));
  return {
    ...settings,
    isExternal: nameMatcher(settings.external),
    isNotSkill: nameMatcher(settings.notSkills),
    isExcluded: pathMatcher(settings.exclude),
    isRecord: settings.records && pathMatcher(settings.records),
  };
}

function settingsOf(parsed: Parsed): Settings {
  if (parsed.error !== undefined) {
    const hint = /alias/.test(parsed.error)
      ? " Put quotes around a pattern that begins with *."
      : /duplicated/.test(parsed.error)
      ? " Put all of a key's names in one list."
      : "";
    throw new Blocked(`${CONFIG_FILE} is not valid YAML at line ${parsed.line}: ${parsed.error}.${hint}`);
  }
  const settings = parsed.value ?? {};
  if (!isRecord(settings)) throw new Blocked(`${CONFIG_FILE} must be a map with the keys ${KEYS.join(", ")}.`);

  const faults = Object.keys(settings).filter((key) => !KEYS.includes(key)).slice(0, 10).map((key) =>
    `${CONFIG_FILE} has an unknown key "${key.slice(0, 64)}". Did you mean "${nearestChoice(key.slice(0, 64), KEYS)}"?`
  );
  const discover = settings.discover ?? false;
  if (typeof discover !== "boolean") faults.push(`In ${CONFIG_FILE}, "discover" must be true or false.`);
  const listAt = (key: string): string[] => {
    const value = settings[key] ?? [];
    if (!Array.isArray(value) || !value.every((item) => typeof item === "string" && item !== "")) {
      faults.push(`In ${CONFIG_FILE}, "${key}" must be a list of strings, as in ${key}: [one, "two-*"].`);
    } else if (value.some(isTooWild)) {
      faults.push(`In ${CONFIG_FILE}, a pattern of "${key}" is past the limit of ${LIMITS.starsPerPattern} stars.`);
    } else return value;
    return [];
  };
  const lists = {
    external: listAt("external"),
    notSkills: listAt("not-skills"),
    exclude: listAt("exclude"),
    catalogs: listAt("catalogs"),
    records: "records" in settings ? listAt("records") : undefined,
  };
  const rules = settings.rules ?? {};
  if (
    !isRecord(rules) || !Object.values(rules).every((level) => ["error", "warning", "off"].includes(level as string))
  ) {
    faults.push(`In ${CONFIG_FILE}, "rules" must map codes to error, warning or off, as in { cycle: off }.`);
  }
  const aliases = settings.aliases ?? {};
  if (!isRecord(aliases) || !Object.entries(aliases).every(isAlias)) {
    faults.push(
      `In ${CONFIG_FILE}, "aliases" must map names to names, with one * in both or none, as in { "git:*": "git-*" }.`,
    );
  }
  if (faults.length > 0) throw new Blocked(...faults);
  return {
    discover: discover === true,
    aliases: Object.entries(aliases as Record<string, string>),
    rules: rules as Settings["rules"],
    ...lists,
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
