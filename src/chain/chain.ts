import { type Problem, problemAt, sortProblems } from "../audit/problem.ts";
import { orBlocked } from "../blocked.ts";
import type { Survey } from "../graph/survey.ts";
import { isAgentFile } from "../library/catalog.ts";
import { indexedPath } from "../library/layout.ts";
import type { Library } from "../library/library.ts";
import { LIMITS } from "../limits.ts";
import { compareText, isName } from "../names.ts";
import { groupBy, isRecord, parseJson } from "../values.ts";
import { type Component, readComponents } from "./components.ts";
import { type Contract, CONTRACT_FILE, readContract } from "./contract.ts";

/** The version of the standard from which a string-shaped declaration binds. */
const STRINGS_BIND_FROM = [0, 13] as const;

/** Checks the declared calls, and the prose, against the contract. */
export function checkChain(survey: Survey): Problem[] {
  const { library } = survey;
  const components = readComponents(survey);
  const contract = readContract(library);
  const isOld = pinsOldStandard(survey);
  const severityOf = (declarers: Component[]): Problem["severity"] =>
    isOld && declarers.every(({ shape }) => shape === "string") ? "warning" : "error";
  const listShaped = components.filter(({ shape, isInMetadata }) => shape === "list" && isInMetadata).map(
    (component) => {
      const message =
        `metadata.chain is a list, which the reference skill loader turns into a useless string. Write chain: "${
          component.callees.join(", ")
        }".`;
      return problemAt(component, "warning", "list-shaped", message);
    },
  );
  if (!contract) return sortProblems([...listShaped, ...missingContract(library, components, severityOf)]);

  const byName = new Map(components.flatMap((component) => component.names.map((name) => [name, component] as const)));
  const isAmong = (names: string[], callee: string): boolean =>
    (byName.get(callee)?.names ?? [callee]).some((name) => names.includes(name));
  const breaches = components.flatMap((component) => {
    const { names, callees, node } = component;
    if (!contract.permitted || names.some((name) => contract.permitted!.has(name) && !contract.permitted!.get(name))) {
      return [];
    }
    const permitted = names.flatMap((name) => contract.permitted!.get(name) ?? []);
    const orphans = callees.filter((callee) => !isAmong(permitted, callee)).map((callee) => {
      const message = `${
        names[0]
      } declares a call of ${callee}, which the contract does not permit. Add it to ${CONTRACT_FILE}, or drop the call.`;
      return problemAt(component, severityOf([component]), "orphan", message);
    });
    const calls = node
      ? survey.edgesFrom(node).filter(({ type, missing, external }) => type === "invokes" && !missing && !external)
      : [];
    const undeclared = calls.filter(({ target }) =>
      !isAmong([...callees, ...permitted, ...names], target.replace(/^.*[:/]/, ""))
    )
      .map(({ target, evidence }) => {
        const message = `${
          names[0]
        } invokes ${target}, a call that is neither declared nor permitted. Add it to metadata.chain and to ${CONTRACT_FILE}.`;
        return problemAt(evidence, "warning", "undeclared", message);
      });
    return [...orphans, ...undeclared];
  });
  const exists = (name: string): boolean =>
    byName.has(name) ||
    (isName(name) && [indexedPath(name), `agents/${name}.md`].some((path) => library.at(path).kind === "file"));
  return sortProblems([...listShaped, ...contract.problems, ...phantoms(contract, exists), ...breaches]);
}

/** The smallest contract that permits every declared call; none where the plugin needs no contract. */
export function smallestContract(survey: Survey): Record<string, string[]> | undefined {
  const components = readComponents(survey).sort((a, b) => compareText(a.names[0]!, b.names[0]!));
  const declarers = components.filter(({ callees }) => callees.length > 0);
  // A workflow needs a contract even where nothing is declared, and an empty one is invalid.
  const callers = declarers.length === 0 && firstWorkflow(survey.library) ? components.slice(0, 1) : declarers;
  const entries = [...groupBy(callers, ({ names }) => names[0]!)]
    .map(([caller, namesakes]) => [caller, [...new Set(namesakes.flatMap(({ callees }) => callees))].sort()]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function missingContract(
  library: Library,
  components: Component[],
  severityOf: (declarers: Component[]) => Problem["severity"],
): Problem[] {
  const declarers = components.filter(({ callees }) => callees.length > 0);
  const workflow = firstWorkflow(library);
  const place = declarers[0] ?? (workflow ? { path: workflow, line: 1 } : undefined);
  if (!place) return [];
  const cause = declarers[0] ? `${declarers[0].names[0]} declares a chain` : "The plugin has a workflow";
  const message = `${cause}, but there is no ${CONTRACT_FILE}. Save the output of "chain --print-contract" there.`;
  return [problemAt(place, workflow ? "error" : severityOf(declarers), "missing-contract", message)];
}

function phantoms({ permitted, lineOf }: Contract, exists: (name: string) => boolean): Problem[] {
  return [...permitted ?? []].flatMap(([caller, callees = []]) =>
    [undefined, ...callees].filter((callee) => !exists(callee ?? caller)).map((callee) => {
      const message = `The contract names ${
        callee ?? caller
      }, which is no skill or agent on disk. Correct the name, or remove the entry.`;
      return problemAt({ path: CONTRACT_FILE, line: lineOf(caller, callee) }, "error", "phantom", message);
    })
  );
}

function firstWorkflow(library: Library): string | undefined {
  const entry = library.at("_workflows").entries().find(({ name }) => isAgentFile(name.replace(/\.ya?ml$/, ".md")));
  return entry && `_workflows/${entry.name}`;
}

function pinsOldStandard(survey: Survey): boolean {
  const path = "library.json";
  if (survey.library.at(path).kind === "none") return false;
  const text = orBlocked(() => survey.library.text(path, LIMITS.settingsBytes));
  // As a JSON number, 0.10 would become 0.1.
  const manifest = typeof text === "string"
    ? parseJson(text.replace(/("standard"\s*:\s*)([\d.]+)/, '$1"$2"'))
    : undefined;
  if (!isRecord(manifest)) survey.passOver(path, "It is not a JSON object, so it pins no standard.");
  const version = isRecord(manifest) && typeof manifest.standard === "string"
    ? /^v?(\d+)(?:\.(\d+))?/.exec(manifest.standard)
    : null;
  return version !== null &&
    (Number(version[1]) - STRINGS_BIND_FROM[0] || Number(version[2] ?? 0) - STRINGS_BIND_FROM[1]) < 0;
}
