/** Runs `work` one at a time. All the calls made during a run share the next one. `work` must not reject. */
export function inTurns(work: () => Promise<void>): () => Promise<void> {
  let latest = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return latest;
    isQueued = true;
    latest = latest.then(() => {
      isQueued = false;
      return work();
    });
    return latest;
  };
}
