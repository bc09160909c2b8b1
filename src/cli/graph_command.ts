import { buildGraph, focusOn, metadataOf } from "../graph/graph.ts";
import { graphAsText } from "../graph/graph_text.ts";
import { pictureOf, toDot, toMermaid } from "../graph/pictures.ts";
import { type LibraryCommand, wantsData } from "./library_command.ts";
import { styleFor } from "./presentation.ts";

export const graphCommand: LibraryCommand = (survey, args, terminal) => {
  const whole = buildGraph(survey);
  const focus = args.value("focus");
  const graph = focus === undefined ? whole : focusOn(whole, focus);
  if (wantsData(args)) return { output: { metadata: metadataOf(graph), ...graph } };
  if (args.format === "text") return { output: graphAsText(graph, styleFor(terminal, survey.library.root)) };
  return { output: (args.format === "dot" ? toDot : toMermaid)(pictureOf(graph, args.has("advisory"))) };
};
