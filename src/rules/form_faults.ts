// The part of `not-loaded` that is about frontmatter.
import type { Reader } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { INSTALLER } from "../hosts/installer.ts";
import type { FormFault } from "../loading/frontmatter.ts";
import { type Harm, Loading } from "../loading/loading.ts";
import { fieldValue } from "../markdown/fields.ts";
import { lineOf, locateInLine } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { allOf } from "../names.ts";
import { posix } from "../system/paths.ts";
import { uniqueBy } from "../values.ts";
import { definitionOf } from "../workspace/document.ts";
import { installationOf } from "../workspace/installation.ts";
import type { Inputs, Violation } from "./rule.ts";

/** A shipped skill may be installed anywhere. */
const ASKED: Reader[] = [...HOSTS.filter(({ asked }) => asked), INSTALLER];
/** Where a library without a manifest keeps the skills that its users install. */
const OFFERED = /^(?:skills\/(?:[^/]+\/){1,2}|[^/]+\/)?SKILL\.md$/;
const TYPES = { text: "text", scalar: "text", map: "a map" };

interface Telling {
  title: string;
  /** What the title leaves out, since it differs from file to file. */
  detail?: string;
  remedy: string;
  target: string;
  place: Pick<Violation, "range" | "quote" | "fix">;
}

export function formFaultsOf(
  { document, document: { path, kind, owner }, markdown, inventory }: Inputs["onPage"],
): Violation[] {
  const loading = Loading.of(inventory);
  // A draft that no host finds yet is meant for those that find the other skills.
  const peer = loading.sightingsOf(path).some(({ obstacle }) => !obstacle) ? undefined : inventory.peerOf(owner);
  const placed = peer ? definitionOf(peer) : document;
  const installation = installationOf(placed, inventory);
  const sightings = loading.sightingsOf(placed.path).filter(({ obstacle }) => !obstacle);
  const isShipped = kind === "skill" &&
    (installation.project === undefined || sightings.some(({ install }) => install));
  const own: Reader[] = [
    ...sightings.map(({ host }) => host),
    ...installation.hosts.filter(({ asked }) => !asked),
    ...isShipped && !installation.plugin && OFFERED.test(placed.path)
      ? inventory.workspace.config.hosts ? HOSTS : loading.installLines().hosts
      : [],
  ];
  const others = kind === "skill" ? [...own, ...ASKED].map((host) => ({ host, kind })) : [];
  // A file in one host's own folder is written for that host.
  const isGuest = (reader: Reader): boolean =>
    !isShipped && sightings.every((each) => each.host !== reader || each.isGuest);
  const file = loading.fileAt(path);
  const harms = uniqueBy(
    [...sightings, ...others].flatMap((each) => loading.harmOf(each, file) ?? []),
    ({ reader }) => reader,
  )
    .filter(({ reader, cost }) => cost !== "fields" || own.includes(reader));
  // Only a skill needs frontmatter. Among agents, a file without any may be a note on them.
  const isBare = !markdown.frontmatter.span && !/^\s*---/.test(markdown.text);
  const isNote = kind === "agent" && !["name", "description"].some((key) => markdown.frontmatter.fields.has(key)) &&
    (/^[A-Z_-]+\.md$/.test(posix.basename(path)) || !posix.dirname(path).endsWith("agents"));
  if (isNote) return [];
  const told = harms.filter(({ fault }) => kind !== "command" || (!isBare && fault.kind !== "missing"));
  return [...Map.groupBy(told, ({ fault }) => JSON.stringify(fault)).values()].map((group) => {
    const { fault } = group[0]!;
    const { title, detail = "", remedy, target, place } = tell(fault, path, markdown);
    const losers = group.filter(({ reader, cost }) =>
      cost !== "fields" && reader.asked && own.includes(reader) && !isGuest(reader)
    );
    const outcome = outcomeOf(group, kind);
    // A project's own skill is written for the project's hosts, and one of them needs no name.
    const isForOthers = !isShipped && kind === "skill" && fault.kind === "missing" && fault.key === "name" &&
      loading.installLines().skills.length === 0 &&
      !group.some(({ reader }) => own.includes(reader) && loading.isMeant(reader));
    return {
      path,
      ...place,
      hosts: losers.map(({ reader }) => reader),
      severity: losers.length === 0 || (isBare && kind === "agent") ? "warning" : undefined,
      isUnsure: isForOthers,
      target,
      title,
      message: `${title}${detail}. ${outcome} ${remedy}`,
      cause: { title: `${title}. ${outcome.slice(0, -1)}`, remedy },
    };
  });
}

