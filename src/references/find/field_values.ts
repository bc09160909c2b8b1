// Frontmatter values that are one word, as in `parent: bake`. A key that mostly holds skills' names holds one there too.
import { findFrontmatter } from "../../markdown/frontmatter.ts";
import { linesOf } from "../../markdown/source.ts";
import { bareName } from "../../names.ts";
import { HOST_FIELDS } from "../../hosts/hosts.ts";
import type { Inventory } from "../../workspace/inventory.ts";
import type { RepositoryPage } from "../reference.ts";

interface Value {
  key: string;
  name: string;
  end: number;
}

const KEY = /^\s*(?:- +)?["']?([\w-]+)["']?:(?=\s|$)/;
const ITEM = /(?<=^\s*(?:- +|\[ *)?["']?|, *["']?)[\w:-]+(?=["']? *(?:$|,|\]| #))/g;
const valuesByKey = new WeakMap<Inventory, Map<string, Value[]>>();

/** The ends of the values in a page's frontmatter that stand for skills. Those that are sought may be gone by now. */
export function skillValuesIn({ markdown: { text }, inventory, sought }: RepositoryPage): Set<number> {
  const isOfSkills = ({ key, name }: Value): boolean => {
    if (!valuesByKey.has(inventory)) {
      const all = inventory.components().flatMap(({ path }) => valuesIn(inventory.workspace.textIfAny(path)));
      valuesByKey.set(inventory, Map.groupBy(all, ({ key }) => key));
    }
    const others = [...new Set(valuesByKey.get(inventory)!.get(key)?.map((each) => each.name))].filter((each) =>
      each !== name
    );
    return 2 * others.filter((each) => inventory.layout.names.has(each) || sought.has(each)).length >= others.length;
  };
  return new Set(valuesIn(text).filter((each) => sought.has(each.name) && isOfSkills(each)).map(({ end }) => end));
}

function valuesIn(text: string): Value[] {
  const { span } = findFrontmatter(text);
  let key = "";
  return (span ? linesOf(text, span) : []).flatMap(({ start, end }) => {
    const line = text.slice(start, Math.min(end, start + 2000));
    const [head = "", own] = KEY.exec(line) ?? [];
    key = own ?? key;
    if (HOST_FIELDS.includes(key) || (!own && !/^\s*- /.test(line))) return [];
    const rest = line.slice(head.length);
    // A comma parts the items of a list, and the clauses of a sentence.
    return [...rest.includes(",") && !/^\s*\[/.test(rest) ? [] : rest.matchAll(ITEM)].map(({ 0: word, index }) => (
      { key, name: bareName(word), end: start + head.length + index + word.length }
    ));
  });
}
