// What a file is, by the folders that it lies in. The name of a skill or of a plugin says nothing of that, and neither
// does the name of a file in a skill's folder: `references/email-templates.md` is as live as any other.
import { basename } from "../system/paths.ts";
import { type Component, type Document, homeOf, parentOf } from "./document.ts";

export const MARKDOWN = /\.md[cx]?$/i;
const LOG_FILE = /(?:^|[-_.])(?:change-?log|changes|history|news|releases?(?:[-_]notes)?)(?:[-_.][^/]*)?\.md[cx]?$/i;
const DATE = /(?<!\d)20\d\d[-_]?(?:0\d|1[0-2])[-_]?[0-3]\d(?!\d)/;
const ARCHIVE_FOLDER = /\/[._]*(?:archived?|archives|attic)\//i;
const DISABLED_FOLDER = /[/._-](?:disabled|inactive|retired|trash)[/._-]/i;
const RECORD_FOLDER =
  /\/[._]*(?:plans?|planning|decisions?|adrs?|changelogs?|changesets?|release[-_]notes|releases|history|retros?|retrospectives?|post-?mortems?)\//i;
const TEST_DATA = /\/_*(?:tests?|fixtures?|testdata)_*\//i;
const SAMPLE_FOLDER = /\/_*(?:templates?|examples?|samples?|fixtures?|testdata|tests?|evals?|assets)_*\//i;
const SAMPLE_NAME = /[/._-](?:templates?|examples?|samples?|fixtures?|testdata)_*[/._-]/i;
/** Tells of skills that may exist one day, or did when some work was done. */
const WORKING_PAPER =
  /[/._-](?:roadmap|backlog|todos?|ideas|proposals)[/._-]|\/(?:research|artifacts|logs|reports|transcripts|audits)\/|[-_]log\.md$/i;

/** A file, with what holds it. */
export interface Placed {
  path: string;
  /** The component that it defines, or else the skill whose folder it lies in. */
  owner?: Component;
  /** The folder of its plugin. */
  pluginFolder?: string;
}

/** A path or its beginning, with a slash in front and without the name of the plugin's folder. */
function telling(path: string, pluginFolder = ""): string {
  return `/${pluginFolder.replace(/[^/]+\/$/, "")}${path.slice(pluginFolder.length)}`;
}

/** Whether a file tells of the past, and is right to keep old names. */
export function isRecordFile({ path, owner, pluginFolder }: Placed): boolean {
  if (ARCHIVE_FOLDER.test(owner ? telling(parentOf(owner), pluginFolder) : telling(path, pluginFolder))) return true;
  if (owner?.path === path || !MARKDOWN.test(path)) return false;
  if (owner) {
    return /^change-?log\./i.test(basename(path)) ||
      path.slice(homeOf(owner).length).split("/").some((segment) => segment.search(DATE) === 0);
  }
  return LOG_FILE.test(basename(path)) || DATE.test(path) || RECORD_FOLDER.test(telling(path, pluginFolder));
}

/** Whether a file that defines no component is a template, test data or a working paper. */
export function isSampleFile({ path, owner, pluginFolder }: Placed): boolean {
  if (owner) return SAMPLE_FOLDER.test(`/${path.slice(homeOf(owner).length)}`);
  return [SAMPLE_FOLDER, SAMPLE_NAME, WORKING_PAPER].some((pattern) => pattern.test(telling(path, pluginFolder)));
}

/** Whether a skill's file is named as one to copy, such as `plan-template.md`. Its links may start from where the copy goes. */
export function isTemplate({ path, kind }: Document): boolean {
  return kind === "supporting"
    ? /(?:^|[-_.])(?:template|example)[-_.]/i.test(basename(path))
    : kind === "skill" && /(?:^|\/)_?(?:skill-)?template\/[^/]+$/.test(path);
}

/** Whether a component is test data, or a template in the folder of the skill `holder`. */
export function isSampleComponent({ owner, pluginFolder }: Placed, holder?: Component): boolean {
  const above = telling(parentOf(owner!), pluginFolder).replace(new RegExp(`/${owner!.kind}s/.*`), "/");
  if (!holder) return TEST_DATA.test(above);
  return isSampleFile({ path: parentOf(owner!), owner: holder }) || /\/templates?\/$/.test(homeOf(owner!));
}

/** Whether a component lies in a folder such as `skills-disabled`. */
export function isDisabled({ owner, pluginFolder }: Placed): boolean {
  return DISABLED_FOLDER.test(telling(parentOf(owner!), pluginFolder));
}

/** The name of a folder that holds other people's work. */
export const VENDOR_FOLDER = /^[._]?(?:vendor(?:ed|s)?|third[-_]?party|externals?|upstream|deps)$/i;

/** The folder of other people's work that a component lies in, with its final slash. */
export function vendorFolderOf(component: Component): string | undefined {
  const folders = parentOf(component).split("/");
  const at = folders.findIndex((name) => VENDOR_FOLDER.test(name));
  return at < 0 ? undefined : `${folders.slice(0, at + 1).join("/")}/`;
}
