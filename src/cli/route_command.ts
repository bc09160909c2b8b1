import { PLATFORMS, route } from "../route/route.ts";
import { routeAsText } from "../route/route_text.ts";
import { UsageError } from "./arguments.ts";
import { type LibraryCommand, wantsData } from "./library_command.ts";
import { styleFor } from "./presentation.ts";

export const routeCommand: LibraryCommand = (survey, args, terminal) => {
  const platform = PLATFORMS.find((host) => host === args.value("platform"));
  if (args.has("platform") && !platform) {
    throw new UsageError(
      `There is no platform "${args.value("platform")}". The platforms are ${PLATFORMS.join(", ")}.`,
    );
  }
  const answer = route(survey, args.operands.join(" "), { agent: args.value("agent"), platform });
  return { output: wantsData(args) ? answer : routeAsText(answer, styleFor(terminal, survey.library.root)) };
};
