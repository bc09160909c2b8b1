import { compareText } from "../names.ts";
import { agentMissingSkill } from "./agent_missing_skill.ts";
import { CHECK_RULES, NUMBERED_RULES } from "./check_rules.ts";
import { cycle } from "./cycle.ts";
import { danglingSymlink } from "./dangling_symlink.ts";
import { deadAnchor } from "./dead_anchor.ts";
import { deadEntry } from "./dead_entry.ts";
import { deadLink } from "./dead_link.ts";
import { deadSetting } from "./dead_setting.ts";
import { duplicateName } from "./duplicate_name.ts";
import { entryName } from "./entry_name.ts";
import { incompleteList } from "./incomplete_list.ts";
import { installPath } from "./install_path.ts";
import { invalidContract } from "./invalid_contract.ts";
import { invalidManifest } from "./invalid_manifest.ts";
import { listShaped } from "./list_shaped.ts";
import { malformed } from "./malformed.ts";
import { mcpPrefix } from "./mcp_prefix.ts";
import { misshapenEntry } from "./misshapen_entry.ts";
import { missingContract } from "./missing_contract.ts";
import { missingDependency } from "./missing_dependency.ts";
import { missingScript } from "./missing_script.ts";
import { missingSkill } from "./missing_skill.ts";
import { missingTask } from "./missing_task.ts";
import { nameMismatch } from "./name_mismatch.ts";
import { neverRuns } from "./never_runs.ts";
import { notExecutable } from "./not_executable.ts";
import { notLoaded } from "./not_loaded.ts";
import { notShipped } from "./not_shipped.ts";
import { orphan } from "./orphan.ts";
import { outsidePlugin } from "./outside_plugin.ts";
import { outsideSkill } from "./outside_skill.ts";
import { phantom } from "./phantom.ts";
import { pipelineInput } from "./pipeline_input.ts";
import { refusedCall } from "./refused_call.ts";
import { removedSkill } from "./removed_skill.ts";
import type { Rule } from "./rule.ts";
import { staleVersion } from "./stale_version.ts";
import { transitiveConflict } from "./transitive_conflict.ts";
import { undeclared } from "./undeclared.ts";
import { undeclaredDependency } from "./undeclared_dependency.ts";
import { unknownAgent } from "./unknown_agent.ts";
import { unknownTool } from "./unknown_tool.ts";
import { unlistedPlugin } from "./unlisted_plugin.ts";
import { unlistedSkill } from "./unlisted_skill.ts";
import { unownedSkill } from "./unowned_skill.ts";
import { unreachedFile } from "./unreached_file.ts";
import { unreadable } from "./unreadable.ts";
import { unsetVariable } from "./unset_variable.ts";
import { userOnlyTarget } from "./user_only_target.ts";
import { versionMismatch } from "./version_mismatch.ts";
import { workingDirectory } from "./working_directory.ts";
import { wrongInstallLine } from "./wrong_install_line.ts";

/** Every rule, by its code. */
export const ALL_RULES: Rule[] = [
  ...CHECK_RULES,
  agentMissingSkill,
  cycle,
  danglingSymlink,
  deadAnchor,
  deadEntry,
  deadLink,
  deadSetting,
  duplicateName,
  entryName,
  incompleteList,
  installPath,
  invalidContract,
  invalidManifest,
  listShaped,
  malformed,
  mcpPrefix,
  misshapenEntry,
  missingContract,
  missingDependency,
  missingScript,
  missingSkill,
  missingTask,
  nameMismatch,
  neverRuns,
  notExecutable,
  notLoaded,
  notShipped,
  orphan,
  outsidePlugin,
  outsideSkill,
  phantom,
  pipelineInput,
  refusedCall,
  removedSkill,
  staleVersion,
  transitiveConflict,
  undeclared,
  undeclaredDependency,
  unknownAgent,
  unknownTool,
  unlistedPlugin,
  unlistedSkill,
  unownedSkill,
  unreachedFile,
  unreadable,
  unsetVariable,
  userOnlyTarget,
  versionMismatch,
  workingDirectory,
  wrongInstallLine,
].sort((a, b) => compareText(a.code, b.code));

/** The rule of a code, or of `check`'s own `rule-1` to `rule-3`. */
export function ruleOf(code: string): Rule | undefined {
  return ALL_RULES.find((rule) => rule.code === code) ?? NUMBERED_RULES[Number(/^rule-(\d)$/.exec(code)?.[1]) - 1];
}
