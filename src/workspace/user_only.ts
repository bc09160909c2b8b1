import { Blocked, orBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { dirname } from "../system/paths.ts";
import type { Component } from "./document.ts";
import { HOSTS, USER_ONLY } from "./hosts.ts";
import type { Workspace } from "./workspace.ts";

/** The setting that keeps the model from starting a skill or command, if it has one. */
export function userOnlySetting(workspace: Workspace, { kind, path }: Component): string | undefined {
  const textAt = (file: string): string => {
    const text = orBlocked(() => workspace.text(file, LIMITS.skillBytes));
    return text instanceof Blocked ? "" : text;
  };
  const text = textAt(path);
  const value = fieldWord(text, findFrontmatter(text), "disable-model-invocation");
  if (USER_ONLY.test(value)) return `disable-model-invocation: ${value.toLowerCase()}`;
  return HOSTS.map(({ userOnly }) => userOnly)
    .find((rule) => kind === "skill" && rule?.setting.test(textAt(`${dirname(path)}/${rule.file}`)))?.label;
}
