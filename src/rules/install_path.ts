import { isOfPath, type PathReference } from "../references/reference.ts";
import { SCRIPT } from "../references/shell.ts";
import { posix } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import { isTemplate, MARKDOWN } from "../workspace/document_kinds.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { type Installation, isolatedPlugin } from "../workspace/installation.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { at, type Inputs, type Rule } from "./rule.ts";

const HOME = /^(?:~|\$\{?HOME\}?(?:\\?")?)\//;
const AUTHORS_HOME = /^\/(?:Users|home)\/[^/]+\//;
/** Where hosts do keep their plugins. */
const PLUGIN_STORE = /\/plugins\/(?:cache|marketplaces)\//;
const FROM_CHECKOUT = "Only the checkout has that folder";
const FROM_PROJECT = "A plugin's agent or command starts in the user's project";

export const installPath: Rule = {
  code: "install-path",
  severity: "warning",
  evidence: "stated",
  explanation: "A skill reaches its own files by a path that its users have: not through its author's home folder or " +
    "checkout, nor in a plugin through `~/.claude`, where no plugin is put.",
  example: {
    "skills/bake/SKILL.md": "Run `sh ~/code/bakery/skills/bake/knead.sh`.",
    "skills/bake/knead.sh": "#!/bin/sh",
  },
  onReferences(input) {
    const { document: { kind, owner }, references, installation: { plugin }, inventory } = input;
    if ((owner ? inventory.isShelved(owner) : !plugin) || isTemplate(input.document)) return [];
    const paths = references.filter(isOfPath).filter(({ exemption, bases }) => !exemption && !bases)
      .map((reference) => ({
        reference,
        cause: causeOf(reference.written.name, input.installation) ?? otherCheckoutIn(reference, input) ??
          fromProjectIn(reference, input),
      }));
    // A text that also gives a path which works everywhere lists the other as one place to look.
    const reachable = new Set(paths.filter(({ cause }) => !cause).map(({ reference }) => reference.target.route?.path));
    return paths.flatMap(({ reference, cause }) => {
      const { written: { name: text }, location: { range } } = reference;
      const file = cause === FROM_PROJECT ? reference.target.route!.path : cause && fileMeant(text, input);
      if (!file || reachable.has(file)) return [];
      const right = plugin
        ? `\${CLAUDE_PLUGIN_ROOT}/${file.slice(plugin.folder.length)}`
        : `\${CLAUDE_SKILL_DIR}/${file.slice(homeOf(owner!).length)}`;
      return [{
        ...at(reference, "is not where users have the file", text),
        // A supporting file often tells of the checkout, and a SKILL.md is named in order to install it.
        isUnsure: (kind === "supporting" && cause === FROM_CHECKOUT) ||
          (file.endsWith(SKILL_FILE) && kind !== "command" && kind !== "agent"),
        message: `${cause}, so for users ${text} leads nowhere. Write ${right}.`,
        fix: text.includes('"') ? undefined : { range, text: right },
      }];
    });
  },
};

/** Why a path's beginning holds for no user of the file. */
function causeOf(text: string, { plugin, project }: Installation): string | undefined {
  const inner = text.replace(HOME, "");
  if (PLUGIN_STORE.test(text)) return undefined;
  if (AUTHORS_HOME.test(text) || (inner !== text && inner[0] !== ".")) {
    return "Only its author's machine has that folder";
  }
  if (!plugin || project !== undefined) return undefined;
  if (
    HOSTS.some(({ skills, hasStrictPaths }) =>
      inner.startsWith(inner === text && !hasStrictPaths ? skills : skills.replace(/skills\/$/, ""))
    )
  ) {
    return "A plugin is not installed there";
  }
  const isFromCheckout = plugin.folder !== "" && text.replace(/^\.\//, "").startsWith(plugin.folder) &&
    SCRIPT.test(text);
  return isFromCheckout ? FROM_CHECKOUT : undefined;
}

/** A path such as `third_party/kit/skills/bake/knead.sh` leads to the skill's own file only in one other repository. */
function otherCheckoutIn(
  { written, target: { kind, route } }: PathReference,
  { document, inventory }: Inputs["onReferences"],
): string | undefined {
  const [top, ...rest] = kind === "file" && route!.isInstalled ? written.name.slice(0, route!.offset).split("/") : [];
  const isForeign = document.kind === "skill" && rest.length > 2 && /^[a-z]\w+$/.test(top!) && !inventory.has(top!) &&
    rest[0] !== "to";
  return isForeign ? `Only another repository has the folder ${top}` : undefined;
}

/** A skill is told its own folder. An agent or a command is not, and looks for a script or data in the working directory. */
function fromProjectIn(
  { written: { name: text }, target: { kind, route }, syntax }: PathReference,
  { document, installation, inventory }: Inputs["onReferences"],
): string | undefined {
  const plugin = (document.kind === "agent" || document.kind === "command") && isolatedPlugin(installation);
  const isOwnFile = plugin && kind === "file" && syntax === "path" && route!.base === plugin.folder &&
    route!.offset === 0 &&
    /^(?:\.\/)?\w[\w-]*\/.*\.\w+$/.test(text) && !MARKDOWN.test(text);
  // A text that has the variable elsewhere knows where the plugin is.
  return isOwnFile && !inventory.workspace.textIfAny(document.path).includes("PLUGIN_ROOT") ? FROM_PROJECT : undefined;
}

/** The file of the document's own plugin or skill that a path ends in, by at least its folder and its name. */
function fileMeant(
  text: string,
  { document: { owner }, installation: { plugin }, inventory }: Inputs["onReferences"],
): string | undefined {
  const top = plugin?.folder ?? (owner?.kind === "skill" ? homeOf(owner) : undefined);
  if (top === undefined) return undefined;
  const lead = plugin ? "" : `${posix.basename(top)}/`;
  return inventory.filesNamed(posix.basename(text)).find((path) => {
    const inner = lead + path.slice(top.length);
    return path.startsWith(top) && /^[^.].*\//.test(inner) && text.endsWith(`/${inner}`);
  });
}
