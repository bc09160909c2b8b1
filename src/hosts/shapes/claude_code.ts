import * as v from "valibot";
import { isRecord } from "../../values.ts";
import { CLAUDE_CODE } from "../claude_code.ts";
import {
  address,
  anything,
  byKey,
  closedObject,
  either,
  filled,
  flag,
  listOf,
  mapOf,
  matching,
  object,
  oneOf,
  path,
  type Shape,
  type Shapes,
  text,
  textThat,
} from "./parts.ts";

const ID = /^[A-Za-z\d][\w.-]*$/;
const ID_RULE = "must begin with a letter or digit, and hold only those, dots, hyphens and underscores";

export function claudeCodeShapes(): Shapes {
  const texts = listOf(text);
  const positive = v.pipe(v.number("must be a number"), v.gtValue(0, "must be more than 0"));
  const person = object({ name: filled }, { email: text, url: text });
  const paths = (item: Shape): Shape => either({ text: item, list: listOf(item) }, "must be a path or a list of paths");
  const pathsOrInline = (file: Shape, inline: Shape): Shape => {
    const one = { text: file, object: inline };
    const message = "must be a path or an object";
    return either({ ...one, list: listOf(either(one, message)) }, message);
  };

  const ofAnyHook = { timeout: positive, if: text, statusMessage: text, once: flag };
  const hookGroups = listOf(object({
    hooks: listOf(byKey("type", {
      command: object({ command: text }, {
        ...ofAnyHook,
        args: texts,
        async: flag,
        shell: oneOf(["bash", "powershell"]),
      }),
      prompt: object({ prompt: text }, ofAnyHook),
      agent: object({ prompt: text }, ofAnyHook),
      http: object({ url: address }, ofAnyHook),
      mcp_tool: object({ server: text, tool: text }, ofAnyHook),
    })),
  }, { matcher: text }));

  const local = object({ command: filled }, { args: texts, env: mapOf(text) });
  const remote = object({ url: text }, { headers: mapOf(text) });
  const typed = { stdio: local, http: remote, "streamable-http": remote, sse: remote, ws: remote };
  const [withDefault, withoutDefault] = [byKey("type", typed, local), byKey("type", typed)];
  const server = v.lazy((value) =>
    isRecord(value) && "url" in value && !("command" in value) ? withoutDefault : withDefault
  );
  const languageServer = closedObject({
    command: matching(/^\/|^[^ ]+$/, "must be one word, with the rest in args"),
    extensionToLanguage: mapOf(text),
  }, {
    args: texts,
    transport: text,
    env: mapOf(text),
    initializationOptions: anything,
    settings: anything,
    workspaceFolder: text,
    startupTimeout: positive,
    shutdownTimeout: positive,
    restartOnCrash: flag,
    maxRestarts: anything,
    diagnostics: anything,
  });
  const monitors = listOf(closedObject({ name: filled, command: filled, description: filled }, { when: text }));
  const monitorsOrPath = either({ text: path(".json"), list: monitors }, "must be a path or a list of monitors");
  const command = v.pipe(
    object({}, { source: path(), content: text }),
    v.check(
      (value) => "source" in (value as object) !== "content" in (value as object),
      "must have either source or content",
    ),
  );
  const option = closedObject({
    type: oneOf(["string", "number", "boolean", "directory", "file"]),
    title: text,
    description: text,
  }, {
    required: flag,
    default: anything,
    multiple: flag,
    sensitive: flag,
    min: anything,
    max: anything,
    options: anything,
  });
  const dependency = either(
    { text, object: object({ name: text }, { version: text, marketplace: text }) },
    "must be a name or an object",
  );
  const experimental = object({}, { monitors: monitorsOrPath });

  const components = {
    version: text,
    skills: paths(path(undefined, /^\.$/)),
    commands: either(
      { text: path(), list: listOf(path()), object: mapOf(command) },
      "must be a path, a list of paths or an object",
    ),
    agents: paths(path(".md")),
    hooks: pathsOrInline(path(".json"), anything),
    mcpServers: pathsOrInline(path(".json", /\.(?:mcpb|dxt)$/), mapOf(server)),
    lspServers: pathsOrInline(path(".json"), mapOf(languageServer)),
    outputStyles: paths(path()),
    workflows: paths(path()),
    themes: paths(path()),
    monitors: monitorsOrPath,
    experimental: v.lazy((value) => isRecord(value) ? experimental : anything),
    dependencies: listOf(dependency),
    userConfig: mapOf(option, matching(/^[A-Za-z_]\w*$/, "must hold only letters, digits and underscores")),
    channels: listOf(object({ server: text })),
    settings: object({}),
    defaultEnabled: flag,
  };
  const notes = {
    $schema: text,
    displayName: text,
    description: text,
    author: person,
    homepage: address,
    repository: text,
    license: text,
    keywords: texts,
  };
  const commit = { ref: text, sha: matching(/^[\da-f]{40}$/, "must be a whole commit id, of 40 characters") };
  const source = either({
    text: path(undefined, /^\.$/),
    object: byKey("source", {
      github: object({ repo: text }, commit),
      url: object({ url: text }, commit),
      "git-subdir": object({ url: text, path: text }, commit),
      npm: object({ package: text }),
      archive: object({ url: text }),
      command: object({ command: text }),
    }),
  }, "must be a path or an object");
  const inlineHooks = mapOf(hookGroups, oneOf(CLAUDE_CODE.hooks!.events, "is no event that it knows"));

  return {
    manifest: object({ name: matching(/^[^ ]+$/, "must be one word, without spaces") }, components),
    notes: object({}, notes),
    marketplace: object({
      name: textThat((name) => ID.test(name) && !name.includes(".."), ID_RULE),
      owner: person,
      plugins: listOf(anything),
    }, {
      version: text,
      description: text,
      metadata: object({}, { version: text, description: text, pluginRoot: text }),
      allowCrossMarketplaceDependenciesOn: texts,
    }),
    entry: object({ name: matching(ID, ID_RULE), source }, {
      ...components,
      ...notes,
      hooks: pathsOrInline(path(".json"), inlineHooks),
      category: text,
      tags: texts,
      strict: flag,
    }),
    settings: object({}, {
      permissions: object({}, {
        allow: listOf(anything),
        deny: listOf(anything),
        ask: listOf(anything),
        additionalDirectories: texts,
        defaultMode: oneOf(["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]),
      }),
      env: object({}),
      enabledPlugins: mapOf(either({ flag, list: texts }, "must be true or false")),
      model: text,
      statusLine: object({ type: oneOf(["command"]), command: text }),
    }),
    hookGroups,
    server,
    languageServer,
    monitors,
  };
}
