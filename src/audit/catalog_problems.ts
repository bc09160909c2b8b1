import { isListed } from "../check/exemptions.ts";
import { dirname } from "../deps/path.ts";
import type { Agent } from "../graph/agents.ts";
import type { Node, Survey, Visit } from "../graph/survey.ts";
import { IndexedCatalog } from "../library/indexed_catalog.ts";
import { INDEX_FILE, indexedPath } from "../library/layout.ts";
import type { Library } from "../library/library.ts";
import { LIMITS } from "../limits.ts";
import { splitPrefix } from "../names.ts";
import { groupBy } from "../values.ts";
import { type Problem, problemAt } from "./problem.ts";

/** A skill's name as its frontmatter has it. */
export interface Naming {
  node: Node;
  /** The folder's name where the frontmatter has none. */
  declared: string;
  line: number;
}

/** How a skill names itself. */
export function namingOf({ node, skill: { ownNames, document } }: Visit): Naming {
  const field = document.frontmatter.fields.get("name");
  return { node, declared: ownNames.at(-1)!, line: field ? document.source.place(field.start).line : 1 };
}

/** Where the index and the disk disagree. */
export function indexProblems(library: Library): Problem[] {
  const { catalog, config } = library;
  if (!(catalog instanceof IndexedCatalog)) return [];
  const isWanted = (name: string): boolean => !library.isExcluded(indexedPath(name));
  const missing = [...catalog.names].filter(([name]) =>
    isWanted(name) && !catalog.isOnDisk(name) && !isListed(config.external, { name })
  );
  const unlisted = catalog.unlisted().filter((name) => isWanted(name) && catalog.isOnDisk(name));
  return [
    ...missing.map(([name, line]) =>
      problemAt({ path: INDEX_FILE, line }, "error", "missing-skill", catalog.explainAbsence(name)!)
    ),
    ...unlisted.map((name) =>
      problemAt({ path: indexedPath(name), line: 1 }, "warning", "unlisted-skill", catalog.explainAbsence(name)!)
    ),
  ];
}

/** Frontmatter names that are not the folder's, and names that two different skills of one plugin share. */
export function nameProblems(namings: Naming[], library: Library): Problem[] {
  // A skill at the root has whatever folder name its checkout was given.
  const mismatches = namings.filter(({ node, declared }) => declared !== node.name && dirname(node.path) !== ".")
    .map(({ node, declared, line }) => {
      const message =
        `The frontmatter says "${declared}", but the folder is ${node.name}. Hosts differ in which they go by: make them the same.`;
      return problemAt({ path: node.path, line }, "warning", "name-mismatch", message);
    });
  const textOf = ({ node }: Naming): string => library.text(node.path, LIMITS.skillBytes);
  const duplicates = [
    ...groupBy(namings, ({ node, declared }) => `${node.plugins[0] ?? packageOf(node)} ${declared}`).values(),
  ]
    .flatMap(([first, ...others]) =>
      others.filter((other) => textOf(other) !== textOf(first!)).map(({ node, declared, line }) => {
        const message = `A different skill, ${
          first!.node.path
        }, is named ${declared} too, so a host may load either. Rename one.`;
        return problemAt({ path: node.path, line }, "warning", "duplicate-name", message);
      })
    );
  return [...mismatches, ...duplicates];
}

/** Where there is no manifest, the folder that holds `skills/` stands for the plugin. */
function packageOf({ path }: Node): string {
  return /^(.*?)(?:\.[\w-]+\/)?skills\//.exec(path)?.[1] ?? "";
}

/** Skills that agents name and the library lacks; and, beside agents that list their skills, those that none lists. */
export function agentProblems(agents: Agent[], { library, nodes }: Survey): Problem[] {
  const missing = agents.flatMap(({ name, named }) =>
    named.filter((edge) => edge.missing).map(({ target, evidence }) => {
      const near = library.namesNear(splitPrefix(target).name)[0];
      const advice = near
        ? `Did you mean ${near.name}?`
        : `Remove it, or add "external: [${target}]" to the configuration.`;
      return problemAt(
        evidence,
        "error",
        "agent-missing-skill",
        `The agent ${name} names ${target}, which is not in the catalog. ${advice}`,
      );
    })
  );
  const listing = agents.filter(({ edges }) => edges.some(({ type }) => type === "uses"));
  const owned = new Set(agents.flatMap(({ named }) => named.map(({ target }) => target)));
  const homes = [...new Set(listing.map(({ path }) => path.replace(/(?:\.claude\/)?agents\/[^/]*$/, "")))];
  const unowned = nodes.filter(({ id, path }) => !owned.has(id) && homes.some((home) => path.startsWith(home)))
    .map(({ id, path }) => {
      const message = `No agent lists ${id}, though the agents here list their skills. Add it to one, or exclude it.`;
      return problemAt({ path, line: 1 }, "warning", "unowned-skill", message);
    });
  return [...missing, ...unowned];
}
