import type { Chain } from "../analysis/chain.ts";
import type { SkillGraph } from "../analysis/skill_graph.ts";
import { agentMissingSkill } from "./agent_missing_skill.ts";
import { cycle } from "./cycle.ts";
import { duplicateName } from "./duplicate_name.ts";
import { invalidContract } from "./invalid_contract.ts";
import { listShaped } from "./list_shaped.ts";
import { missingContract } from "./missing_contract.ts";
import { missingSkill } from "./missing_skill.ts";
import { nameMismatch } from "./name_mismatch.ts";
import { orphan } from "./orphan.ts";
import { phantom } from "./phantom.ts";
import { pipelineInput } from "./pipeline_input.ts";
import type { Rule } from "./rule.ts";
import { transitiveConflict } from "./transitive_conflict.ts";
import { undeclared } from "./undeclared.ts";
import { unlistedSkill } from "./unlisted_skill.ts";
import { unownedSkill } from "./unowned_skill.ts";
import { userOnlyTarget } from "./user_only_target.ts";

/** The faults that lie between files. */
export const GRAPH_RULES: Rule<SkillGraph>[] = [
  agentMissingSkill,
  cycle,
  duplicateName,
  missingSkill,
  nameMismatch,
  pipelineInput,
  transitiveConflict,
  unlistedSkill,
  unownedSkill,
  userOnlyTarget,
];

/** The faults of declared calls and their contract. */
export const CHAIN_RULES: Rule<Chain>[] = [invalidContract, listShaped, missingContract, orphan, phantom, undeclared];
