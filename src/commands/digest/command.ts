import { type LibraryCommand, wantsData } from "../../cli/library_command.ts";
import { collectionOf } from "./collection.ts";
import { digestsOf } from "./digest.ts";
import { collectionAsMarkdown, comparisonAsMarkdown, digestAsMarkdown } from "./digest_markdown.ts";

export const digestCommand: LibraryCommand = async (graph, args, terminal) => {
  if (args.operands.length === 0) {
    await graph.readAll(terminal.workerModule);
    const collection = collectionOf(graph);
    return { output: wantsData(args) ? collection : collectionAsMarkdown(collection) };
  }
  const [first, second] = digestsOf(graph, args.operands, terminal.cwd());
  if (!second) return { output: wantsData(args) ? first! : digestAsMarkdown(first!) };
  return { output: wantsData(args) ? { skills: [first, second] } : comparisonAsMarkdown(first!, second) };
};
