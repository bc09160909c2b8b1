import type { Mention } from "../mention.ts";
import { hasVerb, isObjectOf } from "../mention_traits.ts";
import { decide, type Inquiry, type Standing, type Table } from "./inquiry.ts";

/** Built like the library's own names. */
const isKin = (m: Mention, { library }: Inquiry): boolean => library.hasFamilyOf(m.name);
/** Written as the file writes the library's names. */
const isInHabit = (m: Mention, { company }: Inquiry): boolean => company.isInHabit(m);
const isAtHome = (m: Mention, inquiry: Inquiry): boolean => isKin(m, inquiry) && isInHabit(m, inquiry);
const isHandedTo = (m: Mention): boolean => m.relation === "recipient" && hasVerb(m, "delegate");

/** In code marks, with a verb of its own. */
const IN_CODE: Table = [
  [(m) => isObjectOf(m, "run", "need", "absorb"), "skill"],
  [(m, { library }) => isObjectOf(m, "use") && (library.isIndexed || m.isNumbered), "skill"],
  [(m, inquiry) => m.relation !== "alone" && isAtHome(m, inquiry), "skill"],
  [(m, inquiry) => (isHandedTo(m) || isObjectOf(m, "load")) && (isKin(m, inquiry) || isInHabit(m, inquiry)), "skill"],
  [(m, { library }) => isHandedTo(m) && library.isIndexed, "skill"],
  [(m) => hasVerb(m, "ensure") || m.isAfterWith, "no"],
  [(m, inquiry) => m.state === "done" || (m.state && isKin(m, inquiry)), "skill"],
  [(m) => m.state || isObjectOf(m, "use", "load", "start", "finish"), "doubt"],
  [(m) => m.relation === "recipient" && hasVerb(m, "delegate", "leave"), "doubt"],
  [
    (m, inquiry) => m.relation !== "alone" && (isInHabit(m, inquiry) || (isKin(m, inquiry) && !hasVerb(m, "hand"))),
    "doubt",
  ],
];

/** In code marks, with the verb of a lead-in or label. */
const IN_CODE_UNDER_LEAD_IN: Table = [
  [(m) => m.series && (!m.seriesNoun || m.seriesNoun === "work") && isObjectOf(m, "run", "need", "absorb"), "skill"],
  [(m, inquiry) => m.state === "done" || (m.state && isKin(m, inquiry)), "skill"],
  [(m, inquiry) => m.state || isHandedTo(m) || (m.series && isAtHome(m, inquiry)), "doubt"],
];

const BARE_OR_BOLD: Table = [
  [(m) => m.isInherited || m.relation === "alone" || m.noun || hasVerb(m, "ensure"), "no"],
  [
    (m, inquiry) => (isAtHome(m, inquiry) && !hasVerb(m, "use")) || (isKin(m, inquiry) && hasVerb(m, "delegate")),
    "skill",
  ],
  [(m, inquiry) => isKin(m, inquiry) || (isInHabit(m, inquiry) && !hasVerb(m, "load")), "doubt"],
  [(m) => isObjectOf(m, "run", "finish"), "doubt"],
];

/** Where there is no edge, only a redirect to a name like the library's own counts. */
const NO_EDGE: Table = [
  [
    (m, inquiry) => !isObjectOf(m, "use", "advise") || m.isInherited || m.noun || m.isNegated || !isInHabit(m, inquiry),
    "no",
  ],
  [(m, inquiry) => m.isInDescription || isKin(m, inquiry), "skill"],
];

/** The standing of a hyphenated name with no firm evidence either way: it goes by its verb and its likeness. */
export function standingByDefault(mention: Mention, inquiry: Inquiry): Standing {
  const inCode = mention.isInherited ? IN_CODE_UNDER_LEAD_IN : IN_CODE;
  return decide(!inquiry.isEdge ? NO_EDGE : mention.mark === "code" ? inCode : BARE_OR_BOLD, mention, inquiry) ?? "no";
}
