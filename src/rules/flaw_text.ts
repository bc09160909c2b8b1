// How the rules about manifests, hooks and servers tell of a flaw.
import type { Cost, Flaw, Keys } from "../loading/flaws.ts";
import { Loading } from "../loading/loading.ts";
import { LIMITS } from "../limits.ts";
import { jsonLocator } from "../markdown/json.ts";
import { locateInLine, type Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { memo, uniqueBy } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Violation } from "./rule.ts";

const OUTCOMES: Record<Cost, string> = {
  marketplace: "refuses the whole marketplace",
  plugin: "refuses the whole plugin",
  file: "drops the whole file",
  path: "loads nothing from there",
  hook: "never runs the hook",
  server: "drops the server",
  monitors: "starts none of the monitors",
  older: "loads it all the same, but its validator fails",
};

/** A function that gives the location of some keys in a JSON file. */
export function jsonLocations(inventory: Inventory): (path: string, keys: Keys, isKey?: boolean) => Required<Location> {
  const fileAt = memo((path: string) => {
    const text = inventory.workspace.textIfAny(path, LIMITS.manifestBytes);
    return { real: inventory.realPathOf(path) ?? path, source: new Source(text), spanOf: jsonLocator(text) };
  });
  return (path, keys, isKey) => {
    const { real, source, spanOf } = fileAt(path);
    return locateInLine(real, source, spanOf(keys, isKey));
  };
}

/** The repository's flaws that `isWanted` picks. Several entries may share a manifest, and each flaw is told once. */
export function ofFlaws(inventory: Inventory, isWanted: (flaw: Flaw) => boolean): Violation[] {
  const locationOf = jsonLocations(inventory);
  const flaws = Loading.of(inventory).flaws().filter(isWanted);
  return uniqueBy(flaws, ({ host, path, keys, complaint }) => [host.id, path, keys, complaint].join()).map((flaw) =>
    ofFlaw(flaw, locationOf(flaw.path, flaw.keys, flaw.isKey), isShared(flaw, inventory))
  );
}

/** Another host that loads the same file may know the word. */
function isShared({ path, host }: Flaw, inventory: Inventory): boolean {
  return !!inventory.layout.plugins().settingsFiles.get(path)?.some((each) => each.host !== host);
}

export function ofFlaw(flaw: Flaw, location: Required<Location>, isShared = false): Violation {
  const { host, keys, cost, complaint, word, isKey, right, isUnknown, kind } = flaw;
  const place = keys.map((key, at) => typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${key}`).join("")
    .slice(0, 200);
  const shown = word && !isKey && kind !== "dependency" ? ` (${JSON.stringify(word.slice(0, 200))})` : "";
  const remedy = flaw.remedy ??
    (right ? `Write ${right}.` : isUnknown ? "Correct it, unless it is for a later version." : "");
  const isForOther = isShared && kind === "name" && cost === "hook";
  const { text, marked } = location.quote;
  return {
    ...location,
    hosts: [host],
    severity: isUnknown || cost === "older" ? "warning" : undefined,
    isUnsure: cost === "older" || isForOther,
    target: (word || keys.findLast((key) => typeof key === "string"))?.slice(0, 200),
    title: `${host.name} ${OUTCOMES[cost]}`,
    message: `${place || "The file"}${shown} ${complaint}${cost === "older" ? "." : ", so"} ${host.name} ${
      OUTCOMES[cost]
    }. ${remedy}`.trimEnd(),
    // A text with escapes is left to the author.
    fix: right && text.slice(marked.start, marked.end) === word ? { range: location.range, text: right } : undefined,
  };
}

/** Whether only a hook, a server or a monitor is lost, and the rest of its file still loads. */
export function isOfOnePart({ cost }: Flaw): boolean {
  return cost === "hook" || cost === "server" || cost === "monitors";
}