function outcomeOf(harms: Harm[], kind: string): string {
  const verbs = {
    project: ["refuse", "its whole configuration"],
    file: ["skip", `the ${kind}`],
    fields: ["load", `the ${kind} without its description`],
  };
  return [...Map.groupBy(harms, ({ cost }) => cost)].map(([cost, group]) => {
    const [verb, object] = verbs[cost];
    const names = allOf(group.map(({ reader }) => reader.name)).replace(/^t/, "T");
    const rest = cost === "fields" && !("key" in group[0]!.fault) ? " or any other field" : "";
    return `${names} ${verb}${group.length === 1 ? "s" : ""} ${object}${rest}.`;
  }).join(" ");
}

function tell(fault: FormFault, path: string, markdown: Markdown): Telling {
  const { source, frontmatter: { fields, span, isUnclosed } } = markdown;
  const at = (key?: string): Telling["place"] => {
    const field = key && fields.get(key.split(".")[0]!);
    return lineOf(path, field ? source.place(field.start).line : 1);
  };
  const told = (title: string, remedy: string, target: string = fault.kind, key?: string): Telling => (
    { title, remedy, target, place: at(key) }
  );
  switch (fault.kind) {
    case "byte order mark":
      return told("The file begins with a byte order mark", "Save it as UTF-8 without one.");
    case "no frontmatter":
      if (isUnclosed) return told("The frontmatter is never closed", "End it with a line of three hyphens.");
      return span && /^---/.test(source.text)
        ? told("The lines around the frontmatter are not just three hyphens", "Take out all else on them.")
        : told(
          "The file does not begin with frontmatter",
          span ? "Take out what stands above it." : "Put a name and a description between two lines of three hyphens.",
        );
    case "missing":
      return told(`The frontmatter has no ${fault.key}`, "Add one.", `no ${fault.key}`, fault.key);
    case "long name":
      return told("The name is longer than 64 characters", "Shorten it.", fault.kind, "name");
    case "bad name":
      return told(`The name ${fault.reason}`, "Leave that out.", "prefixed name", "name");
    case "wrong type": {
      const remedy = fault.type === "map" ? "Write it as keys and values." : "Put it in quotes.";
      const telling = told(`The value of ${fault.key} is not ${TYPES[fault.type]}`, remedy, fault.key, fault.key);
      return { ...telling, place: (fault.type !== "map" && quoting(fault.key, path, markdown)) || telling.place };
    }
    case "bad YAML":
      return tellOfYaml(path, markdown);
  }
}

function tellOfYaml(path: string, markdown: Markdown): Telling {
  const { source, frontmatter: { fields, span } } = markdown;
  const telling = { title: "The frontmatter is not valid YAML", target: "bad YAML" };
  const key = [...fields.keys()].find((each) => fieldValue(markdown, each).error);
  const quoted = key && quoting(key, path, markdown);
  if (quoted) return { ...telling, detail: `, at ${key}`, remedy: "Put the value in quotes.", place: quoted };
  const parsed = span && parseYaml(source.slice(span));
  if (parsed?.error === undefined) {
    const remedy = "It must be keys and values, and three hyphens may not stand in it.";
    return { ...telling, remedy, place: lineOf(path, 1) };
  }
  const line = Math.min(source.place(span!.start).line + parsed.line - 1, source.place(span!.end).line);
  const remedy = "Mend it. A value of several lines is indented below a bar, as in description: |.";
  return { ...telling, detail: `${key ? `, at ${key}` : ""}: ${parsed.error}`, remedy, place: lineOf(path, line) };
}

/** The place of a value, with the fix that quotes it, if it is one line that was not meant as YAML's own syntax. */
function quoting(key: string, path: string, { source, frontmatter }: Markdown): Telling["place"] | undefined {
  const field = frontmatter.fields.get(key);
  const [, lead, value] = /^([ \t]+)(?!["']|[|>][-+]?\s*$|\s)(.*\S)\s*$/.exec(field ? source.slice(field) : "") ?? [];
  if (!value) return undefined;
  const start = field!.start + lead!.length;
  const location = locateInLine(path, source, { start, end: start + value.length });
  // A list of tools or patterns needs quotes around an item, and not around them all.
  const isList = /^\[[^\]]*,[^\]]*\]$/.test(value) && key !== "description" && key !== "argument-hint";
  return { ...location, fix: isList ? undefined : { range: location.range, text: JSON.stringify(value) } };
}
