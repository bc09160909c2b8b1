/** A feature's key in the weights: 30 bits of FNV-1a. The weights so hold no text of the libraries they were fitted to. */
export function keyOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
  return (hash ^ hash >>> 15) >>> 2;
}
