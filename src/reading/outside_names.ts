import { HOSTS, isBuiltInCommand, isBundledSkill } from "../workspace/hosts.ts";

/** Names that have the shape of a skill's and mean something else. A library's own skill of the same name wins. */

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Commands and skills that hosts bring themselves. */
export const HOST_BUILTINS = { has: (name: string): boolean => isBuiltInCommand(name) || isBundledSkill(name) };

/** Whether a host brings the name. Only Codex calls by `$`, and only skills. */
export function isBuiltIn(name: string, isDollarCall: boolean): boolean {
  return isDollarCall ? isBundledSkill(name, HOSTS.filter((host) => host.name === "Codex")) : HOST_BUILTINS.has(name);
}

/** Well-known programs, packages, subagent types and frontmatter keys. */
export const PROGRAMS: ReadonlySet<string> = setOf(`
  allowed-tools argument-hint disable-model-invocation user-invocable kebab-case snake-case xcode-select
  ansible-lint ansible-playbook apt-get aws-cdk aws-cli axe-core awk bash bun cargo cat cfn-lint chrome-devtools clang-format
  clang-tidy cmake create-next-app create-react-app curl date-fns deno detect-secrets docker docker-compose dotnet-format
  drizzle-kit eslint fast-check fd ffmpeg find framer-motion gcloud general-purpose gh git git-cliff git-filter-repo git-lfs go
  golangci-lint gradle grep helm http-server jq js-yaml k-means kubectl license-checker lint-staged make markdown-it
  markdownlint-cli mypy next-auth ng node node-gyp npm npm-check-updates npx nvidia-smi openapi-generator pa11y pg-dump pip
  pip-audit pip-compile pip-sync pip-tools pkg-config pnpm pre-commit pre-push prettier py-spy pytest python python-docx
  python-pptx react-dom react-hook-form react-query react-router redis-cli release-please rg ruff rust-analyzer scikit-image
  scikit-learn sed semantic-release sentence-transformers shell-check ssh ssh-add ssh-agent ssh-keygen standard-version
  swift-format terraform terraform-docs ts-jest ts-morph ts-node ts-prune tsc uv wasm-pack xdg-open yarn yt-dlp`);

/** The first words of families of programs and packages, as in `cargo-audit`. */
const PROGRAM_FAMILIES = setOf(`
  aria babel cargo clang data dotnet eslint gpt llvm markdownlint max min no non npm pip prefers pytest systemd vite
  webpack x`);

/** The last words of the names of programs and subagents, as in `some-cli`. */
const PROGRAM_ENDINGS = setOf("agent cli js latest mcp py rs sdk server sh skills");

/** Whether a name is, or is built like, that of a well-known program, package or attribute. */
export function isProgramLike(name: string): boolean {
  const words = name.split("-");
  const isRegion = /^[a-z]{2}-(?:north|south|east|west|central)[a-z]*-\d$/.test(name);
  return isRegion || PROGRAMS.has(name) ||
    (words.length > 1 && (PROGRAM_FAMILIES.has(words[0]!) || PROGRAM_ENDINGS.has(words.at(-1)!)));
}

/** The ending of a word for one who does something, as subagents are named. */
export const ROLE_ENDING = /(?:er|or|ist|ect|expert|lead)$/;

/** After a slash, these are folders or web addresses. */
export const PATHS: ReadonlySet<string> = setOf(`
  about admin api app assets auth bin callback dashboard data dev dist docs etc graphql health healthz home index lib livez
  metrics mnt opt private proc public ready readyz root sbin search signin signup src srv static sys tmp user users usr v1 v2
  var workspace`);

/** Before a colon, these are scripts, labels or addresses, and no plugins. */
export const NOT_PLUGINS: ReadonlySet<string> = setOf(`
  app area author build bun cache check ci data db deno dev docs e2e effort env file focus format generate hover http https id image is jsr key kind label level lg line lint localhost mailto md migrate mode model name node npm path pkg priority read repo scope site size sm start state status tag
  test type user watch write`);

/** In "the x skill", these describe a skill and do not name it. */
const ORDINARY_MODIFIERS = setOf(`
  above agent base below best local calling child chosen companion consuming core correct corresponding current custom default
  domain downstream draft entire exact example existing first following full given helper host individual inner invoking last
  main matching meta missing new next old orchestrating orchestrator other outer own owning parent peer plugin preceding
  previous primary prior project proper receiving remaining replacement resulting right root router running same second
  sibling single source specialist sub target third top underlying upstream whole wrapper wrong`);

/** Endings that make a word an adjective. */
const ADJECTIVE_ENDING =
  /(?:-(?:specific|level|based|only|related|in|facing|local|party|wide|aware|like|style|purpose|step|agent|owned|scoped|side|invocable|invoked|fit|fitting|suited|matching|first|on|session|end)|^[a-z]+(?:ed|ive|able|ible|al|ant|ent|ic|ous|est|ary|iate|ete|ar))$/;

/** Whether, in "the x skill", the word describes a skill and does not name it. */
export function isOrdinaryModifier(word: string): boolean {
  return ORDINARY_MODIFIERS.has(word) || ADJECTIVE_ENDING.test(word);
}

/** Compounds that English makes freely. */
export const ORDINARY_COMPOUND =
  /^(?:self|auto|cross|per|mid|non|pre|post|re|multi|sub|one|two|high|low|real|well)-[a-z]+$|-(?:to|by|and|of|as)-|-(?:ups?|offs?|outs?|through)$/;

/** Stand-ins for a name. */
export const PLACEHOLDER =
  /^(?:(?:my|your|some|example|sample|another)-.*|(?:other|target|new|that|this|the|sub|child|parent)-(?:skill|command)s?|(?:skill|command|plugin|template)(?:s|-name|-[a-z0-9])?|.*-name|name|foo|bar|baz|foo-bar|xxx|null|none|true|false|to|[a-z]|\d+)$/;
