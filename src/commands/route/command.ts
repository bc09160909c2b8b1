import { UsageError } from "../../cli/arguments.ts";
import { type LibraryCommand, wantsData } from "../../cli/library_command.ts";
import { styleFor } from "../../cli/presentation.ts";
import { PLATFORMS, route } from "./route.ts";
import { routeAsText } from "./route_text.ts";

export const routeCommand: LibraryCommand = (graph, args, terminal) => {
  const platform = PLATFORMS.find((host) => host === args.value("platform"));
  if (args.has("platform") && !platform) {
    throw new UsageError(
      `There is no platform "${args.value("platform")}". The platforms are ${PLATFORMS.join(", ")}.`,
    );
  }
  const answer = route(graph, args.operands.join(" "), { agent: args.value("agent"), platform });
  return { output: wantsData(args) ? answer : routeAsText(answer, styleFor(terminal, graph.workspace.root)) };
};
