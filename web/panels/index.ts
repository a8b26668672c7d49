import type { ComponentType } from "preact";
import type { IconName } from "../components/index.ts";
import { AgentsPanel } from "./agents.tsx";
import { ArchitecturePanel } from "./architecture.tsx";
import { DetailsPanel } from "./details/details.tsx";
import { HistoryPanel, OwnershipPanel } from "./git.tsx";
import { PathPanel } from "./path.tsx";
import { PilotPanel } from "./pilot.tsx";
import { QuestionPanel } from "./question.tsx";
import "./panels.css";

export interface Panel {
  readonly id: string;
  readonly title: string;
  readonly icon: IconName;
  readonly component: ComponentType;
}

/** The first is open by default. */
export const PANELS: readonly Panel[] = [
  { id: "details", title: "Details", icon: "details", component: DetailsPanel },
  { id: "path", title: "Path", icon: "path", component: PathPanel },
  { id: "architecture", title: "Architecture", icon: "architecture", component: ArchitecturePanel },
  { id: "ownership", title: "Ownership", icon: "ownership", component: OwnershipPanel },
  { id: "history", title: "History", icon: "history", component: HistoryPanel },
  { id: "qa", title: "Q&A", icon: "question", component: QuestionPanel },
  { id: "pilot", title: "Pilot", icon: "pilot", component: PilotPanel },
  { id: "agents", title: "Agents", icon: "agents", component: AgentsPanel },
];
