// What a host refuses in a JSON file, and what that costs.
import { type BaseIssue, safeParse } from "valibot";
import type { Host } from "../hosts/host.ts";
import type { Requirement, Shape } from "../hosts/shapes/parts.ts";
import { isTypoOf } from "../names.ts";

export type Keys = (string | number)[];

/** What is lost. `older` versions of the host refuse what the present one ignores. */
export type Cost = "marketplace" | "plugin" | "file" | "path" | "hook" | "server" | "monitors" | "older";

/** A place in a JSON file or in frontmatter that a host reads. */
export interface Spot {
  host: Host;
  path: string;
  keys: Keys;
}

export interface Flaw extends Spot {
  kind: "shape" | "path" | "dependency" | "name";
  cost: Cost;
  /** Goes on from the name of the key. */
  complaint: string;
  remedy?: string;
  /** The text that is wrong. */
  word?: string;
  /** That is the key, and not its value. */
  isKey?: boolean;
  /** What to write in its place, where that is certain. */
  right?: string;
  /** It is a word that the host does not know, and no slip for one that it does. A later version may know it. */
  isUnknown?: boolean;
}

export function within(spot: Spot, ...keys: Keys): Spot {
  return { host: spot.host, path: spot.path, keys: [...spot.keys, ...keys] };
}

/** Where a value departs from a shape. */
export function flawsIn(value: unknown, shape: Shape | undefined, spot: Spot, cost: Cost): Flaw[] {
  return (shape && safeParse(shape, value).issues || []).map((issue: BaseIssue<unknown>) => {
    const { choices, isOfPath, mend } = (issue.requirement ?? {}) as Requirement;
    const word = typeof issue.input === "string" ? issue.input : undefined;
    const right = word === undefined ? undefined : choices ? slipFor(word, choices) : mend?.(word);
    return {
      ...within(spot, ...(issue.path ?? []).map(({ key }) => key as string | number)),
      kind: isOfPath ? "path" : "shape",
      cost,
      complaint: issue.message,
      word,
      isKey: issue.path?.at(-1)?.origin === "key",
      right,
      isUnknown: !!choices && !right,
    };
  });
}

/** The known word that another differs from only in letter case, in its separators or by a slip of the keyboard. */
export function slipFor(word: string, known: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const near = known.filter((each) => isTypoOf(bare(word), bare(each)));
  return near.find((each) => bare(each) === bare(word)) ?? (near.length === 1 ? near[0] : undefined);
}
