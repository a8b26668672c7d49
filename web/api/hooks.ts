/** Data for components. A call for an outdated input is cancelled, and each is made again when `revision` grows. */
import { useEffect, useState } from "preact/hooks";
import type { Success } from "../../src/tools/envelope.ts";
import type { DataOf, Tool } from "../../src/tools/tool.ts";
import { project, revision } from "../state/index.ts";
import { inTurns } from "./in-turns.ts";
import { callTool, type InputOf, type RequestOptions, request } from "./request.ts";

export interface Resource<T> {
  /** Stays while the same call is made again, so that a live update does not flicker. */
  readonly data: T | undefined;
  readonly error: Error | undefined;
  /** Whether the current input has no answer yet. */
  readonly loading: boolean;
  reload(): void;
}

export interface LoadOptions {
  /** Waits for the input to rest, as when typing. */
  readonly debounceMs?: number;
  /** Keeps the last input's data while the next loads. */
  readonly keepPrevious?: boolean;
}

/** `key` identifies what `load` loads. While it is undefined, nothing is. */
export function useResource<T>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<T>,
  { debounceMs = 0, keepPrevious = false }: LoadOptions = {},
): Resource<T> {
  const [settled, settle] = useState<{ key: string; data?: T; error?: Error }>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    if (key === undefined) return settle(undefined);
    const stop = new AbortController();
    // A new revision waits for the call under way. Cancelling it would starve a slow call while edits go on.
    const refresh = inTurns(async () => {
      if (stop.signal.aborted) return;
      const outcome = await load(stop.signal).then(
        (data) => ({ data }),
        (error: Error) => ({ error }),
      );
      if (!stop.signal.aborted) settle({ key, ...outcome });
    });
    let unsubscribe: (() => void) | undefined;
    const timer = setTimeout(() => {
      unsubscribe = revision.subscribe(refresh);
    }, debounceMs);
    return () => {
      clearTimeout(timer);
      unsubscribe?.();
      stop.abort();
    };
  }, [key, attempt]);
  const isCurrent = settled?.key === key;
  return {
    data: isCurrent || (keepPrevious && key !== undefined) ? settled?.data : undefined,
    error: isCurrent ? settled?.error : undefined,
    loading: key !== undefined && !isCurrent,
    reload() {
      if (settled?.error) settle(undefined);
      setAttempt((count) => count + 1);
    },
  };
}

export interface ToolResource<Data> extends Resource<Data> {
  /** The whole envelope, for its `summary`, `omitted`, `hint` and `stale`. */
  readonly answer: Success<Data> | undefined;
}

/** Calls a tool on the current project: `useTool<typeof explain>("code_explain", id ? { element: id } : undefined)`. */
export function useTool<T extends Tool>(
  name: string,
  input: InputOf<T> | undefined,
  options?: LoadOptions,
): ToolResource<DataOf<T>> {
  const current = project.value;
  const resource = useResource(
    input && JSON.stringify([current, name, input]),
    (signal) => callTool<T>(name, input as InputOf<T>, { project: current, signal }),
    options,
  );
  return { ...resource, data: resource.data?.data, answer: resource.data };
}

/** Calls a route, with the current project in its query. */
export function useRoute<T>(
  path: string | undefined,
  { method, query, body, ...options }: Omit<RequestOptions, "signal"> & LoadOptions = {},
): Resource<T> {
  const given = { method, query: { project: project.value, ...query }, body };
  return useResource(
    path && JSON.stringify([path, given]),
    (signal) => request<T>(path as string, { ...given, signal }),
    options,
  );
}
