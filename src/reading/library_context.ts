/** How a name is built, beside the other names of the catalog. The name itself is never counted. */
export interface Kinship {
  /** How many begin, and how many end, with the same word. */
  sameStart: number;
  sameEnd: number;
  /** The share of its words that some other name has. */
  sharedWords: number;
  /** It is another name less its first words, or with a word before it. */
  isTail: boolean;
  /** How many other names are this one with more words after it. */
  offspring: number;
  catalogSize: number;
}

/** All that the reader may ask about the library around a document. */
export interface LibraryContext {
  /** The names that the document's own skill answers to. */
  ownNames: readonly string[];
  /** Whether the name is, or is declared to have been, a skill's. Asked of every word, so it must be cheap. */
  knows(name: string): boolean;
  /** Whether the maintainer has said that the name was a skill's. */
  wasRemoved(name: string): boolean;
  /** Whether a draft or an unlisted folder has the name, or it is a slip of the keyboard for a catalog name. */
  hasTraceOf(name: string): boolean;
  kinshipOf(name: string): Kinship;
  hasAgent(name: string): boolean;
  hasPlugin(name: string): boolean;
  /** What a host brings under this name. */
  broughtByHost(name: string): "command" | "skill" | undefined;
  /** Whether the skill's own folder holds this relative path, or a file or folder of this name. */
  ownsFile(pathOrName: string): boolean;
}
