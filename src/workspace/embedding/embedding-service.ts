/** The one embedder of a process, which all its projects share. Its code loads on first use. */
import type { Embedder } from "./embedder.ts";
import type { EmbeddingSettings } from "./embedding-settings.ts";

export class EmbeddingService {
  /** A server fills vectors in the background. A one-shot command does so only when it is told to. */
  readonly background: boolean;
  private readonly settings: EmbeddingSettings;
  private readonly home: string;
  private loading: Promise<Embedder | undefined> | undefined;

  constructor(settings: EmbeddingSettings, { home, background }: { home: string; background: boolean }) {
    this.settings = settings;
    this.home = home;
    this.background = background;
  }

  /** Undefined if embeddings are off. It neither fetches nor starts a model. */
  embedder(): Promise<Embedder | undefined> {
    this.loading ??= this.load();
    return this.loading;
  }

  async close(): Promise<void> {
    await (await this.loading)?.close();
  }

  private async load(): Promise<Embedder | undefined> {
    const { settings, home, background } = this;
    if (settings.kind === "off") return undefined;
    if (settings.kind === "endpoint") return new (await import("./endpoint-embedder.ts")).EndpointEmbedder(settings);
    return new (await import("./local-embedder.ts")).LocalEmbedder({ ...settings, home, background });
  }
}
