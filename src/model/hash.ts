/** Fast 32-bit hashes for lookup keys and surface digests. Not for file contents, and not for security. */

export function mix(seed: number, value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(((seed << 13) | (seed >>> 19)) ^ a ^ (a >>> 13), 0xc2b2ae35);
  return ((b ^ (b >>> 16)) + 0x61c88647) | 0;
}

export function hashText(text: string, seed = 0x811c9dc5 | 0): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(hash, text.length);
}
