import { isRecord, parseJson, scalarText } from "../values.ts";
import { MANIFESTS } from "../hosts/hosts.ts";
import type { Workspace } from "./workspace.ts";

const REMOTE = /(?<=^\[remote [^[]{0,2000}?^\s*url *= *)\S+/gm;
/** The `owner/name` in an address, in `git@host:owner/name.git` or in `github:owner/name`. */
const SLUG = /^(?:(?:\S*?\/\/)?[^/:]+\.\w+[:/]|\w+:(?!\/))?([\w.-]+\/[\w.-]+?)(?:\.git)?(?:[/#]|$)/;

/** Each `owner/name` that this repository goes by, in lower case: its git remotes, and what its manifests give as its own. */
export function ownRepositories(workspace: Workspace): Set<string> {
  const manifests = ["package.json", ...MANIFESTS].map((path) => parseJson(workspace.textIfAny(path))).filter(isRecord);
  const local = manifests.flatMap(({ plugins }) => plugins).filter(isRecord).filter(({ source }) =>
    typeof source === "string"
  );
  const stated = (holders: Record<string, unknown>[]): string[] =>
    slugsOf(
      holders.flatMap((each) => [each.homepage, each.repository]).map((each) => isRecord(each) ? each.url : each),
    );
  // An entry that is a copy of another's plugin gives that one's address, so the entries count only where all agree.
  const ofEntries = new Set(stated(local));
  const remotes = slugsOf(workspace.textIfAny(".git/config").match(REMOTE) ?? []);
  return new Set([
    ...remotes,
    ...stated(manifests),
    ...ofEntries.size === 1 && local.every((each) => stated([each]).length > 0) ? ofEntries : [],
  ]);
}

function slugsOf(addresses: unknown[]): string[] {
  return addresses.flatMap((address) => SLUG.exec(scalarText(address).toLowerCase())?.[1] ?? []);
}
