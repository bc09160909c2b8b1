import { Blocked } from "../../blocked.ts";
import type { Commit, Repository } from "./repository.ts";

/** The commit that a name with any `~N` and `^N` after it stands for. Throws `Blocked`. */
export async function commitOf(repository: Repository, revision: string): Promise<Commit> {
  const [, name, steps] = /^(.*?)((?:[~^]\d*)*)$/s.exec(revision)! as unknown as [string, string, string];
  const id = await repository.find(name === "@" ? "HEAD" : name);
  if (!id && name === "HEAD") throw new Blocked("The git repository has no commit yet. Run lint without --since.");
  if (!id) {
    throw new Blocked(
      `"${revision}" is no branch, tag or commit of this repository, and no folder.`,
      "Check --since, and that the revision was fetched.",
    );
  }
  const read = async (oid: string): Promise<Commit> => {
    const commit = await repository.commit(oid);
    if (commit) return commit;
    throw new Blocked(`The commit ${oid.slice(0, 12)}, for ${revision}, is missing.`, repository.causeOfGaps);
  };
  const parentOf = ({ parent, id }: Commit, number: number): Promise<Commit> => {
    if (parent[number - 1]) return read(parent[number - 1]!);
    throw new Blocked(`${revision} does not exist: ${id.slice(0, 12)} has no parent number ${number}.`);
  };
  let commit = await read(id);
  for (const [, mark, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const count = digits ? Number(digits) : 1;
    if (mark === "^" && count > 0) commit = await parentOf(commit, count);
    for (let step = 0; mark === "~" && step < count; step++) commit = await parentOf(commit, 1);
  }
  return commit;
}

const [OF_FIRST, OF_SECOND, SUPERSEDED] = [1, 2, 4];

/**
 * The newest common ancestor, found as git finds it. The library's own search goes by distance, which a merge
 * misleads, and fails at the edge of a shallow clone.
 */
export async function mergeBase(repository: Repository, first: Commit, second: Commit): Promise<Commit | undefined> {
  const marks = new Map([[first.id, OF_FIRST]]);
  marks.set(second.id, (marks.get(second.id) ?? 0) | OF_SECOND);
  const isOpen = ({ id }: Commit): boolean => !(marks.get(id)! & SUPERSEDED);
  const [queue, common]: [Commit[], Commit[]] = [[first, second], []];
  while (queue.some(isOpen)) {
    const commit = queue.sort((a, b) => b.committer.timestamp - a.committer.timestamp).shift()!;
    let mark = marks.get(commit.id)!;
    if (mark === (OF_FIRST | OF_SECOND)) {
      common.push(commit);
      mark |= SUPERSEDED;
    }
    for (const id of commit.parent) {
      const known = marks.get(id) ?? 0;
      if ((known & mark) === mark) continue;
      marks.set(id, known | mark);
      const parent = await repository.commit(id);
      if (parent) queue.push(parent);
    }
  }
  return common.find(isOpen);
}
