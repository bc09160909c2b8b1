import { collectionOf } from "../digest/collection.ts";
import { digestsOf } from "../digest/digest.ts";
import { collectionAsMarkdown, comparisonAsMarkdown, digestAsMarkdown } from "../digest/digest_markdown.ts";
import { type LibraryCommand, wantsData } from "./library_command.ts";

export const digestCommand: LibraryCommand = (survey, args, terminal) => {
  if (args.operands.length === 0) {
    const collection = collectionOf(survey);
    return { output: wantsData(args) ? collection : collectionAsMarkdown(collection) };
  }
  const [first, second] = digestsOf(survey, args.operands, terminal.cwd());
  if (!second) return { output: wantsData(args) ? first! : digestAsMarkdown(first!) };
  return { output: wantsData(args) ? { skills: [first, second] } : comparisonAsMarkdown(first!, second) };
};
