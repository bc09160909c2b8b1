// The libraries that the real hosts are asked about: each form of frontmatter, the cases of loading, and random ones.
import { join } from "../../src/system/paths.ts";
import { DESCRIPTIONS, FIELDS, FILE_FORMS, formOf, FORMS } from "./host_forms.ts";
import { folderWith, write } from "./library.ts";

export const [CLAUDE_MARKET, CODEX_MARKET] = [".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json"];
export const ALL_HOSTS = ["claude-code", "codex", "skills", "gemini", "opencode"];

const marketOf = (plugins) => ({ name: "town", owner: { name: "Town" }, plugins });

export function layOut({ files, links = {} }) {
  const root = folderWith();
  for (const [path, content] of Object.entries(files)) {
    write(root, path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  for (const [path, target] of Object.entries(links)) {
    Deno.mkdirSync(join(root, path, ".."), { recursive: true });
    Deno.symlinkSync(target, join(root, path));
  }
  return root;
}

/** Every form, in one place where a host reads it. */
function formsLibrary(id, hosts, pathOf, more = {}) {
  const files = Object.fromEntries(FORMS.map((form, at) => [pathOf(`n${at}x`), form.replaceAll("@@", `n${at}x`)]));
  return { id: `forms of ${id}`, hosts, files: { ...files, ...more } };
}

const AS_PLUGIN = { [CLAUDE_MARKET]: marketOf([{ name: "kit", source: "./" }]) };

export const FIXED_LIBRARIES = [
  formsLibrary("a shared skill", ALL_HOSTS.slice(1), (name) => `.agents/skills/${name}/SKILL.md`),
  formsLibrary("a project's skill", ["claude-code"], (name) => `.claude/skills/${name}/SKILL.md`),
  formsLibrary("a project's agent", ["claude-code"], (name) => `.claude/agents/${name}.md`),
  formsLibrary("a plugin's skill", ["claude-code"], (name) => `skills/${name}/SKILL.md`, AS_PLUGIN),
  formsLibrary("a plugin's agent", ["claude-code"], (name) => `agents/${name}.md`, AS_PLUGIN),
  formsLibrary("a plugin's command", ["claude-code"], (name) => `commands/${name}.md`, AS_PLUGIN),
  {
    id: "an entry that lists only a skill's file",
    hosts: ["claude-code"],
    files: {
      [CLAUDE_MARKET]: marketOf([{ name: "kit", source: "./", skills: "./more/n1x/SKILL.md" }]),
      "skills/n0x/SKILL.md": FORMS[0].replaceAll("@@", "n0x"),
      "more/n1x/SKILL.md": FORMS[0].replaceAll("@@", "n1x"),
    },
  },
  ...JSON.parse(Deno.readTextFileSync("fixtures/cases/loading.json")).map(({ id, files, symlinks }) => ({
    id,
    hosts: ALL_HOSTS,
    links: symlinks,
    files: {
      // A plugin is installed from a marketplace.
      ...files[".claude-plugin/plugin.json"] ? AS_PLUGIN : {},
      ...Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith(".git"))),
    },
  })),
];

const HOOK = { type: "command", command: "true" };
const VALUES = [null, 3, true, "", "word", [], {}, ["word"], { key: "value" }, [{ name: "one", path: "./more" }]];
const PATHS = [
  ".",
  "./",
  "./more",
  "./more/",
  "more",
  "/more",
  "../more",
  "./../more",
  "./more/*",
  "./gone",
  "./skills",
  "${CLAUDE_PLUGIN_ROOT}/more",
];
const CLAUDE_KEYS =
  `name displayName version description author homepage repository license keywords category tags skills commands agents
  hooks mcpServers lspServers outputStyles workflows themes monitors experimental dependencies userConfig settings metadata strict unheard`
    .split(/\s+/);
