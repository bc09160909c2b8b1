import { Blocked, orBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { isRecord } from "../values.ts";
import type { Workspace } from "./workspace.ts";

export const CONTRACT_FILE = "agents/_chain-permitted.yaml";

/** Who may call whom. */
export interface Contract {
  /** Absent where the file as a whole is invalid. A caller with an invalid value has `undefined`. */
  permitted?: Map<string, string[] | undefined>;
  faults: { fault: string; line: number }[];
  /** The line of a caller, or of one of its callees. */
  lineOf(caller: string, callee?: string): number;
}

/** Reads the contract, if the plugin has one. */
export function readContract(workspace: Workspace): Contract | undefined {
  if (workspace.at(CONTRACT_FILE).kind === "none") return undefined;
  const unusable = (fault: string, line = 1): Contract => ({ faults: [{ fault, line }], lineOf: () => 1 });
  const text = orBlocked(() => workspace.text(CONTRACT_FILE, LIMITS.settingsBytes));
  if (text instanceof Blocked) return unusable(text.message);
  const parsed = parseYaml(text);
  if (parsed.error !== undefined) return unusable(`The contract is not valid YAML: ${parsed.error}.`, parsed.line);
  const entries = Object.entries(isRecord(parsed.value) ? parsed.value : {});
  if (entries.length === 0) {
    return unusable(`The contract is ${parsed.value === undefined || isRecord(parsed.value) ? "empty" : "not a map"}.`);
  }

  const lines = text.split("\n").map((line) => line.replace(/#.*/, "").split(/[\s"',[\]{}]+|:(?=\s|$)/));
  const callerLines = new Map(
    text.split("\n").map((line, index) => [/^["']?([^\s"'#]+?)["']?:(?:\s|$)/.exec(line)?.[1], index]),
  );
  const lineOf = (caller: string, callee?: string): number => {
    const start = callerLines.get(caller) ?? 0;
    let at = start;
    while (callee !== undefined && at < lines.length && !lines[at]!.includes(callee)) at++;
    return (at < lines.length ? at : start) + 1;
  };
  const permitted = new Map(entries.map(([caller, value]): [string, string[] | undefined] => {
    const callees = value ?? [];
    return [
      caller,
      Array.isArray(callees) && callees.every((callee) => typeof callee === "string") ? callees : undefined,
    ];
  }));
  const faults = [...permitted].filter(([, callees]) => !callees)
    .map(([caller]) => ({ fault: `The value for ${caller} is not a list of names.`, line: lineOf(caller) }));
  return { permitted, faults, lineOf };
}
