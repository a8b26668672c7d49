import type { ComponentType } from "preact";
import type { IconName } from "../components/index.ts";

export interface Panel {
  readonly id: string;
  readonly title: string;
  readonly icon: IconName;
  readonly component: ComponentType;
}

/** The first is open by default. */
export const PANELS: readonly Panel[] = [{ id: "details", title: "Details", icon: "details", component: () => null }];
