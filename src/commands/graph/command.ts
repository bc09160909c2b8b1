import { type LibraryCommand, wantsData } from "../../cli/library_command.ts";
import { styleFor } from "../../cli/presentation.ts";
import { asPrinted, buildGraph, focusOn, metadataOf } from "./graph.ts";
import { graphAsText } from "./graph_text.ts";
import { pictureOf, toDot, toMermaid } from "./pictures.ts";

export const graphCommand: LibraryCommand = (library, args, terminal) => {
  const whole = buildGraph(library);
  const focus = args.value("focus");
  const graph = focus === undefined ? whole : focusOn(whole, focus);
  if (wantsData(args)) return { output: { metadata: metadataOf(graph), ...graph, edges: graph.edges.map(asPrinted) } };
  if (args.format === "text") return { output: graphAsText(graph, styleFor(terminal, library.workspace.root)) };
  return { output: (args.format === "dot" ? toDot : toMermaid)(pictureOf(graph, args.has("advisory"))) };
};
