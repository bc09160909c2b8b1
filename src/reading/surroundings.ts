/** All that the extractor may ask about the library around a skill. */
export interface Surroundings {
  /** The names that the skill itself answers to. */
  ownNames: readonly string[];
  /** Whether references that can have no effect on a verdict, such as the title, are wanted too. */
  wantsAll: boolean;
  /** Whether the catalog comes from an index. */
  isIndexed: boolean;
  /** Whether the name is, or is declared to have been, a skill's. Asked of every word, so it must be cheap. */
  knows(name: string): boolean;
  /** Whether the maintainer has said that the name was a skill's. */
  wasRemoved(name: string): boolean;
  /** Whether something besides the catalog has the name: a draft, an unlisted folder, a declared outside skill. */
  hasTraceOf(name: string): boolean;
  /** Whether a catalog name nearly equals it. */
  hasNearName(name: string): boolean;
  /** Whether it begins or ends with the same word as several catalog names. */
  hasFamilyOf(name: string): boolean;
  hasAgent(name: string): boolean;
  hasPlugin(name: string): boolean;
  /** Whether the skill's own folder holds this relative path, or a file or folder of this name. */
  ownsFile(pathOrName: string): boolean;
}
