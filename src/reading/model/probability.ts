/** Scores as probabilities that add up to 1. */
export function softmax(logits: ArrayLike<number>): number[] {
  let top = -Infinity, sum = 0;
  for (let index = 0; index < logits.length; index++) top = Math.max(top, logits[index]!);
  const powers: number[] = [];
  for (let index = 0; index < logits.length; index++) sum += powers[index] = Math.exp(logits[index]! - top);
  return powers.map((power) => power / sum);
}

/** Log-odds as a probability. */
export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
