/** The real embedding model. It is fetched once, into a folder that later runs reuse. */
import { once } from "node:events";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { fetchDefaultModel } from "../../src/workspace/embedding/model-files.ts";

/** The folder that holds `tokenizer.json` and `model_quantized.onnx`. */
export async function modelFolder() {
  const { weights } = await fetchDefaultModel({
    home: path.join(tmpdir(), "lodegraph-test-models"),
    hub: "https://huggingface.co",
    signal: new AbortController().signal,
    onProgress: () => {},
  });
  return path.dirname(weights);
}

/** The settings that turn embeddings on, with that model. */
export async function withModel() {
  return { LODEGRAPH_EMBEDDINGS: "on", LODEGRAPH_EMBEDDINGS_MODEL: await modelFolder() };
}

/** Serves on loopback until the test ends, and gives the address. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
