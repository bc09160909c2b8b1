// Starts a real host with a throw-away HOME, an empty environment, and loopback alone. It needs Linux, `unshare` and `ip`.
import { HOSTS } from "../../src/hosts/hosts.ts";
import { INSTALLER } from "../../src/hosts/installer.ts";
import { join, resolve } from "../../src/system/paths.ts";
import { folderWith } from "../support/library.ts";

export const IS_NEWEST = Deno.args.includes("--newest");
const TOP = resolve(".cache", IS_NEWEST ? "newest-hosts" : "hosts");
const OFFLINE = [
  "120",
  "unshare",
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  'ip link set lo up && exec "$@"',
  "sh",
  "env",
  "-i",
];
const SWITCHES = `NO_COLOR DO_NOT_TRACK DISABLE_TELEMETRY DISABLE_AUTOUPDATER DISABLE_ERROR_REPORTING
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC OPENCODE_DISABLE_MODELS_FETCH OPENCODE_DISABLE_AUTOUPDATE`.split(/\s+/);
const [ARCH, TRIPLE] = Deno.build.arch === "aarch64" ? ["arm64", "aarch64"] : ["x64", "x86_64"];

const printed = (program, ...args) => {
  const { success, stdout, stderr } = new Deno.Command(program, { args }).outputSync();
  if (!success) throw new Error(`${program} failed: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout).trim();
};

/** Installs the hosts from npm, without running their scripts. */
export function installHosts(...others) {
  const packages = [...HOSTS, INSTALLER].flatMap(({ asked }) =>
    asked ? `${asked.package}@${IS_NEWEST ? "latest" : asked.version}` : []
  );
  Deno.mkdirSync(TOP, { recursive: true });
  printed(
    "npm",
    "install",
    "--prefix",
    TOP,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--save-exact",
    ...packages,
    ...others,
  );
  const { dependencies } = JSON.parse(Deno.readTextFileSync(join(TOP, "package.json")));
  return Object.fromEntries(
    Object.entries(dependencies).filter(([name]) => packages.some((each) => each.startsWith(`${name}@`))),
  );
}

export const NODE = printed("node", "-p", "process.execPath");
const inside = (path) => join(TOP, "node_modules", path);

export const PROGRAMS = {
  "claude-code": [inside(`@anthropic-ai/claude-code-linux-${ARCH}/claude`)],
  codex: [inside(`@openai/codex-linux-${ARCH}/vendor/${TRIPLE}-unknown-linux-musl/bin/codex`)],
  claudelint: [NODE, inside(".bin/claudelint")],
  skills: [NODE, inside(".bin/skills")],
  gemini: [NODE, inside(".bin/gemini")],
  opencode: [inside(`opencode-linux-${ARCH}/bin/opencode`)],
};

/** A function that runs a program in `cwd`, and gives what it prints. Its input stays open until the output matches `until`. */
export function sandbox(cwd, homeFiles = {}, env = {}) {
  const home = folderWith(homeFiles);
  const variables = {
    HOME: home,
    TMPDIR: home,
    PATH: home,
    ...Object.fromEntries(SWITCHES.map((name) => [name, 1])),
    ...env,
  };
  return async (command, { says = [], until, withErrors } = {}) => {
    const args = [...OFFLINE, ...Object.entries(variables).map((pair) => pair.join("=")), ...command];
    const child = new Deno.Command("timeout", { args, cwd, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
    const [input, errors] = [child.stdin.getWriter(), new Response(child.stderr).text()];
    await input.write(new TextEncoder().encode(says.map((message) => `${JSON.stringify(message)}\n`).join("")));
    let [out, closing] = ["", until ? undefined : input.close()];
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      out += chunk;
      if (until?.test(out)) closing ??= input.close();
    }
    await (closing ?? input.close());
    const [{ code }, err] = [await child.status, await errors];
    if (code > 1 || /^unshare:/.test(err)) throw new Error(`${command.join(" ")} ended with ${code}: ${err}`);
    return withErrors ? out + err : out;
  };
}

export const jsonLinesOf = (text) => text.split("\n").filter((line) => line[0] === "{").map((line) => JSON.parse(line));
