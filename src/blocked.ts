/** Thrown where no judgement is possible. Its sentences say what is lacking and what to do. */
export class Blocked extends Error {
  readonly sentences: string[];

  constructor(...sentences: string[]) {
    super(sentences.join(" "));
    this.sentences = sentences;
  }
}

/** Runs `work`, and returns a `Blocked` instead of throwing it. */
export function orBlocked<T>(work: () => T): T | Blocked {
  try {
    return work();
  } catch (error) {
    if (error instanceof Blocked) return error;
    throw error;
  }
}
