import { keyOf } from "../reading/model/hash.ts";
import type { Problem } from "../rules/problem.ts";

/** An id for each problem, by which a code host follows it from run to run. It stays when lines move. */
export function fingerprintsOf(problems: Problem[]): string[] {
  const seen = new Map<string, number>();
  return problems.map(({ code, path, target, message }) => {
    const identity = JSON.stringify([code, path, target ?? message]);
    const count = seen.set(identity, (seen.get(identity) ?? 0) + 1).get(identity)!;
    const hash = ["a", "b"].map((salt) => keyOf(salt + identity).toString(16).padStart(8, "0")).join("");
    return `${hash}:${count}`;
  });
}
