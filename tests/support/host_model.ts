// What we say that the hosts load, in the form of their answers.
import { HOSTS } from "../../src/hosts/hosts.ts";
import { Loading } from "../../src/loading/loading.ts";
import { DISK } from "../../src/system/disk.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { Inventory } from "../../src/workspace/inventory.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

export const ANSWERS = "fixtures/hosts/answers.json";
/** How many of the random libraries have their answers recorded. */
export const RECORDED_SEEDS = 100;

/** For each host, its files, sorted. One without a description has a mark. The installer gives only names. */
export async function predicted(root, hosts) {
  const loading = Loading.of(new Inventory(await Workspace.open(new FileCache(DISK), root, { catalog: "discover" })));
  const filesOf = (id) =>
    id === "skills"
      ? [...loading.listedByInstaller().keys()]
      : [...loading.loadedBy(HOSTS.find((host) => host.id === id))].map(([path, isDescribed]) =>
        isDescribed ? path : `${path} ?`
      )
        .filter((path) => id === "claude-code" || path.includes("SKILL.md"));
  return Object.fromEntries(hosts.map((id) => [id, filesOf(id).sort()]));
}

/** Each line says who has a file that the other lacks. */
export function disagreements(ours, theirs) {
  return Object.keys(theirs).flatMap((id) => [
    ...theirs[id].filter((file) => !ours[id].includes(file)).map((file) => `${id} loads ${file}`),
    ...ours[id].filter((file) => !theirs[id].includes(file)).map((file) => `${id} does not load ${file}`),
  ]);
}
