import { compareText } from "../names.ts";
import { deadEntry } from "./dead_entry.ts";
import { deadLink } from "./dead_link.ts";
import { NUMBERED_RULES, WARNING_RULES } from "./document_rules.ts";
import { invalidManifest } from "./invalid_manifest.ts";
import { CHAIN_RULES, GRAPH_RULES } from "./library_rules.ts";
import { malformed } from "./malformed.ts";
import { notShipped } from "./not_shipped.ts";
import { removedSkill } from "./removed_skill.ts";
import type { Rule } from "./rule.ts";
import { undeclaredDependency } from "./undeclared_dependency.ts";
import { unownedSkill } from "./unowned_skill.ts";
import { unreadable } from "./unreadable.ts";

/** Every rule, by its code. */
export const ALL_RULES: Rule<never>[] = [
  ...NUMBERED_RULES,
  ...WARNING_RULES,
  ...GRAPH_RULES,
  ...CHAIN_RULES,
  deadEntry,
  deadLink,
  invalidManifest,
  malformed,
  notShipped,
  removedSkill,
  undeclaredDependency,
  unreadable,
].sort((a, b) => compareText(a.code, b.code));

/** What `lint` runs only where the configuration asks for it. */
export const OFF_BY_DEFAULT = [unownedSkill.code];

/** The rule of a code, or of `check`'s own `rule-1` to `rule-3`. */
export function ruleOf(code: string): Rule<never> | undefined {
  return ALL_RULES.find((rule) => rule.code === code) ?? NUMBERED_RULES[Number(/^rule-(\d)$/.exec(code)?.[1]) - 1];
}
