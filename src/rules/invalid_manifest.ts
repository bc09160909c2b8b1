import { LIMITS } from "../limits.ts";
import { jsonFaultIn } from "../markdown/json.ts";
import { lineOf } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { manifestAt } from "../hosts/hosts.ts";
import { isOfOnePart, ofFlaws } from "./flaw_text.ts";
import type { Rule, Violation } from "./rule.ts";

export const invalidManifest: Rule = {
  code: "invalid-manifest",
  severity: "error",
  evidence: "host",
  explanation:
    "A manifest, a marketplace and a file of hooks, servers or settings is valid JSON, in the shape that its host takes. " +
    "A word that the host does not know is a warning, unless it is a slip for one that it does. " +
    "What only fails the host's validator is a hint.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "agents": "./agents/" }',
    "agents/baker.md": "Bake it.",
  },
  onRepository: ({ graph, inventory }) => [
    ...[...graph.passedOver(), ...inventory.layout.faults()]
      .filter(({ isInvalid, path }) => isInvalid && !inventory.isInSample(path))
      .map(({ path, message }) =>
        syntaxErrorIn(path, new Source(inventory.workspace.textIfAny(path, LIMITS.manifestBytes))) ??
          { ...lineOf(path, 1), message }
      ),
    ...ofFlaws(inventory, (flaw) => !isOfOnePart(flaw) && (flaw.kind === "shape" || flaw.kind === "name")),
  ],
  onPage({ document: { path, kind }, markdown: { source }, installation: { hosts, plugin } }) {
    // An empty file of a project's settings is taken for none.
    if (kind !== "manifest" || hosts.length === 0 || manifestAt(path) || (!plugin && !source.text.trim())) return [];
    return [syntaxErrorIn(path, source, hosts.every(({ allowsComments }) => allowsComments)) ?? []].flat();
  },
};

function syntaxErrorIn(path: string, source: Source, allowsComments?: boolean): Violation | undefined {
  const fault = /\.jsonc?$/.test(path) ? jsonFaultIn(source.text, allowsComments) : undefined;
  const message = `${path} is not valid JSON, so a host cannot load it: ${fault?.reason}. Mend it.`;
  return fault && { ...lineOf(path, source.place(fault.offset).line), message };
}
