// The fixes that leave the text as it is, and add its name to the index or the configuration.
import { splitPrefix } from "../../names.ts";
import { isOfName } from "../../references/reference.ts";
import type { Problem } from "../../rules/problem.ts";
import { IndexedCatalog } from "../../workspace/catalog/indexed_catalog.ts";
import { CONFIG_FILE, INDEX_FILE } from "../../workspace/layout.ts";
import type { Abilities } from "../abilities.ts";
import { type ProjectFile, workspaceEdit } from "../project_file.ts";
import { type Insertion, insertionFor } from "./config_edit.ts";
import { entryFor } from "./index_edit.ts";
import { MISSING_SKILL_CODES, type QuickFix } from "./quick_fix.ts";

/** The entry for a skill that is on disk and not in the index. Absent for any other problem. */
export function listing(file: ProjectFile, { code, target }: Problem, abilities: Abilities): QuickFix[] | undefined {
  const { catalog } = file.linter.inventory.workspace;
  if (!(catalog instanceof IndexedCatalog) || ![...MISSING_SKILL_CODES, "unlisted-skill"].includes(code)) return;
  const { name, plugin } = splitPrefix(target!);
  if (catalog.names.has(name) || !catalog.isOnDisk(name) || (plugin && !catalog.plugins().has(plugin))) return;
  const index = file.other(INDEX_FILE);
  const entry = entryFor(index.positions().source.text, name);
  return inserting(`Add ${name} to ${INDEX_FILE}`, index, entry, abilities).map((fix) => ({
    ...fix,
    isPreferred: true,
  }));
}

/** The name in each list of the configuration that would spare it. */
export function declarations(file: ProjectFile, problem: Problem, abilities: Abilities): QuickFix[] {
  const config = file.other(CONFIG_FILE);
  return keysFor(problem).flatMap((key) => {
    const insertion = insertionFor(config.positions().source.text, key, problem.target!);
    return inserting(`Add ${problem.target} to "${key}" in ${CONFIG_FILE}`, config, insertion, abilities);
  });
}

function keysFor({ code, reference }: Problem): string[] {
  if (MISSING_SKILL_CODES.includes(code)) return ["external", "not-skills"];
  const isAbsent = !!reference && isOfName(reference) && !reference.target.onDisk;
  return code === "wrong-prefix" || (code === "unknown-agent" && isAbsent) ? ["external"] : [];
}

/** Nobody is looking at `file`, so it is saved where the client can: `lint` and CI see only the disk. */
function inserting(
  title: string,
  file: ProjectFile,
  insertion: Insertion | undefined,
  abilities: Abilities,
): QuickFix[] {
  const { createsFiles, saveCommand } = abilities;
  const isNew = file.linter.inventory.workspace.at(file.path).isAbsent;
  if (!insertion || (isNew ? !createsFiles : !file.isKnown(abilities))) return [];
  const edits = [{
    range: file.positions().between(insertion.offset, insertion.end ?? insertion.offset),
    newText: insertion.text,
  }];
  return [{
    title,
    edit: isNew
      ? { documentChanges: [{ kind: "create", uri: file.uri }, file.edit(edits)] }
      : workspaceEdit([file.edit(edits)], abilities),
    command: saveCommand ? { title: `Save ${file.path}`, command: saveCommand, arguments: [file.uri] } : undefined,
  }];
}
