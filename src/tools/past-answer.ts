/** `graph_query` with `asOf`. */

import { asOf } from "../engines/history/as-of.ts";
import { parseMoment } from "../engines/history/moments.ts";
import { LodegraphError } from "../model/errors.ts";
import { transactionName } from "../store/read/inventory.ts";
import { CACHED_HISTORY } from "../workspace/published/names.ts";
import type { Workspace } from "../workspace/types.ts";
import type { Answer, Success } from "./envelope.ts";
import type { ToolContext } from "./tool.ts";

export async function answerAsOf(
  present: Workspace,
  input: string | number,
  context: ToolContext,
  answer: (workspace: Workspace, context: ToolContext) => Promise<Success<unknown>>,
): Promise<Success<unknown>> {
  const moment = parseMoment(input);
  if (!moment) {
    const hint = "Give an ISO time such as 2026-03-01T12:00:00Z, epoch milliseconds, or a txId.";
    throw new LodegraphError("GRAPH_QUERY_INVALID_INPUT", "asOf is neither a time nor a transaction.", hint);
  }
  if (present.published) context.warn(CACHED_HISTORY);
  return asOf(
    present,
    moment,
    (workspace, { id, time }) => {
      const txId = transactionName(id);
      // Dated before the budget is applied, so that the date is counted too.
      const dated = <Data>({ summary, data, ...rest }: Answer<Data>): Answer<Data> => ({
        ...rest,
        summary: `As of ${txId}: ${summary}`,
        data: { asOf: { txId, timestamp: time }, ...data },
      });
      return answer(workspace, {
        ...context,
        reply: (plain, staleReason) => context.reply(dated(plain), staleReason),
        read: (from, take) => context.read(from, (view) => dated(take(view))),
      });
    },
    context.onProgress,
  );
}
