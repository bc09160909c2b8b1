// The hooks that a host drops or never fires.
import { shapesOf } from "../hosts/shapes/shapes.ts";
import { isRecord } from "../values.ts";
import { type Cost, type Flaw, flawsIn, slipFor, type Spot, within } from "./flaws.ts";

/** A matcher of only these characters is a list of names. Any other is a regular expression. */
const NAMES = /^[\w|, -]+$/;
/** As a permission is written, such as `Bash(git *)`. No tool's name has a space, a star or a colon after its start. */
const AS_PERMISSION = /^([A-Z]\w+)\((?!\?)[^()|]*[a-z*][^()|]*\)$/;
const AS_CONDITION = /^\w[\w.]* *(?:==|!=|&&|matches )/;

/** A plugin's file of hooks. */
export function flawsOfHooksFile(content: unknown, spot: Spot): Flaw[] {
  const { events, guards } = spot.host.hooks!;
  const flaw = (at: Spot, cost: Cost, complaint: string, remedy: string): Flaw => (
    { ...at, kind: "shape", cost, complaint, remedy }
  );
  if (!isRecord(content)) return [flaw(spot, "file", "must be an object", 'Begin it with { "hooks": … }.')];
  const strays = Object.keys(content).filter((key) => slipFor(key, events) && typeof content[key] === "object").map((
    event,
  ) => ({
    ...flaw(
      within(spot, event),
      slipFor(event, guards) && holdsAny(content[event]) ? "plugin" : "hooks" in content ? "hook" : "file",
      'stands outside "hooks"',
      'Put the events inside { "hooks": { … } }.',
    ),
    word: event,
    isKey: true,
  }));
  const { hooks, modules, description = "" } = content;
  if (hooks === undefined) {
    return strays.length > 0 || modules
      ? strays
      : [flaw(within(spot, "hooks"), "file", "is missing", "Add it, or delete the file.")];
  }
  return [
    ...strays,
    ...typeof description === "string" ? [] : [flaw(within(spot, "description"), "file", "must be text", "")],
    ...flawsOfEvents(hooks, within(spot, "hooks"), hooks === null ? "file" : "plugin"),
  ];
}

/** A map from events to their hooks. `whole` is what a misshapen guard costs. */
export function flawsOfEvents(value: unknown, spot: Spot, whole: Cost): Flaw[] {
  const { events, guards, toolEvents } = spot.host.hooks!;
  if (!isRecord(value)) {
    return [{ ...spot, kind: "shape", cost: whole, complaint: "must be an object with a list for each event" }];
  }
  return Object.entries(value).flatMap(([event, groups]): Flaw[] => {
    const at = within(spot, event);
    if (!holdsAny(groups)) return [];
    if (!events.includes(event)) {
      const [right, inner] = [slipFor(event, events), isRecord(groups) ? groups : {}];
      const isWrapper = events.some((each) => each in inner);
      // A text beside the events is a note.
      return typeof groups !== "object" ? [] : [{
        ...at,
        kind: "name",
        cost: guards.some((guard) => holdsAny(inner[guard])) ? whole : "hook",
        complaint: "is no event that it knows",
        remedy: isWrapper ? "Take out this level." : undefined,
        word: event,
        isKey: true,
        right,
        isUnknown: !right && !isWrapper,
      }];
    }
    const flaws = flawsIn(groups, shapesOf(spot.host).hookGroups, at, guards.includes(event) ? whole : "hook");
    const matchers = toolEvents.includes(event) && Array.isArray(groups) ? groups.map((group) => group?.matcher) : [];
    return [
      ...flaws,
      ...matchers.flatMap((each, index) =>
        typeof each === "string" ? flawsOfMatcher(each, within(at, index, "matcher")) : []
      ),
    ];
  });
}

function holdsAny(value: unknown): boolean {
  return value !== undefined && value !== null && !(Array.isArray(value) && value.length === 0);
}

function flawsOfMatcher(matcher: string, spot: Spot): Flaw[] {
  const tools = spot.host.tools!;
  const flaw = (complaint: string, more: Partial<Flaw>): Flaw[] => [
    { ...spot, kind: "name", cost: "hook", complaint, word: matcher, ...more },
  ];
  if (!NAMES.test(matcher)) {
    const permitted = matcher.split(/(?<=\))\|/).map((each) => AS_PERMISSION.exec(each)?.[1] ?? "");
    return permitted.every((tool) => tools.includes(tool)) || AS_CONDITION.test(matcher)
      ? flaw("is held against a tool's name alone", {
        remedy: 'Name only the tool, and put the rest in the hook\'s "if".',
      })
      : [];
  }
  const names = matcher.split(/[|,]/).map((name) => name.trim()).filter(Boolean);
  // Beside the right name, another spelling is for another host.
  const mended = (name: string): string => {
    const right = tools.includes(name) ? name : slipFor(name, tools);
    return right && !names.includes(right) ? right : name;
  };
  const right = matcher.replace(/[\w-]+/g, mended);
  if (right !== matcher) return flaw("has a name that is no tool's", { right });
  const isLive = names.length === 0 || names.some((name) => tools.includes(name) || name.startsWith("mcp__"));
  return isLive ? [] : flaw("names no tool that it knows", { isUnknown: true });
}
