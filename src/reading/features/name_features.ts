import type { Candidate } from "../candidates.ts";
import { coarse } from "./word_classes.ts";

/** How a name is written, in words. */
export function markOf({ sign, wrap, plugin }: Candidate): string {
  return `${sign}${plugin ? " prefixed" : ""} ${wrap}`;
}

/** What can be seen of a candidate without parsing: its words, its marks and its nearest neighbours. */
export function nameFeatures(candidate: Candidate, fenceLanguage: string | undefined): string[] {
  const { name, plugin, before: [before = "¶", second = "¶", third = "¶"], after: [after = "¶", next = "¶"] } =
    candidate;
  const words = name.split("-");
  const shape = `${markOf(candidate)} ${Math.min(words.length, 3)}`;
  const features = [
    "any name",
    `shape ${shape}`,
    `shape ${shape} in ${fenceLanguage ?? "prose"}`,
    `shape ${shape} after ${coarse(before)}`,
    `shape ${shape} before ${coarse(after)}`,
    `between ${coarse(before)} ${coarse(after)} ${words.length > 1}`,
    `after ${before}`,
    `after ${second} ${before}`,
    `after ${coarse(third)} ${coarse(second)} ${coarse(before)}`,
    `near ${second}`,
    `near ${third}`,
    `before ${after}`,
    `before ${after} ${next}`,
    `followed by ${next}`,
    `name ${name}`,
    `name ends ${name.slice(-2)}`,
    `name ends ${name.slice(-3)}`,
    `name length ${Math.min(name.length >> 1, 12)}`,
  ];
  if (/\d/.test(name)) features.push("name has a digit");
  if (plugin) features.push(`prefix ${plugin}`, `prefix words ${plugin.split(/[-:]/).length}`);
  if (words.length > 1) features.push(`name begins ${words[0]}`, `name closes ${words.at(-1)}`);
  for (const word of words.slice(0, 5)) features.push(`name has ${word}`);
  return features;
}
