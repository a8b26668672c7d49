/** The entry point of the process that runs a model. It is no thread, because onnxruntime loads in only one. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { messageOf } from "../../model/errors.ts";

export interface ModelRequest {
  readonly id: number;
  readonly texts: readonly string[];
  readonly urgent: boolean;
}

export type ModelReply = { readonly id: number; readonly vectors: Float32Array[] } | { readonly failure: string };

/** The package ships no types. */
interface Runtime {
  readonly Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => unknown;
  readonly InferenceSession: {
    create(
      file: string,
      options: object,
    ): Promise<{
      readonly inputNames: readonly string[];
      run(feeds: object): Promise<Record<string, { data: unknown; dims: readonly number[] }>>;
    }>;
  };
}

/** Time grows with length, and the head of a symbol says most about it. */
const MAX_TOKENS = 64;

const [weights = "", tokenizerFile = "", threads] = process.argv.slice(2);
const jobs: (ModelRequest & { readonly vectors: Float32Array[] })[] = [];
let wake = (): void => {};

function reply(message: ModelReply): void {
  process.send?.(message, () => undefined);
}

async function loadModel(): Promise<(text: string) => Promise<Float32Array>> {
  const { InferenceSession, Tensor } = createRequire(import.meta.url)("onnxruntime-node") as Runtime;
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(tokenizerFile, "utf8")), {});
  const session = await InferenceSession.create(weights, { intraOpNumThreads: Number(threads), logSeverityLevel: 3 });

  // One text a run: a quantised model scales by the whole batch, so a vector would depend on its neighbours.
  return async (text) => {
    const all: number[] = tokenizer.encode(text).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const column = (name: string): BigInt64Array =>
      name === "input_ids"
        ? BigInt64Array.from(ids, BigInt)
        : new BigInt64Array(ids.length).fill(name === "attention_mask" ? 1n : 0n);
    const feeds = session.inputNames.map((name) => [name, new Tensor("int64", column(name), [1, ids.length])]);
    const outputs = await session.run(Object.fromEntries(feeds));
    const output = outputs.sentence_embedding ?? Object.values(outputs)[0];
    if (!(output?.data instanceof Float32Array)) throw new Error("its output is not of 32-bit floats");
    // The sum over tokens points the same way as their mean.
    const sum = new Float32Array(output.dims.at(-1) ?? 0);
    const { data } = output;
    for (let start = 0; start < data.length; start += sum.length) {
      for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] as number) + (data[start + i] as number);
    }
    return sum;
  };
}

async function serve(): Promise<never> {
  const embed = await loadModel();
  for (;;) {
    const job = jobs.find(({ urgent }) => urgent) ?? jobs[0];
    const text = job?.texts[job.vectors.length];
    if (!job) await new Promise<void>((resolve) => (wake = resolve));
    else if (text !== undefined) job.vectors.push(await embed(text));
    else {
      jobs.splice(jobs.indexOf(job), 1);
      reply({ id: job.id, vectors: job.vectors });
    }
    // Lets in an urgent request, and the news that the parent is gone.
    await nextTurn();
  }
}

process.on("message", (request: ModelRequest) => {
  jobs.push({ ...request, vectors: [] });
  wake();
});
process.on("disconnect", () => process.exit());
serve().catch((error) => reply({ failure: messageOf(error).split("\n")[0]?.slice(0, 300) ?? "" }));
