import { isOfPath } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import { manifestAt } from "../workspace/hosts.ts";
import { at, type Rule } from "./rule.ts";

export const misshapenEntry: Rule = {
  code: "misshapen-entry",
  severity: "error",
  evidence: "host",
  explanation: "A path in a manifest of Claude Code starts with `./`, and stays in its plugin or marketplace.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "skills": ["extra/bake"] }',
    "extra/bake/SKILL.md": "Bake it.",
  },
  onReferences({ document, references, installation: { hosts } }) {
    const { top, isMarketplace } = hosts[0]?.hasStrictPaths && manifestAt(document.path) || {};
    return references.filter(isOfPath).filter(({ syntax }) => top !== undefined && syntax === "entry").flatMap(
      (reference) => {
        const { written: { name: text }, target, bases, location: { range } } = reference;
        if (target.kind === "nothing") return [];
        if (/(?:^|\/)\.\.(?:\/|$)/.test(isMarketplace ? text : posix.normalize(text))) {
          const message =
            `${text} has .. in it, so the host drops it. Give a path that stays inside, or move the file in.`;
          return [{ ...at(reference, "leaves its folder", text), message }];
        }
        // A bare source stands under `pluginRoot`.
        const isUnderRoot = !/[/.]/.test(text) && bases![0] !== top;
        if (/^\.(?:\/|$)|^\$/.test(text) || isUnderRoot || target.kind !== "file") return [];
        const right = `./${text.replace(/^\//, "")}`;
        const message = `${text} does not start with ./, so the host refuses it. Write ${right}.`;
        return [{ ...at(reference, "does not start with ./", text), message, fix: { range, text: right } }];
      },
    );
  },
};
