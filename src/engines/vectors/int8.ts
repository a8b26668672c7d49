/** Vectors of one byte a number. Only their direction counts, so each is scaled to fill the byte. */

export function quantize(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
}

/** With the part of `b` that starts at `offset`. */
export function dot(a: Int8Array, b: Int8Array, offset = 0): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum = (sum + (a[i] as number) * (b[offset + i] as number)) | 0;
  return sum;
}

export function lengthOf(vector: Int8Array): number {
  return Math.sqrt(dot(vector, vector)) || 1;
}

export function cosine(a: Int8Array, b: Int8Array): number {
  return dot(a, b) / (lengthOf(a) * lengthOf(b));
}
