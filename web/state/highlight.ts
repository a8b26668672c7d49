import { signal } from "@preact/signals";

/** What a panel asks the graph to show. The panel that sets it also clears it. */
export interface Highlight {
  readonly kind: "impact" | "path";
  /** Node ids. */
  readonly nodes: readonly string[];
  readonly edges?: readonly { readonly from: string; readonly to: string }[];
}

export const highlight = signal<Highlight | undefined>(undefined);
