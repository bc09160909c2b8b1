import { flawsOfEvents } from "../loading/hooks.ts";
import { Loading } from "../loading/loading.ts";
import { contentAt } from "../loading/settings.ts";
import { fieldStrings, fieldValue } from "../markdown/fields.ts";
import { lineOf, locateInLine } from "../markdown/location.ts";
import { isRecord, uniqueBy } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { isOfOnePart, ofFlaw, ofFlaws } from "./flaw_text.ts";
import type { Rule, Violation } from "./rule.ts";

export const neverRuns: Rule = {
  code: "never-runs",
  severity: "error",
  evidence: "host",
  explanation: "A hook, server or monitor has the shape that its host takes, stands where the host looks, " +
    "and names an event and a tool that there are. Otherwise the host drops it, and says nothing. " +
    "A word that the host does not know is a warning, unless it is a slip for one that it does.",
  example: {
    ".claude/settings.json":
      '{ "hooks": { "PreToolUse": [{ "matcher": "bash", "hooks": [{ "type": "command", "command": "true" }] }] } }',
  },
  onRepository: ({ inventory }) => [...ofFlaws(inventory, isOfOnePart), ...misplacedHooks(inventory)],
  onPage({ document: { path, owner }, markdown, inventory }) {
    const field = owner?.path === path && markdown.frontmatter.fields.get("hooks");
    // A host ignores the hooks of a plugin's agent.
    const sighting = field && Loading.of(inventory).sightingsOf(path)
      .find(({ host, kind, install }) => host.hooks && !(install && kind === "agent"));
    const { value } = sighting ? fieldValue(markdown, "hooks") : {};
    if (!field || !sighting || !isRecord(value)) return [];
    const strings = new Map(fieldStrings(markdown, "hooks").map((each) => [each.place, each]));
    return flawsOfEvents(value, { host: sighting.host, path, keys: ["hooks"] }, "hook").map((flaw) => {
      const place = `/${flaw.keys.join("/")}`;
      const span = strings.get(flaw.isKey ? `${place}/` : place) ?? strings.get(`/hooks/${flaw.keys[1]}/`)!;
      return ofFlaw(flaw, locateInLine(path, markdown.source, span ?? { start: field.start, end: field.start }));
    });
  },
};

/** A plugin's only file of hooks, at its top or beside its manifest, where no manifest lists it. */
function misplacedHooks(inventory: Inventory): Violation[] {
  const { settingsFiles } = inventory.layout.plugins();
  const installs = Loading.of(inventory).installs().filter(({ host, manifest }) =>
    host.hooks && !manifest?.content.hooks
  );
  return uniqueBy(installs, ({ folder }) => folder).flatMap(({ host, folder }) => {
    const [right, own] = [host.pluginSettings![0]!, host.manifests![0]!.replace(/[^/]+$/, "")];
    const paths = inventory.has(folder + right)
      ? []
      : ["hooks.json", `${own}hooks.json`, own + right].map((each) => folder + each);
    return paths.filter((path) => inventory.has(path) && !settingsFiles.has(path)).flatMap((path) => {
      const content = contentAt(path, inventory);
      const events = isRecord(content) && isRecord(content.hooks) ? content.hooks : {};
      const message = `${host.name} does not read ${path}, so none of its hooks runs. ` +
        `Move it to ${folder + right}, or list it under "hooks" in the manifest.`;
      return host.hooks!.events.some((event) => event in events)
        ? [{ ...lineOf(path, 1), hosts: [host], target: path, message }]
        : [];
    });
  });
}
