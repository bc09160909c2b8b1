import type { Place, Setting } from "../mentions.ts";
import { markOf } from "./name_features.ts";
import { classOf, coarse, isVerbClass } from "./word_classes.ts";

const CLAUSE_MARKS = [",", ";", ":", "—", "(", "→", "?", "but", "then", "|"];
const SILENT = ["**", '"', "<checkbox>", "the", "a", "an"];

/** The kind of block that a name stands in. */
export function blockOf({ passage: { kind, item, header, isInQuote, isInNumberedList } }: Place): string {
  if (kind === "cell") return header ? "cell" : "header";
  if (kind !== "paragraph") return kind;
  return item ?? (isInQuote ? "quote" : isInNumberedList ? "step" : kind);
}

/** Whether no words come before the name in its sentence, so that its meaning must come from above. */
export function standsAlone({ left }: Place): boolean {
  return left.every((word) => !/^[a-z]/.test(word) || SILENT.includes(word));
}

/** The nearest verb before the end of some words, with what comes before it and after it. */
export function verbFrame(words: string[]): { verb: string; frame: string; gap: string } | undefined {
  const at = words.findLastIndex((word) => isVerbClass(classOf(word)));
  if (at < 0) return undefined;
  const lead = words.slice(Math.max(0, at - 2), at).map(coarse);
  const between = words.slice(at + 1);
  const gap = between.length <= 1
    ? between.map(coarse).join()
    : `${between.length < 5 ? "…" : "… …"} ${coarse(between.at(-1)!)}`;
  return { verb: words[at]!, frame: `${lead.at(-1) ?? "¶"} ${coarse(words[at]!)}`, gap };
}

/** The words and structure around a place. None depends on the name, or on the catalog. */
export function placeFeatures(place: Place): string[] {
  const [left, right] = [spoken(place.left), spoken(place.right)];
  const clause = left.slice(left.findLastIndex((word) => CLAUSE_MARKS.includes(word)) + 1);
  const [block, mark, frame] = [blockOf(place), markOf(place.first), verbFrame(left)];
  const polarity = clause.some((word) => classOf(word) === "negation") ? "negated" : "plain";
  const role = standsAlone(place) ? "alone" : frame ? `after ${coarse(frame.verb)}` : "after no verb";
  const [before, after] = [["¶", ...left].map(coarse), [...right, "¶"].map(coarse)];
  const features = new Set([
    "any place",
    `mark ${mark}`,
    `block ${block}`,
    `block ${block} ${role}`,
    `block ${block} ${role} mark ${mark}`,
    `list of ${Math.min(place.length, 4)} ${role}`,
    `between ${before.at(-1)} ${after[0]}`,
    `between ${before.at(-1)} ${after[0]} in ${block}`,
    `clause begins ${clause[0]} ${polarity}`,
    `clause begins ${clause.slice(0, 2).join(" ")}`,
    `sentence begins ${left[0]}`,
    `sentence begins ${left.slice(0, 2).join(" ")}`,
    `sentence begins ${before.slice(1, 4).join(" ")} then ${role}`,
  ]);
  const add = (label: string, words: string[], suffix = ""): void =>
    words.forEach((word) => features.add(`${label} ${word}${suffix}`));
  for (let count = 1; count <= 3; count++) {
    features.add(`after ${["¶", ...left].slice(-count).join(" ")}`).add(`after ${before.slice(-count - 1).join(" ")}`);
    features.add(`before ${[...right, "¶"].slice(0, count).join(" ")}`).add(
      `before ${after.slice(0, count).join(" ")}`,
    );
  }
  if (frame) {
    features.add(`verb ${frame.verb}`).add(`verb ${frame.verb} ${frame.gap}`).add(`verb ${frame.frame}`);
    features.add(`verb ${frame.frame} ${frame.gap}`).add(`verb ${frame.frame} ${polarity} in ${block}`);
    add(`verb ${coarse(frame.verb)} ${polarity} before`, classesOf(right.slice(0, 10)));
    add(`verb ${coarse(frame.verb)} ${polarity} after`, classesOf(left));
  }
  if (place.isQuoted) features.add("in quotes");
  if (place.passage.isInQuote) features.add("in a block quote");
  if (block === "fence") {
    features.add(`fence ${place.passage.language}`).add(`fence ${place.passage.language} ${role} mark ${mark}`);
  }
  if (place.isOwnName) {
    add("own name", ["", role, block, `verb ${frame?.frame}`, ...classesOf([...left, ...right]), ...right.slice(0, 3)]);
  }
  add("clause has", clause.slice(-10), ` ${polarity}`);
  add("earlier", left);
  add("earlier", pairsOf(left.slice(-16)));
  add("later", right.slice(0, 16));
  add("later", classesOf(right.slice(0, 16)), ` ${role}`);
  add("sentence before has", [...spoken(place.previous).slice(-14), ...classesOf(place.previous)]);
  add("sentence before begins", spoken(place.previous).slice(0, 2));
  add("sentence after has", classesOf(place.next), role === "alone" ? " alone" : "");
  add("paragraph opens", spoken(place.opening).slice(0, 5));
  for (const feature of settingFeatures(place.setting)) {
    features.add(feature).add(`${feature} ${role === "alone" ? role : "in a sentence"}`);
  }
  add(`block ${block} ${role} under`, classesOf([...place.setting.heading, ...place.setting.header]));
  return [...features];
}

const settings = new WeakMap<Setting, string[]>();

function settingFeatures(setting: Setting): string[] {
  if (!settings.has(setting)) {
    const [heading, leadIn, header] = [spoken(setting.heading), spoken(setting.leadIn), spoken(setting.header)];
    const frame = verbFrame(leadIn);
    const labelled = (label: string, words: string[]): string[] => words.map((word) => `${label} ${word}`);
    settings.set(setting, [
      ...labelled("heading", [...heading, ...pairsOf(heading), ...classesOf(heading), `is ${heading.join(" ")}`]),
      ...labelled("outer heading", spoken(setting.outerHeading)),
      ...labelled("lead-in", [
        ...leadIn.slice(-14),
        ...pairsOf(leadIn.slice(-6)),
        ...classesOf(leadIn),
        `begins ${leadIn[0]}`,
      ]),
      ...labelled("lead-in verb", frame ? [frame.verb, frame.frame] : []),
      ...labelled("outer lead-in", classesOf(setting.outerLeadIn)),
      ...labelled("column", [...header, ...classesOf(header)]),
      ...labelled("other column", spoken(setting.otherHeaders)),
    ]);
  }
  return settings.get(setting)!;
}

/** Without the marks of emphasis, and articles. */
export function spoken(words: string[]): string[] {
  return words.filter((word) => !SILENT.includes(word));
}

function classesOf(words: string[]): string[] {
  return words.filter((word) => classOf(word)).map(coarse);
}

function pairsOf(words: string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}
