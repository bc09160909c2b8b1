import { lineOf } from "../markdown/location.ts";
import { posix } from "../system/paths.ts";
import type { Rule } from "./rule.ts";

const IN_COMPONENTS = /(?:^|\/)(?:skills|commands|agents|hooks)(?:\/|$)/;

export const danglingSymlink: Rule = {
  code: "dangling-symlink",
  severity: "error",
  evidence: "stated",
  explanation: "A symbolic link among skills, commands, agents or hooks, or in a plugin, leads somewhere. " +
    "One that leads out of the repository is a warning.",
  example: { "skills/bake/SKILL.md": "Bake it." },
  exampleLinks: { "skills/mix-dough": "../shared/mix-dough" },
  onRepository: ({ inventory, inventory: { layout, workspace } }) =>
    // `unreadable` reports a link in the place of a document.
    layout.tree.links.filter((path) => workspace.at(path).kind === "none" && !inventory.documentAt(path))
      .filter((path) =>
        IN_COMPONENTS.test(path) || inventory.skillHolding(path) || layout.plugins().holding(path)[0]?.folder
      )
      .filter((path) => !inventory.isInSample(path) && !inventory.isUntracked(path) && !workspace.isLeftOut(path))
      .flatMap((path) => {
        const written = workspace.files.system.readLink?.(workspace.at(path).path) ?? "";
        const goal = posix.join(path, "..", written);
        const isOutside = posix.isAbsolute(written) || goal.startsWith("../");
        const message = `${path} is a symbolic link to ${written}, which does not exist. ` +
          "A host loads nothing there. Correct the link, or delete it.";
        // In a host's own folder, a link out of the repository is one machine's set-up.
        const isSpared = isOutside ? /(?:^|\/)\.\w+\//.test(path) : inventory.isToCome(goal);
        return isSpared
          ? []
          : [{ ...lineOf(path, 1), target: path, severity: isOutside ? "warning" : undefined, message }];
      }),
};
