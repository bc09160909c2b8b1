import { basename } from "../deps/path.ts";
import { fieldValue, namesIn } from "../graph/fields.ts";
import type { Node, Survey } from "../graph/survey.ts";
import { LIMITS } from "../limits.ts";
import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { Source } from "../markdown/source.ts";
import { isRecord } from "../values.ts";

/** A skill or agent, with the calls that it declares. */
export interface Component {
  /** Its folder's or file's name, then its frontmatter name. */
  names: string[];
  path: string;
  node?: Node;
  callees: string[];
  /** The line of the declaration. */
  line: number;
  shape?: "string" | "list";
  isInMetadata: boolean;
}

/** The plugin's skills and agents. One that cannot be read still counts as being there. */
export function readComponents(survey: Survey): Component[] {
  const { library } = survey;
  const agents = library.catalog.agentPaths().filter((path) => path.startsWith("agents/") && !library.isExcluded(path));
  return [
    ...survey.nodes.map((node) => ({ ...readComponent(survey, node.name, node.path), node })),
    ...agents.map((path) => readComponent(survey, basename(path, ".md"), path)),
  ];
}

function readComponent(survey: Survey, name: string, path: string): Component {
  const text = survey.attempt(path, () => survey.library.text(path, LIMITS.skillBytes)) ?? "";
  const file = { text, frontmatter: findFrontmatter(text) };
  const head = text.slice(0, file.frontmatter.bodyStart);
  const names = [name, fieldWord(text, file.frontmatter, "name")].filter(Boolean);
  if (!head.includes("chain")) return { names, path, callees: [], line: 1, isInMetadata: false };

  const metadata = fieldValue(file, "metadata");
  const nested = isRecord(metadata.value) ? metadata.value.chain ?? undefined : undefined;
  const isInMetadata = nested !== undefined;
  const { value, error = metadata.error } = isInMetadata
    ? { value: nested, error: undefined }
    : fieldValue(file, "chain");
  const shape = typeof value === "string" ? "string" : Array.isArray(value) ? "list" : undefined;
  if (!shape && error) {
    survey.passOver(path, `Its frontmatter is not valid YAML (${error}), so its chain is unchecked.`);
  } else if (!shape && value !== undefined && value !== null) {
    survey.passOver(path, "Its chain is neither a list nor a string, so it is unchecked.");
  }
  const field = file.frontmatter.fields.get(isInMetadata ? "metadata" : "chain");
  const offset = !field
    ? 0
    : isInMetadata
    ? field.start + Math.max(0, head.slice(field.start).search(/\bchain["']?:/))
    : field.start;
  return {
    names,
    path,
    callees: [...new Set(namesIn(value))],
    line: new Source(head).place(offset).line,
    shape,
    isInMetadata,
  };
}
