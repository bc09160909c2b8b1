import { folderWith } from "./library.ts";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"];
/** The user's own settings play no part. */
export const GIT_ENVIRONMENT = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

/** Runs real git, and returns what it prints. */
export function git(cwd, ...args) {
  const run = new Deno.Command("git", { args: [...IDENTITY, ...args], cwd, env: GIT_ENVIRONMENT }).outputSync();
  if (!run.success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(run.stderr)}`);
  return new TextDecoder().decode(run.stdout).trim();
}

export function commit(root, message = "Change") {
  git(root, "add", "-A");
  git(root, "commit", "-qm", message);
  return git(root, "rev-parse", "HEAD");
}

/** A repository with these files in one commit, on the branch main. */
export function repositoryWith(files) {
  const root = folderWith(files);
  git(root, "init", "-qb", "main");
  commit(root);
  return root;
}

export function apply(root, patch) {
  git(root, "apply", "--whitespace=nowarn", `${folderWith({ patch })}/patch`);
}

/** A clone of the merge of `change` into main, as GitHub checks out a pull request. Main has moved on meanwhile. */
export function pullRequest(origin, change, changeMain, depth) {
  git(origin, "checkout", "-qb", "topic");
  change();
  commit(origin);
  git(origin, "checkout", "-q", "main");
  changeMain();
  commit(origin);
  git(origin, "checkout", "-qb", "merge");
  git(origin, "merge", "-q", "--no-ff", "-m", "Merge", "topic");
  const clone = folderWith();
  git(clone, "clone", "-q", `--depth=${depth}`, `file://${origin}`, ".");
  return clone;
}
