import { Loading } from "../loading/loading.ts";
import { lineOf } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { lazy, lookup, plural, scalarText, uniqueBy } from "../values.ts";
import { type Component, parentOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { isForHosts } from "./misplaced.ts";
import type { Rule, Violation } from "./rule.ts";

/** A list this long, and this nearly whole, is meant to be whole. */
const [LEAST_ROWS, LEAST_SHARE] = [5, 0.8];
/** The first name of a list's item or a table's row, behind any marks, slash or prefix. */
const ROW = /^[ \t]*(?:[-*+]|\d+\.|\|) +[^\w\n]{0,8}(?:[\w-]+:(?=\w))?([a-z\d][\w-]*)/gm;

/** Things that lie side by side, each with the names that it goes by. */
interface Family {
  kind: string;
  folder: string;
  members: string[][];
}

export const incompleteList: Rule = {
  code: "incomplete-list",
  severity: "warning",
  evidence: "stated",
  explanation:
    "A README or a project's instructions that list nearly all of some skills, commands, agents or plugins name the rest too. " +
    "Such a list has at least five rows, and four in five of them all.",
  example: {
    "README.md": "- bake\n- boil\n- fry\n- grill\n- roast",
    ...Object.fromEntries(
      ["bake", "boil", "fry", "grill", "roast", "steam"].map((name) => [`skills/${name}/SKILL.md`, "Do it."]),
    ),
  },
  onRepository({ inventory }) {
    const families = familiesIn(inventory).filter(({ members }) => members.length > LEAST_ROWS);
    const linesIn = lookup(() => Loading.of(inventory).installLines().plugins, ({ path }) => path);
    const pages = inventory.documents.filter(({ kind, path }) =>
      families.length > 0 && (kind === "manual" || kind === "instructions") &&
      /(?:^|\/)(?:README|CLAUDE|AGENTS)\.md$/.test(path)
    );
    return pages.flatMap(({ path }) => {
      const below = families.filter(({ folder }) => folder.startsWith(path.replace(/[^/]+$/, "")));
      const text = below.length > 0 ? inventory.workspace.textIfAny(path) : "";
      const rows = new Map([...text.matchAll(ROW)].map(({ 1: name, index }) => [name!, index]));
      const installs = new Map(linesIn(path).map(({ plugin }) => [plugin.text, plugin.start]));
      const words = lazy(() => text.toLowerCase().replaceAll(" ", "-"));
      const found = below.flatMap(({ kind, folder, members }) => {
        const among = `the ${plural(members.length, kind)} in ${
          kind === "plugin" ? "the marketplace" : folder || "the root"
        }`;
        const leftOutOf = (
          list: Map<string, number>,
          verb: string,
          isNamed: (name: string) => boolean,
        ): Violation[] => {
          const places = list.size < LEAST_ROWS
            ? []
            : members.flatMap((names) => names.flatMap((name) => list.get(name) ?? []).slice(0, 1));
          if (places.length < Math.max(LEAST_ROWS, LEAST_SHARE * members.length)) return [];
          const { line } = new Source(text).place(places.sort((a, b) => a - b)[places.length >> 1]!);
          return members.filter((names) => !names.some(isNamed)).map(([name]) => (
            {
              ...lineOf(path, line),
              target: name,
              message: `This ${verb} ${places.length} of ${among}, and not ${name}. Add it.`,
            }
          ));
        };
        return [
          ...leftOutOf(rows, "lists", (name) => words().includes(name.toLowerCase())),
          ...kind === "plugin" ? leftOutOf(installs, "installs", (name) => installs.has(name)) : [],
        ];
      });
      return uniqueBy(found, ({ target }) => target);
    });
  },
};

function familiesIn(inventory: Inventory): Family[] {
  // One that users cannot call, or a template, is left out of a list on purpose.
  const isListable = ({ name, path }: Component): boolean =>
    !/^[._]|template/.test(name) &&
    !/^ *(?:user-invocable: *false|internal: *true)/m.test(inventory.workspace.textIfAny(path));
  const isOffered = ({ path }: Component): boolean =>
    path.startsWith("skills/") || !!Loading.of(inventory).sightingsOf(path)[0];
  const components = inventory.components().filter((each) =>
    isForHosts(each, inventory) && isOffered(each) && isListable(each)
  );
  return [
    ...[...Map.groupBy(components, (each) => `${each.kind} ${parentOf(each)}`).values()].map((group) => (
      { kind: group[0]!.kind, folder: parentOf(group[0]!), members: group.map((each) => inventory.namesOf(each)) }
    )),
    ...inventory.layout.plugins().marketplaces.map(({ top, entries }) => (
      { kind: "plugin", folder: top, members: [...entries.keys()].map((name) => [scalarText(name)]) }
    )),
  ];
}
