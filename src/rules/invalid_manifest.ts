import { LIMITS } from "../limits.ts";
import { jsonFaultIn } from "../markdown/json.ts";
import { lineOf } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { isRecord, parseJson } from "../values.ts";
import { manifestAt } from "../workspace/hosts.ts";
import type { Rule, Violation } from "./rule.ts";

export const invalidManifest: Rule = {
  code: "invalid-manifest",
  severity: "error",
  evidence: "host",
  explanation:
    "A manifest, and a file of hooks, servers or settings, is valid JSON. A host loads nothing of one that is not.",
  example: { ".claude-plugin/plugin.json": '{ "name": "bakery", }', "skills/bake/SKILL.md": "Bake it." },
  onRepository: ({ graph, inventory }) =>
    [...graph.passedOver(), ...inventory.layout.faults()].filter(({ isInvalid, path }) =>
      isInvalid && !inventory.isInSample(path)
    ).map((
      { path, message },
    ) =>
      syntaxErrorIn(path, new Source(inventory.workspace.textIfAny(path, LIMITS.manifestBytes))) ??
        { ...lineOf(path, 1), message }
    ),
  // One that parses may have a value of the wrong type.
  onPage({ document: { path, kind }, markdown: { source }, installation: { hosts } }) {
    if (kind === "manifest" && hosts.length > 0 && !manifestAt(path) && source.text.trim()) {
      return [syntaxErrorIn(path, source, hosts.every(({ allowsComments }) => allowsComments)) ?? []].flat();
    }
    const content = /(?:plugin|marketplace|extension)\.json$/.test(path) ? parseJson(source.text) : undefined;
    if (!isRecord(content)) return [];
    const isMarketplace = path.endsWith("marketplace.json");
    return (isMarketplace ? ["plugins"] : ["skills", "commands", "agents"]).flatMap((key) => {
      const value = content[key] ?? [];
      if (isMarketplace ? Array.isArray(value) : typeof value === "string" || typeof value === "object") return [];
      const message = `In ${path}, "${key}" must be ${
        isMarketplace ? "a list" : "a path or a list of paths"
      }. A host cannot load it otherwise.`;
      return [{ ...lineOf(path, source.place(Math.max(0, source.text.indexOf(`"${key}"`))).line), message }];
    });
  },
};

function syntaxErrorIn(path: string, source: Source, allowsComments?: boolean): Violation | undefined {
  const fault = /\.jsonc?$/.test(path) ? jsonFaultIn(source.text, allowsComments) : undefined;
  const message = `${path} is not valid JSON, so a host cannot load it: ${fault?.reason}. Mend it.`;
  return fault && { ...lineOf(path, source.place(fault.offset).line), message };
}
