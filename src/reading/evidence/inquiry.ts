import type { Mention } from "../mention.ts";
import type { Surroundings } from "../surroundings.ts";
import type { Company } from "./company.ts";
import type { OtherUses } from "./other_uses.ts";

/** Whether a name means a skill. */
export type Standing = "skill" | "doubt" | "no";

/** What is known around one mention. */
export interface Inquiry {
  /** Whether the mention would be an edge if its name were a skill's. */
  isEdge: boolean;
  library: Surroundings;
  company: Company;
  uses: OtherUses;
  /** Whether the library has a draft of this name, or a skill of nearly this name. */
  isNear(name: string): boolean;
}

export type Test = (mention: Mention, inquiry: Inquiry) => unknown;

/** Rows of which the first that applies decides. */
export type Table = [applies: Test, standing: Standing][];

export function decide(table: Table, mention: Mention, inquiry: Inquiry): Standing | undefined {
  return table.find((row) => row[0](mention, inquiry))?.[1];
}
