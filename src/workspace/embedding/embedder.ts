/** What turns texts into vectors, whether a local model or an endpoint. */
import { LodegraphError } from "../../model/errors.ts";

export interface Download {
  readonly bytes: number;
  readonly totalBytes: number;
}

export interface Embedder {
  /** For people. It never holds a secret. */
  readonly name: string;
  /** Vectors are comparable only under one key. Throws if the model plainly cannot run. */
  key(): string;
  /** A key that is the same on every machine, where `key` is not. */
  sharedKey?(): string;
  /** How many texts a fill should send at once. */
  readonly batchSize: number;
  /** Set while the model is being fetched. */
  readonly download: Download | undefined;
  /** One vector for each text, of any length. Urgent texts, which an answer waits for, go before the others. */
  embed(texts: readonly string[], options: { urgent: boolean }): Promise<Float32Array[]>;
  close(): Promise<void>;
}

export const EMBEDDINGS_UNAVAILABLE = "EMBEDDINGS_UNAVAILABLE";

export function unavailable(reason: string, hint: string): LodegraphError {
  return new LodegraphError(EMBEDDINGS_UNAVAILABLE, reason, hint);
}

/** `fetch` says only "fetch failed", and keeps the reason in the cause. */
export function networkReason(error: unknown): string {
  const { message, cause } = error as Error & { cause?: { code?: string; message?: string } };
  return cause?.code ?? cause?.message ?? message;
}