const CODEX_KEYS = "version description author keywords interface apps hooks mcpServers commands skills".split(" ");
const EVENTS = [
  { Stop: [{ hooks: [HOOK] }] },
  { PreToolUse: [{ matcher: "Bash", hooks: [HOOK] }] },
  { PreToolUse: [HOOK] },
  { Stop: [HOOK] },
  { PermissionRequest: [{ hooks: [{ command: "true" }] }] },
  { PreToolUse: [{ hooks: [{ ...HOOK, timeout: "5" }] }] },
  { PreToolUse: { hooks: [HOOK] } },
  { preToolUse: [{ hooks: [HOOK] }] },
  { hooks: { PreToolUse: [{ hooks: [HOOK] }] } },
];
const SERVERS = [{ command: "true" }, { command: "true", args: "x" }, { url: "http://127.0.0.1/" }, {
  type: "http",
  url: "http://127.0.0.1/",
}, {}];

/** A marketplace of two plugins in a project, with some manifests, places and frontmatter changed. */
export function randomLibrary(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = state + 0x6d2b79f5 | 0;
    const mixed = Math.imul(state ^ state >>> 15, 1 | state);
    return ((mixed ^ mixed >>> 14) >>> 0) / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [files, links] = [{}, {}];
  let count = 0;
  const put = (pattern) => {
    const [name, chance] = [`n${count++}x`, random()];
    const form = chance < 0.6
      ? FILE_FORMS.sound
      : chance < 0.7
      ? pick(Object.values(FILE_FORMS))
      : formOf(...[pick(DESCRIPTIONS), ...chance < 0.9 ? [pick(FIELDS)] : []].sort(() => random() - 0.5));
    files[pattern.replace("*", name)] = form.replaceAll("@@", name);
    return name;
  };
  const plugins = ["kit", "box"].map((name, at) => {
    const top = at === 0 && random() < 0.25 ? "" : `plugins/${name}/`;
    const [skill, other, note] = ["skills/*/SKILL.md", "more/*/SKILL.md", "notes/*.md"].map((each) => put(top + each));
    for (const each of ["skills/*/SKILL.md", "commands/*.md", "agents/*.md"]) put(top + each);
    const [entry, codexEntry] = [{ name, source: `./${top}` }, { name, source: { source: "local", path: `./${top}` } }];
    const manifest = files[`${top}.claude-plugin/plugin.json`] = { name, version: "1.2.0" };
    const codex = files[`${top}.codex-plugin/plugin.json`] = { name };
    return { name, top, skill, other, note, entry, codexEntry, manifest, codex };
  });
  const market = files[CLAUDE_MARKET] = marketOf(plugins.map(({ entry }) => entry));
  const codexMarket = files[CODEX_MARKET] = { name: "town", plugins: plugins.map(({ codexEntry }) => codexEntry) };
  for (const each of [".claude/skills/*/SKILL.md", ".claude/agents/*.md", ".agents/skills/*/SKILL.md"]) put(each);

  const set = (holder, key, value) => value === undefined ? delete holder[key] : holder[key] = value;
  const aloneOrListed = (value) => random() < 0.5 ? value : [value];
  const folderOfSkills = (top) =>
    pick([`${top}skills`, `${top}skills`, ".claude/skills", ".agents/skills", ".codex/skills"]);
  const link = (path, target) => links[path] = "../".repeat(path.split("/").length - 1) + target;
  const mutations = [
    ({ manifest }) => set(manifest, pick(CLAUDE_KEYS), pick([...VALUES, undefined])),
    ({ entry }) => set(entry, pick(CLAUDE_KEYS.slice(1)), pick(VALUES)),
    ({ codex }) => set(codex, pick(CODEX_KEYS), pick(VALUES)),
    ({ manifest, entry, codex, other }) =>
      set(
        pick([manifest, entry, codex]),
        "skills",
        aloneOrListed(pick([...PATHS, `./more/${other}`, `./more/${other}/SKILL.md`])),
      ),
    ({ manifest, entry, note }) =>
      set(
        pick([manifest, entry]),
        pick(["commands", "agents"]),
        aloneOrListed(pick(["./notes", `./notes/${note}.md`, `notes/${note}.md`, "./gone.md"])),
      ),
    ({ manifest, note }) =>
      manifest.commands = { [note]: pick([{ source: `./notes/${note}.md` }, {}, `./notes/${note}.md`]) },
    ({ entry, other }) => Object.assign(entry, { strict: false }, random() < 0.7 && { skills: [`./more/${other}`] }),
    ({ entry, top }) =>
      set(
        entry,
        "source",
        pick([top.slice(0, -1), `./${top}`.replace(/\/$/, ""), "./gone", `./plugins/../${top}`, 3, undefined]),
      ),
    ({ codexEntry, top }) =>
      set(codexEntry, "source", pick([`./${top}`, top, { source: "local", path: top }, "./gone", undefined])),
    ({ entry, codexEntry }) => pick([entry, codexEntry]).name = pick(["other", "two words", "kit"]),
    ({ codexEntry }) =>
      codexEntry.policy = pick([
        { installation: "AVAILABLE", authentication: "ON_USE" },
        { authentication: "NONE" },
        3,
      ]),
    () =>
      set(
        pick([market, market, codexMarket]),
        pick(["name", "owner", "metadata", "version", "unheard"]),
        pick([...VALUES, undefined]),
      ),
    ({ entry, name, top }) =>
      top && Object.assign(market, { metadata: { pluginRoot: "./plugins" } }) && (entry.source = name),
    ({ top }) => delete files[`${top}.${pick(["claude", "codex"])}-plugin/plugin.json`],
    ({ top, name }) =>
      files[`${top}.${pick(["claude", "codex"])}-plugin/plugin.json`] = pick([
        `{ "name": "${name}", }`,
        `\ufeff{ "name": "${name}" }`,
        "",
      ]),
    ({ manifest, name }) => {
      const other = name === "kit" ? "box" : "kit";
      manifest.dependencies = [
        pick([other, `${other}@town`, "gone", { name: other, version: pick(["^1.0.0", "^2.0.0", "~1.2", ">=1.3"]) }]),
      ];
    },
    ({ top }) =>
      files[`${top}hooks/hooks.json`] = pick([
        { hooks: pick(EVENTS) },
        { hooks: pick(EVENTS) },
        pick(EVENTS),
        { hooks: [] },
        "",
        "{",
      ]),
    ({ manifest, entry }) => pick([manifest, entry]).hooks = pick(EVENTS),
    ({ manifest }) => manifest.mcpServers = { oven: pick(SERVERS) },
    ({ top }) =>
      put(
        `${folderOfSkills(top)}/${
          pick(["group/*/SKILL.md", "one/two/*/SKILL.md", ".*/SKILL.md", "*/skill.md", "*.md"])
        }`,
      ),
    ({ top, skill }) => put(`${top}skills/${skill}/*/SKILL.md`),
    ({ top }) =>
      put(
        top +
          pick([".claude-plugin/skills/*/SKILL.md", "commands/*/SKILL.md", "commands/group/*.md", "agents/group/*.md"]),
      ),
    ({ top, skill }) => files[`${top}commands/${skill}.md`] = "---\ndescription: Zebra words.\n---\n\nA command.\n",
    ({ top, note }) =>
      link(`${pick([top, top, ".claude/"])}${pick(["commands", "agents"])}/${note}.md`, `${top}notes/${note}.md`),
    ({ top }) => {
      const name = put(`${top}kept/*/SKILL.md`);
      const file = pick(["", "/SKILL.md"]);
      link(`${folderOfSkills(top)}/${name}${file}`, `${top}kept/${name}${file}`);
    },
  ];
  for (let left = 1 + Math.floor(random() * 4); left > 0; left--) pick(mutations)(pick(plugins));
  return { id: `seed ${seed}`, hosts: ALL_HOSTS.slice(0, 3), files, links };
}
