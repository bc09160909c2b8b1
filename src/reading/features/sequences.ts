import type { Place } from "../mentions.ts";
import { markOf } from "./name_features.ts";
import { blockOf } from "./place_features.ts";

/** What the network reads of a place. Each is a list of tokens. */
export interface Sequences {
  /** Read from the left: the end of what comes before, then its sentence up to the name. */
  left: string[];
  /** Read from the right, towards the name. */
  right: string[];
  leadIn: string[];
  /** Each of these is pooled, in no order. */
  bags: string[][];
}

const LEFT_REACH = 32;
const RIGHT_REACH = 16;
const LEAD_IN_REACH = 24;
const BAG_SIZE = 16;

/** The tokens around a place. */
export function sequencesOf(place: Place): Sequences {
  const { left, right, previous, next, opening, setting, first, passage } = place;
  const block = `<${blockOf(place)}>`;
  const own = place.isOwnName ? "<self>" : "<other>";
  const traits = [block, own, `<${markOf(first)}>`, `<sign ${first.sign}>`, `<list of ${Math.min(place.length, 3)}>`];
  if (passage.language !== undefined) traits.push(`<fence ${passage.language}>`);
  if (passage.isInQuote) traits.push("<in a block quote>");
  if (place.isQuoted) traits.push("<in quotes>");
  return {
    left: [...previous, previous.length > 0 ? "<sentence>" : block, ...left, own].slice(-LEFT_REACH),
    right: [own, ...right, "<sentence>"].slice(0, RIGHT_REACH).reverse(),
    leadIn: ["<sentence>", ...setting.leadIn].slice(-LEAD_IN_REACH),
    bags: [traits, setting.heading, setting.outerHeading, setting.header, setting.otherHeaders, [
      ...opening,
      ...setting.outerLeadIn,
    ], next.slice(0, 12)].map((bag) => bag.slice(0, BAG_SIZE)),
  };
}
