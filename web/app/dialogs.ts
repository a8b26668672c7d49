import { signal } from "@preact/signals";

/** At most one is open. */
export const dialog = signal<"projects" | "add-project" | "diagnostics" | "shortcuts" | undefined>(undefined);

export function showDialog(name: typeof dialog.value): void {
  dialog.value = name;
}

export const closeDialog = (): void => showDialog(undefined);
