// Whether a path that leads nowhere was meant to ship with the library, or is the user's, made at run time, or an example.
import { spanAt } from "../markdown/source.ts";
import { isPlaceholder } from "../reading/forms.ts";
import { Stacked } from "../reading/model/stacked.ts";
import { posix } from "../system/paths.ts";
import { lazy } from "../values.ts";
import { installationOf, isOfProject } from "../workspace/installation.ts";
import { SKILL_FILE, SKILL_FOLDER } from "../workspace/layout.ts";
import { pathFeatures } from "./path_features.ts";
import weights from "./path_weights.json" with { type: "json" };
import { pathWording } from "./path_wording.ts";
import type { Page, PathReference, Route, Site, Witness } from "./reference.ts";
import { isBuilt, missingOf } from "./routes.ts";

/** What a path's form shows: that it is `certain` to be broken, `stated` unless it is an example, or only `possible`. */
export type Form = "certain" | "stated" | "possible";

/** How likely the model must find a path broken: to keep it, by its form; to be sure of it; and to take it for a link. */
const LEAST_LIKELIHOOD = { stated: 0.15, possible: 0.3, sure: 0.7, asLink: 0.87 };
/** What follows a path that names no one file: a placeholder, a pattern, or the address of the link whose label it is. */
const GOES_ON = /^(?:[<{[$…]|\*(?!\*(?!\/))|[`*]*\]\(|[^\s\x20-\x7e\u2000-\u206f\u3000-\u303f\uff00-\uffef])/;
/** A lone `Api/` may be of the user's tree, and `SCRIPTS/run.sh` begin with a variable, whatever lies nearby in other letters. */
const FILE_AS_MEANT = /^(?![A-Z_]+\/).*\.\w+$/;
/** A text or a program in the folder that a host's variable stands for. */
const IN_HOSTS_FOLDER = /^(?:\$\{?\w*(?:SKILL_DIR|PLUGIN_ROOT)|\{baseDir).*\.(?:md|sh|py|rb|pl|ps1|[mc]?js|ts)$/;
const OF_LIBRARY = /^(?:\.\.|references)\//;

const model = lazy(() => new Stacked(weights));

/** The form of a path that leads nowhere, if it may be one of the library's. */
export function formOf(path: PathReference, page: Page & Site): Form | undefined {
  const form = formAsWritten(path, page);
  return form && !isBuilt(path, page) ? form : undefined;
}

function formAsWritten(path: PathReference, page: Page & Site): Form | undefined {
  const { target: { kind, route, firstMissing, elsewhere }, syntax, start, end, written: { name: text } } = path;
  const { document, markdown, inventory } = page;
  if (kind !== "nothing" || document.kind === "sample" || document.kind === "caller") return undefined;
  if (path.run) return path.run.isOptional ? undefined : "certain";
  if (document.kind === "manifest") return syntax === "entry" ? "certain" : undefined;
  if (syntax === "glob") return undefined;
  // In a file that was not written as instructions, `@example.com` is no import.
  const imported = /(?:CLAUDE|GEMINI)[^/]*$/.test(document.path) ? /^[^~/$].*\.[a-z]{2,4}$/ : /^[^~/$].*\.md$/;
  if (syntax === "import") return imported.test(text) ? "certain" : undefined;
  // A bare name means a file beside this one only in a skill's folder, and never this one.
  // A text that has the right spelling too is showing the wrong one.
  const isBeside = document.kind === "skill" && route!.path.toLowerCase() !== document.path.toLowerCase() &&
    path.target.spelling !== SKILL_FILE && !markdown.text.includes(path.target.spelling!);
  // The user's project may spell its `.github/pull_request_template.md` otherwise than this one does.
  const isUsers = syntax === "path" && /^\.\w/.test(text) &&
    !isOfProject(document, installationOf(document, inventory));
  const isMisspelled = path.target.spelling && !isUsers &&
    (syntax !== "path" || (FILE_AS_MEANT.test(text) && (text.includes("/") || isBeside)));
  if (isMisspelled && document.owner && !GOES_ON.test(markdown.text.slice(end, end + 4))) return "certain";
  const isPartial = syntax === "path" && (GOES_ON.test(markdown.text.slice(end, end + 4)) || !text.includes("/"));
  const [[first, ...rest], stop] = [missingOf(route!), `${route!.reached}/`];
  if (
    isPartial ||
    [firstMissing!, ...rest.slice(-1)].filter((name) => name !== SKILL_FILE).some((name) =>
      isPlaceholder(name.split(".")[0]!)
    )
  ) return undefined;
  const isToSkill = inventory.holdsSkills(stop) && !firstMissing!.includes(".");
  // A folder that is no skill's is mostly one to be made.
  if (syntax === "link" && text.startsWith("../") && document.owner && isOfOneFolder(text, page)) return "stated";
  if (!/\.[a-z]\w{0,7}$/i.test(text) && !(isToSkill && /\/$|^\.\.\/.*\w$/.test(text))) return undefined;
  if (elsewhere) return "certain";
  if (document.kind === "manual" && isToSkill && inventory.readersFolders().includes(stop)) return undefined;
  const isOfLibrary = isToSkill || inventory.skillHolding(`${stop}-`) || text.endsWith(`/${SKILL_FILE}`);
  if ((isOfLibrary || document.owner?.plugin) && IN_HOSTS_FOLDER.test(text)) return "stated";
  // An import in code marks shows how one is written.
  if (syntax === "path" && markdown.text[start - 1] !== "@" && isAmongItsKind(route!, page)) return "possible";
  // The other paths of a manual or of instructions are about the repository, and not about its skills.
  if (syntax === "path") return document.owner || (isOfLibrary && route!.base !== stop) ? "possible" : undefined;
  // A link may lead into the user's project, if not even its first folder is here.
  const isIntoProject = text.replace(/^\.\//, "").startsWith(first!) && !text.endsWith(SKILL_FILE) &&
    (rest.length > 0 ? !SKILL_FOLDER.test(first!) : /^[A-Z_]+\./.test(first!));
  const isStated =
    (isOfLibrary || (text.startsWith("../") && (document.owner || /(?:commands|agents)\//.test(text)))) &&
    !isIntoProject;
  if (spanAt(markdown.fences, start)) return undefined;
  return isStated ? "stated" : document.owner ? "possible" : undefined;
}

/** Whether a project's own instructions name a file whose folder is there, and holds others with its ending. */
function isAmongItsKind({ path, reached, base, offset }: Route, { document, inventory }: Site): boolean {
  return document.kind === "instructions" && offset === 0 && posix.dirname(path) === reached &&
    `${reached}/`.length > base.length &&
    reached !== "." && inventory.workspace.at(reached).entries().some(({ name }) => name.endsWith(posix.extname(path)));
}

/** Whether a path ends in the folder of just one plugin or skill. */
function isOfOneFolder(text: string, { inventory }: Site): boolean {
  const folders = inventory.foldersNamed(posix.basename(text));
  return folders.length === 1 &&
    (inventory.layout.plugins().isPluginFolder(folders[0]!.prefix) ||
      !!inventory.componentAt(folders[0]!.prefix.slice(0, -1)));
}

/** The paths of a document, each with a witness if it leads nowhere and should. Any other that leads nowhere is `outside`. */
export function withWitnesses(paths: PathReference[], page: Page & Site): PathReference[] {
  const [featuresOf, wordingOf] = [lazy(() => pathFeatures(paths, page)), lazy(() => pathWording(page))];
  return paths.map((path, index) => {
    if (path.target.kind !== "nothing") return path;
    const form = formOf(path, page);
    const likelihood = form && form !== "certain"
      ? model().likelihoodOf({ wording: wordingOf()(path), measures: featuresOf()(index, form === "stated") })
      : 1;
    const isNear = !path.run && !path.bases && !!(path.target.spelling ?? path.target.elsewhere);
    // The model knows skills. In a project's instructions it may doubt a path, and not drop it.
    const least = form === "possible" && page.document.kind === "instructions" ? LEAST_LIKELIHOOD.possible : 0;
    const witness = form && witnessOf(formAt(form, likelihood, path, page), Math.max(least, likelihood), isNear);
    return witness ? { ...path, witness } : { ...path, target: { ...path.target, kind: "outside" } };
  });
}

/**
 * Where a skill's own file names its folder of references, or a neighbour's, a very likely path is as good as a link. A
 * supporting file is often a sample or a copy, so there even a link must be that likely.
 */
function formAt(form: Form, likelihood: number, { written }: PathReference, { document: { kind } }: Site): Form {
  if (likelihood < LEAST_LIKELIHOOD.asLink) {
    return kind === "supporting" && likelihood >= LEAST_LIKELIHOOD.sure ? "possible" : form;
  }
  return form === "possible" && kind === "skill" && OF_LIBRARY.test(written.name) ? "stated" : form;
}

/** With `isNear`, one file that exists fits the path. */
export function witnessOf(form: Form, likelihood: number, isNear = false): Witness | undefined {
  if (form === "certain") return { evidence: isNear ? "near" : "stated" };
  if (likelihood < LEAST_LIKELIHOOD[form]) return undefined;
  return { evidence: form === "stated" ? form : "inferred", isUnsure: likelihood < LEAST_LIKELIHOOD.sure };
}
