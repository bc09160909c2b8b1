import { Blocked, orBlocked } from "../blocked.ts";
import type { Location } from "../markdown/location.ts";
import { splitPrefix } from "../names.ts";
import type { EdgeKind } from "../reading/classes.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Analysis } from "./analysis.ts";
import { namesOf } from "./changes.ts";
import { isEdge } from "./references.ts";
import { componentsNamed, soughtIn, usesOf } from "./uses.ts";

/** A place that means a skill, and what it says of it. */
export interface Use {
  location: Required<Location>;
  edges?: readonly EdgeKind[];
  /** Why there are no edges. */
  reason?: string;
}

/** Every place that means a name, which need not exist. `analysis` must be live, and know the name. */
export function placesMeaning(given: string, analysis: Analysis, inventory: Inventory): Use[] {
  const components = componentsNamed(given, inventory);
  const names = components.length > 0
    ? components.flatMap((each) => namesOf(each, inventory))
    : [splitPrefix(given.replace(/^[/$]/, "")).name];
  const uses = [...new Set(names)].flatMap((name) => usesOf(soughtIn(inventory, name, components), inventory));
  return uses.filter(({ isSure }) => isSure).map(({ document, location }) => {
    if (document.kind === "manifest") return { location, reason: "entry" };
    const references = orBlocked(() => analysis.referencesIn(document));
    const { line, column } = location.range.end;
    const reference = references instanceof Blocked
      ? undefined
      : references.find(({ location: { range: { end } } }) => end.line === line && end.column === column);
    if (reference && isEdge(reference)) return { location, edges: reference.edges };
    const isOwn = components.some(({ path }) => path === document.owner?.path);
    return { location, reason: reference?.reason ?? (isOwn ? "own-usage" : "mention") };
  });
}
