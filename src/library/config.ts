import { Blocked } from "../blocked.ts";
import { join } from "../deps/path.ts";
import type { Parsed } from "../deps/yaml.ts";
import { LIMITS } from "../limits.ts";
import { plainTypography } from "../markdown/source.ts";
import { nearestChoice } from "../names.ts";
import { isRecord } from "../values.ts";
import type { Files } from "./files.ts";
import { CONFIG_FILE } from "./layout.ts";

/** The content of `skill-composition.yaml`. */
export interface Config {
  discover: boolean;
  external: string[];
  notSkills: string[];
  exclude: string[];
}

const KEYS = ["discover", "external", "not-skills", "exclude"];

/** Reads the configuration, if there is one. Throws `Blocked` if it is invalid. */
export async function readConfig(files: Files, root: string): Promise<Config> {
  const path = join(root, CONFIG_FILE);
  const isAbsent = files.at(path).kind === "none" && !files.at(path).failure;
  if (isAbsent && files.at(path.replace(/yaml$/, "yml")).kind !== "none") {
    throw new Blocked(`The configuration must be named ${CONFIG_FILE}. Rename the .yml file.`);
  }
  if (isAbsent) return { discover: false, external: [], notSkills: [], exclude: [] };
  // Most libraries have no configuration, and need not pay for loading the parser.
  const { parseYaml } = await import("../deps/yaml.ts");
  return configOf(parseYaml(plainTypography(files.text(path, CONFIG_FILE, LIMITS.settingsBytes))));
}

function configOf(parsed: Parsed): Config {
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
    if (Array.isArray(value) && value.every((item) => typeof item === "string" && item !== "")) return value;
    faults.push(`In ${CONFIG_FILE}, "${key}" must be a list of strings, as in ${key}: [one, "two-*"].`);
    return [];
  };
  const lists = { external: listAt("external"), notSkills: listAt("not-skills"), exclude: listAt("exclude") };
  if (faults.length > 0) throw new Blocked(...faults);
  return { discover: discover === true, ...lists };
}
