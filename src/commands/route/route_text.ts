import { oneLine } from "../../report/safe_text.ts";
import { paint, type Style, wrap } from "../../report/text.ts";
import type { Route } from "./route.ts";

/** A route for people: the agent, then the skills in order with their reasons. */
export function routeAsText(route: Route, style: Style): string {
  if (route.note) return `${route.note}\n`;
  const agent = route.agent === null
    ? []
    : [`Agent: ${oneLine(route.agent)} (${oneLine(style.showPath(route.agent_path!))})`];
  const steps = route.ordered_skills.flatMap((skill, index) => [
    `${index + 1}. ${paint(style, "strong", oneLine(skill))}${
      route.supporting_skills.includes(skill) ? ", supporting" : ""
    } ` +
    `(${oneLine(style.showPath(route.skill_paths[skill]!))})`,
    ...wrap(`because ${oneLine(route.reasons[skill]!.join("; "))}`, style.columns - 3).map((line) =>
      `   ${line.trimEnd()}`
    ),
  ]);
  const others = route.candidates.length > 0
    ? wrap(`Next best: ${oneLine(route.candidates.join(", "))}`, style.columns)
    : [];
  return [...agent, ...steps, ...others.map((line) => line.trimEnd())].join("\n") + "\n";
}
