import { signal } from "@preact/signals";

/** Whether the graph has been drawn, or has failed. Heavy work that nobody asked for waits until then. */
export const isFirstViewOver = signal(false);
