import { signal } from "@preact/signals";

/** Grows when the project's index changes, or may have changed unseen. */
export const indexRevision = signal(0);
/** Grows when its index or its memory does. */
export const revision = signal(0);
