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
  if (request.kind === "load") {
    // A failure shows on each file of the language.
    await loadExtractor(request.language).catch(() => undefined);
    return;
  }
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
