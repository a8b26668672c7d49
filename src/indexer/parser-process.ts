/** The entry point of a parser process. It is no thread, because a native parser can crash the process around it. */
import { INDEX_VERSION } from "../store/index-version.ts";
import { loadExtractor, parseFile } from "./parsing/parse-file.ts";
import type { ParseResult, ParserReply, ParserRequest } from "./parsing/protocol.ts";
import { Watchdog } from "./parsing/watchdog.ts";
import { economizeOnCompiling } from "./v8-flags.ts";

economizeOnCompiling();
const watchdog = new Watchdog(Number(process.argv[2]), Number(process.argv[3]));
let queue = Promise.resolve();

function reply(message: ParserReply): void {
  process.send?.(message);
}

async function handle(request: ParserRequest): Promise<void> {
  const languages = request.kind === "load" ? [request.language] : request.jobs.flatMap((job) => job.language ?? []);
  // Loading is not held against a file's time. A failure shows on each file of the language.
  for (const language of new Set(languages)) await loadExtractor(language).catch(() => undefined);
  if (request.kind === "load") return;
  const results: ParseResult[] = [];
  for (const job of request.jobs) {
    watchdog.startFile();
    results.push(await parseFile(job, request));
  }
  watchdog.rest();
  reply(results);
}

process.on("message", (request: ParserRequest) => {
  queue = queue.then(() => handle(request));
});
process.on("disconnect", () => process.exit());
reply(INDEX_VERSION);
