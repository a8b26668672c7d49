/** An OpenAI-compatible `/embeddings` endpoint. Its key goes into one header, and nowhere else. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Embedder, networkReason, unavailable } from "./embedder.ts";

const TIMEOUT_MS = 60_000;
const RETRY_PAUSES_MS = [500, 2000, 8000];
const HINT = "Check LODEGRAPH_EMBEDDINGS_URL, LODEGRAPH_EMBEDDINGS_MODEL and LODEGRAPH_EMBEDDINGS_API_KEY.";

export interface EndpointOptions {
  readonly url: string;
  readonly model: string;
  readonly apiKey: string | undefined;
}

export class EndpointEmbedder implements Embedder {
  readonly name: string;
  readonly batchSize = 32;
  readonly download = undefined;
  private readonly options: EndpointOptions;
  private readonly url: URL;
  private readonly closing = new AbortController();

  constructor(options: EndpointOptions) {
    this.options = options;
    this.url = new URL(options.url);
    this.url.pathname = `${this.url.pathname.replace(/(\/embeddings)?\/*$/, "")}/embeddings`;
    // The path and query may hold a token.
    this.name = `${options.model} at ${this.url.host}`;
  }

  key(): string {
    return this.name;
  }

  async embed(texts: readonly string[], { urgent }: { urgent: boolean }): Promise<Float32Array[]> {
    for (let attempt = 0; ; attempt++) {
      const { status, body } = await this.post(texts);
      if (status === 200) return this.vectorsIn(body, texts.length);
      const pause = !urgent && (status === 429 || status >= 500) ? RETRY_PAUSES_MS[attempt] : undefined;
      // The body is never quoted: services repeat the key in it.
      if (pause === undefined) throw this.failure(`answered HTTP ${status}`);
      await sleep(pause, undefined, { signal: this.closing.signal });
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
  }

  private async post(input: readonly string[]): Promise<{ status: number; body: string }> {
    const { model, apiKey } = this.options;
    const request = new AbortController();
    const abort = (): void => request.abort(new Error("no answer in time"));
    const timer = setTimeout(abort, TIMEOUT_MS);
    this.closing.signal.addEventListener("abort", abort);
    try {
      this.closing.signal.throwIfAborted();
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}) },
        body: JSON.stringify({ model, input }),
        // Source code goes only to the host that the user named.
        redirect: "manual",
        signal: request.signal,
      });
      return { status: response.status, body: await response.text() };
    } catch (error) {
      throw this.failure(`cannot be reached (${networkReason(error)})`);
    } finally {
      clearTimeout(timer);
      this.closing.signal.removeEventListener("abort", abort);
    }
  }

  private vectorsIn(body: string, count: number): Float32Array[] {
    const vectors: Float32Array[] = [];
    try {
      const rows: { index?: number; embedding: number[] }[] = JSON.parse(body).data;
      for (let position = 0; position < count; position++) {
        const row = rows.find(({ index }, place) => (index ?? place) === position);
        if (row?.embedding.length && row.embedding.every(Number.isFinite))
          vectors.push(new Float32Array(row.embedding));
      }
    } catch {
      // Any other shape leaves too few vectors.
    }
    if (vectors.length === count && vectors.every(({ length }) => length === vectors[0]?.length)) return vectors;
    throw this.failure("did not answer with one vector for each text");
  }

  private failure(what: string): Error {
    return unavailable(`The embedding endpoint at ${this.url.host} ${what}.`, HINT);
  }
}
