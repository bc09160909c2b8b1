// The shapes of each host's JSON files. They are built only for a repository that has such a file.
import { memo } from "../../values.ts";
import { CLAUDE_CODE } from "../claude_code.ts";
import { CODEX } from "../codex.ts";
import { GEMINI } from "../gemini.ts";
import type { Host } from "../host.ts";
import { claudeCodeShapes } from "./claude_code.ts";
import {
  anything,
  byKey,
  either,
  filled,
  listOf,
  matching,
  object,
  oneOf,
  orNull,
  path,
  type Shapes,
  text,
} from "./parts.ts";

function codexShapes(): Shapes {
  const name = matching(/^[\w-]+$/, "must hold only letters, digits, hyphens and underscores");
  const folder = path(undefined, /^\.$/);
  const policy = object({}, {
    installation: oneOf(["AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"]),
    authentication: oneOf(["ON_INSTALL", "ON_USE"]),
  });
  const page = object({}, {
    capabilities: listOf(text),
    ...orNull({
      displayName: text,
      shortDescription: text,
      longDescription: text,
      developerName: text,
      category: text,
    }),
  });
  return {
    manifest: object({}, {
      name: text,
      keywords: listOf(text),
      ...orNull({
        version: matching(/^[\w.+-]+$/, "must hold only letters, digits and the marks . + _ -"),
        description: text,
        apps: text,
        // Its parser takes a list for an object's fields in their order.
        interface: either({ object: page, list: listOf(text) }, "must be an object"),
      }),
    }),
    // One misshapen entry makes it refuse them all.
    marketplace: object({
      name,
      plugins: listOf(object({ name: text, source: anything }, { policy, ...orNull({ category: text }) })),
    }, orNull({ interface: object({}) })),
    entry: object({}, {
      source: either({
        text: folder,
        object: byKey("source", {
          local: object({ path: folder }),
          url: object({ url: text }),
          "git-subdir": object({ url: text }),
          npm: anything,
        }),
      }, "must be a path or an object"),
    }),
  };
}

function geminiShapes(): Shapes {
  return {
    manifest: object({
      name: matching(/^[A-Za-z\d-]+$/, "must hold only letters, digits and hyphens"),
      version: filled,
    }),
  };
}

const BUILDERS = new Map([[CLAUDE_CODE, claudeCodeShapes], [CODEX, codexShapes], [GEMINI, geminiShapes]]);

export const shapesOf = memo((host: Host): Shapes => BUILDERS.get(host)?.() ?? {});
